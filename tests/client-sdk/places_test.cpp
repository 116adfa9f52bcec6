// Slots, seats, throws and bodies, as a game sees them.

#include <doctest/doctest.h>

#include <cmath>

#include "tests/client-sdk/game.hpp"

namespace ilk::test {
namespace {

using interlock::Entity;

const std::string ground = "solid = [{ min = [-99, -99, -1], max = [99, 99, 0] }]\n";

const std::string store_room = ground + R"(
entity = [
  { class = "player", template = true, slots = [{ name = "belt", count = 32 }] },
  { name = "rack", class = "prop", at = [1, 0, 1], slots = [{ name = "shelf", count = 2, max_weight = 50 }] },
  { name = "arrows", class = "carryable", stack = "arrow", amount = 30, holder = "rack" },
  { name = "safe", class = "prop", at = [1, 1, 1], slots = [{ name = "inside", hidden = true }], side = [{ actions = [{ input = "Search" }] }] },
  { name = "hush-ruby", class = "carryable", holder = "safe", variables = { hush = 1 } },
]
)";

const std::string landing_yard = ground + R"(
entity = [
  { name = "bag", class = "carryable", at = [0, 1, 0.15] },
  { name = "cart", class = "prop", at = [1.5, 0, 0.5], size = [2, 1, 1], solid = true, body_speed = 30, slots = [{ name = "seats", accepts = "player", count = 2 }], side = [{ capacity = 2, actions = [{ input = "Mount" }] }] },
]
)";

interlock::EntityInfo info(const Seat& seat, const std::string& name) {
    return seat.client.entity(seat.client.find(name)).value();
}

float apart(const interlock::Vec3& one, const interlock::Vec3& other) {
    return std::hypot(one.x - other.x, one.y - other.y, one.z - other.z);
}

/// The amount in each place that has anything.
std::vector<int> amounts_in(const Seat& seat, Entity holder) {
    std::vector<int> amounts;
    for (const interlock::PlaceInfo& place : seat.client.places(holder)) {
        if (place.thing != Entity::None) amounts.push_back(seat.client.entity(place.thing).value().amount);
    }
    return amounts;
}

struct Counts {
    int accepted = 0;
    int refused = 0;
    int retracted = 0;
    int corrected = 0;

    void listen_to(Seat& seat) {
        seat.on_event = [this](const interlock::Event& event) {
            event.match([&](const interlock::Verdict& verdict) { ++(verdict.accepted ? accepted : refused); },
                        [&](const interlock::Retracted&) { ++retracted; },
                        [&](const interlock::Corrected&) { ++corrected; });
        };
    }
};

}  // namespace

TEST_CASE("an inventory screen lists every place, and knows which it may not look into") {
    Game game{store_room};
    Seat& ana = game.join({});
    const std::vector<interlock::PlaceInfo> shelf = ana.client.places(ana.client.find("rack"));
    REQUIRE(shelf.size() == 2);
    CHECK(shelf[0].thing == ana.client.find("arrows"));
    CHECK(shelf[1].thing == Entity::None);
    CHECK(shelf[1].slot == "shelf");
    CHECK(shelf[1].index == 1);
    CHECK(shelf[1].max_weight == 50);
    CHECK(info(ana, "arrows").holder == ana.client.find("rack"));

    CHECK_FALSE(ana.client.places(ana.client.find("safe")).at(0).known);
    ana.client.use(ana.client.find("safe"));
    game.play(0.5);
    CHECK(ana.client.places(ana.client.find("safe")).at(0).known);
    CHECK(amounts_in(ana, ana.client.find("safe")) == std::vector{1});
}

TEST_CASE("an offer says beforehand that there is no room, or nothing to move") {
    Game game{ground + R"(
entity = [
  { name = "onion", class = "carryable", at = [0, 1, 0.15], tags = ["vegetable"] },
  { name = "leek", class = "carryable", at = [0, -1, 0.15], tags = ["vegetable"] },
  { name = "plate", class = "carryable", at = [-1, 0, 0.15] },
  { name = "pot", class = "prop", at = [1, 0, 1], slots = [{ name = "inside", accepts = "vegetable" }], side = [{ actions = [{ name = "add", input = "Store" }, { name = "take", input = "TakeOut" }] }] },
  { name = "tin", class = "prop", at = [1, 1, 1], slots = [{ name = "inside", hidden = true }], side = [{ actions = [{ name = "take", input = "TakeOut" }] }] },
  { name = "stool", class = "prop", at = [1, -1, 0.3], slots = [{ name = "seat", accepts = "player" }], side = [{ actions = [{ name = "sit", input = "Mount" }] }] },
]
)"};
    Seat& ana = game.join({.name = "ana"});
    const auto use = [&](Seat& seat, const std::string& name) {
        seat.client.use(seat.client.find(name));
        game.play(0.5);
    };
    const auto why_not = [&](const std::string& name, std::string_view action) {
        const std::vector<interlock::Offer> offers = ana.client.offers(ana.client.find(name));
        const auto offer = std::ranges::find(offers, action, &interlock::Offer::action_name);
        REQUIRE(offer != offers.end());
        CHECK((offer->availability == interlock::Availability::Unavailable) == bool{offer->why});
        return std::string{offer->why.fail};
    };
    CHECK(why_not("pot", "add") == "not_holding");
    CHECK(why_not("pot", "take") == "empty");
    CHECK(why_not("tin", "take").empty());

    use(ana, "onion");
    CHECK(why_not("pot", "add").empty());
    CHECK(why_not("onion", "use").empty());
    CHECK(why_not("leek", "use") == "no_room");

    use(ana, "pot");
    CHECK(why_not("pot", "take").empty());
    use(ana, "leek");
    CHECK(why_not("pot", "add") == "no_room");
    CHECK(why_not("pot", "take") == "no_room");

    use(ana, "leek");
    use(ana, "plate");
    CHECK(why_not("pot", "add") == "not_accepted");

    CHECK(why_not("stool", "sit").empty());
    use(game.join({.name = "ben"}), "stool");
    CHECK(why_not("stool", "sit") == "no_room");
}

TEST_CASE("twenty splits in one frame show at once, and each gets its verdict") {
    Game game{store_room};
    Seat& ana = game.join({}, 300);
    Counts counts;
    counts.listen_to(ana);
    const Entity arrows = ana.client.find("arrows");
    for (int index = 0; index < 20; ++index) {
        REQUIRE(ana.client.move(arrows, {ana.client.player(), "belt", index}, 1));
    }
    const Entity provisional = ana.client.held();
    CHECK(amounts_in(ana, ana.client.player()) == std::vector(20, 1));

    for (int frame = 0; frame < frame_rate; ++frame) {
        game.frame();
        REQUIRE(amounts_in(ana, ana.client.player()) == std::vector(20, 1));
        REQUIRE(amounts_in(ana, ana.client.find("rack")) == std::vector{10});
    }
    CHECK(counts.accepted == 20);
    CHECK(counts.retracted == 0);
    CHECK(ana.client.info().settled);
    CHECK_FALSE(ana.client.entity(provisional));
}

TEST_CASE("a move onto a place that was filled meanwhile is refused, and swaps nothing") {
    Game game{store_room};
    Seat& ana = game.join({.name = "ana"}, 0);
    Seat& ben = game.join({.name = "ben"}, 300);
    ben.client.move(ben.client.find("arrows"), {ben.client.player()}, 5);
    game.play(1);
    Counts counts;
    counts.listen_to(ben);

    const auto rack_of = [](const Seat& seat) {
        return interlock::Destination{seat.client.find("rack"), "shelf", 1};
    };
    ana.client.move(ana.client.places(ana.client.find("rack")).at(0).thing, rack_of(ana), 7);
    ben.client.move(ben.client.held(), rack_of(ben));
    game.play(1);
    CHECK(counts.refused == 1);
    CHECK(amounts_in(ben, ben.client.find("rack")) == std::vector{18, 7});
    CHECK(amounts_in(ben, ben.client.player()) == std::vector{5});
}

TEST_CASE("no byte of what is hidden reaches a client that has not opened it") {
    for (const std::string settings : {"", "view_range = 20\n"}) {
        CAPTURE(settings);
        Game game{settings + store_room};
        Seat& ana = game.join({.name = "ana"});
        Seat& ben = game.join({.name = "ben"});
        Seat& watcher = game.join({.spectator = true});
        ana.client.use(ana.client.find("safe"));
        game.play(0.5);
        game.fire("hush-ruby", "FireUser1");
        game.hub.command(default_room,
                         {.verb = Verb::Tag, .target = {.name = "hush-ruby"}, .name = "hush-tag"});
        game.play(0.5);
        CHECK(ana.received.find("hush-tag") != std::string::npos);
        CHECK(ben.received.find("hush") == std::string::npos);
        CHECK(watcher.received.find("hush") == std::string::npos);

        ana.client.move(ana.client.find("hush-ruby"), {ana.client.player()});
        game.play(0.5);
        CHECK(info(ben, "hush-ruby").holder == ben.client.find("ana"));
        CHECK(ben.client.has_tag(ben.client.find("hush-ruby"), "hush-tag"));
    }
}

TEST_CASE("a throw leaves from her eye in the same frame, and never jumps on its way") {
    Game game{landing_yard};
    Seat& ana = game.join({}, 300);
    ana.client.use(ana.client.find("bag"));
    game.play(1);

    ana.client.throw_held({-6, 0, 8});
    interlock::Vec3 last = info(ana, "bag").smooth_at;
    CHECK(apart(last, {0, 0, 1.6F}) < 0.35F);
    for (int frame = 0; frame < 3 * frame_rate; ++frame) {
        game.frame();
        // At most 12 m/s, and a tick and a half may be made up when the server's word comes.
        const interlock::Vec3 at = info(ana, "bag").smooth_at;
        REQUIRE(apart(std::exchange(last, at), at) < 0.45F);
    }
    // 8 m/s up from 1.45 m above its resting height is 1.796 s in the air.
    CHECK(last.x == doctest::Approx(-6 * 1.796).epsilon(0.005));
    CHECK(last.z == doctest::Approx(0.15).epsilon(0.01));
}

TEST_CASE("riders are drawn in their seats on every screen, whoever drives") {
    Game game{landing_yard};
    Seat& ana = game.join({.name = "ana"});
    Seat& ben = game.join({.name = "ben"});
    Seat& cy = game.join({.name = "cy"});
    ana.client.use(ana.client.find("cart"));
    game.play(0.5);
    ben.client.use(ben.client.find("cart"));
    game.play(0.5);
    CHECK(info(cy, "cart").owner == cy.client.find("ana"));
    CHECK(ben.client.set_body_pose(ben.client.find("cart"), {0, 0, 0}).code == ILK_ERROR_STATE);

    Counts counts;
    counts.listen_to(ana);
    for (int frame = 1; frame <= 2 * frame_rate; ++frame) {
        const interlock::Vec3 ahead{1.5F + 28.0F * static_cast<float>(frame) / frame_rate, 0, 0.5F};
        REQUIRE(ana.client.set_body_pose(ana.client.find("cart"), ahead));
        game.frame();
        REQUIRE(apart(info(ana, "cart").smooth_at, ahead) == 0);
        for (const Seat* screen : {&ana, &ben, &cy}) {
            REQUIRE(apart(info(*screen, "ben").smooth_at, info(*screen, "cart").smooth_at) < 1e-4F);
        }
    }
    game.play(1);
    CHECK(info(cy, "cart").at.x == 57.5F);

    SUBCASE("and get out beside it, each at a spot of her own") {
        ana.client.dismount();
        const interlock::Vec3 predicted = info(ana, "ana").at;
        ana.client.set_pose({predicted});
        ben.client.dismount();
        game.play(1);
        CHECK(counts.corrected == 0);
        CHECK(apart(info(cy, "ana").at, predicted) < 0.02F);
        CHECK(std::abs(predicted.z) < 1e-4F);
        CHECK((std::abs(predicted.y) >= 0.8F || std::abs(predicted.x - 57.5F) >= 1.3F));
        CHECK(apart(info(cy, "ana").at, info(cy, "ben").at) > 0.6F);
    }

    SUBCASE("and a game that moves her out only after its next update is not corrected") {
        const interlock::Vec3 seat = info(ana, "ana").at;
        ana.client.dismount();
        const interlock::Vec3 predicted = info(ana, "ana").at;
        ana.client.set_pose({seat});
        game.frame();
        CHECK(apart(info(ana, "ana").at, predicted) == 0);

        const interlock::Vec3 a_step_on{predicted.x + 0.05F, predicted.y, predicted.z};
        ana.client.set_pose({a_step_on});
        game.play(1);
        CHECK(counts.corrected == 0);
        CHECK(apart(info(cy, "ana").at, a_step_on) < 0.02F);
    }

    SUBCASE("and are thrown out together, each to a spot of her own") {
        Seat& director = game.join({.trusted = true, .spectator = true});
        director.client.command({.verb = interlock::Verb::FireInput, .target = "cart", .name = "Spill"});
        game.play(1);
        CHECK(info(cy, "ana").holder == Entity::None);
        CHECK(apart(info(cy, "ana").at, info(cy, "ben").at) > 0.6F);
    }
}

TEST_CASE("a body at rest goes to the next player who asks for it") {
    Game game{landing_yard};
    Seat& ana = game.join({.name = "ana"});
    Seat& ben = game.join({.name = "ben"});
    Counts counts;
    counts.listen_to(ben);
    ana.client.own(ana.client.find("cart"));
    ben.client.own(ben.client.find("cart"));
    game.play(0.3);
    const Seat& loser = counts.refused == 1 ? ben : ana;
    REQUIRE(info(loser, "cart").owner != loser.client.player());

    game.play(0.5);
    ben.client.own(ben.client.find("cart"));
    CHECK(ben.client.set_body_pose(ben.client.find("cart"), {2, 0, 0.5F}));
    game.play(0.5);
    CHECK(info(ana, "cart").owner == ana.client.find("ben"));
    CHECK(info(ana, "cart").at.x == 2);
}

TEST_CASE("a move with a bad argument is refused on the spot") {
    Game game{store_room};
    Seat& ana = game.join({});
    const Entity arrows = ana.client.find("arrows");
    CHECK(ana.client.move(Entity::None, {}).code == ILK_ERROR_ENTITY);
    CHECK(ana.client.move(arrows, {}, -1).code == ILK_ERROR_ARGUMENT);
    CHECK(ana.client.throw_held({std::nanf(""), 0, 0}).code == ILK_ERROR_ARGUMENT);
    CHECK(ana.client.set_body_pose(arrows, {}, {0, 0, 0, 0}).code == ILK_ERROR_ARGUMENT);
    CHECK(ana.client.info().unanswered == 0);
}

}  // namespace ilk::test
