#include "tests/client-sdk/game.hpp"

namespace ilk::test {
namespace {

constexpr std::string_view guarded_safe = R"(
[[entity]]
name = "safe"
class = "prop"
at = [1, 0, 1.6]
data = { model = "safe.glb" }
variables = { dents = 2 }
[[entity.side]]
name = "front"
actions = [
  { name = "unlock", prompt = "Unlock", requires = [{ item = "key", fail = "needs_key" }] },
  { name = "force", prompt = "Force open", kind = "hold", seconds = 2 },
  { name = "guess", requires = [{ entity = "lock", variable = "code", equals = 1234 }] },
]

[[entity]]
name = "lock"
class = "door"
at = [9, 9, 0]
travel = [0, 0, 1]
locked = true
secret = true
variables = { code = 1234 }
)";

interlock::Offer offer_named(const Seat& seat, std::string_view action) {
    const std::vector<interlock::Offer> offers = seat.client.offers(seat.client.find("safe"));
    const auto found = std::ranges::find(offers, action, &interlock::Offer::action_name);
    REQUIRE(found != offers.end());
    return *found;
}

}  // namespace

TEST_CASE("a HUD learns what is aimed at, what it offers, and why not") {
    using interlock::Availability;
    Game game{guarded_safe};
    Seat& ana = game.join({});

    REQUIRE(ana.client.aim() == ana.client.find("safe"));
    const interlock::Offer first = ana.client.offers(ana.client.aim()).at(0);
    CHECK(first.prompt == "Force open");
    CHECK(first.seconds == 2);
    CHECK(first.availability == Availability::Available);
    CHECK(offer_named(ana, "unlock").availability == Availability::Unavailable);
    CHECK(offer_named(ana, "unlock").why.fail == "needs_key");
    CHECK(offer_named(ana, "guess").availability == Availability::Unknown);

    ana.client.set_pose({.feet = {-2, 0, 0}, .view = {1, 0, 0}});
    CHECK(ana.client.aim() == interlock::Entity::None);
    CHECK(offer_named(ana, "force").why.reason == interlock::Reason::OutOfRange);
    CHECK(offer_named(ana, "force").why.measured == doctest::Approx(2.85));
}

TEST_CASE("a HUD shows who holds a side, and how far they are") {
    Game game{guarded_safe};
    Seat& ana = game.join({.name = "ana"}, 0);
    Seat& ben = game.join({.name = "ben"}, 0);

    ana.client.use(offer_named(ana, "force"));
    game.play(1);

    CHECK(offer_named(ana, "force").availability == interlock::Availability::Available);
    CHECK(ana.client.own_use().value().progress == doctest::Approx(0.5));
    CHECK(offer_named(ben, "force").why.reason == interlock::Reason::Busy);
    CHECK(offer_named(ben, "force").holder == ben.client.find("ana"));
    CHECK(offer_named(ben, "force").progress == doctest::Approx(0.5).epsilon(0.05));
}

TEST_CASE("a game reads data and variables, and nothing of a secret") {
    Game game{guarded_safe};
    const interlock::Client& client = game.join({}).client;

    CHECK(client.data(client.find("safe"), "model").text() == "safe.glb");
    CHECK(client.variable(client.find("safe"), "dents").number() == 2);
    CHECK(client.variable(client.find("lock"), "state").text() == "closed");
    CHECK(client.variable(client.find("lock"), "code").type() == interlock::Value::Type::None);
    CHECK(client.variable(client.find("lock"), "locked").type() == interlock::Value::Type::None);
}

TEST_CASE("the room hears of a press that found nothing, but not on every frame") {
    Game game{guarded_safe};
    Seat& ana = game.join({});
    ana.client.set_pose({.view = {-1, 0, 0}});
    std::size_t misses = 0;
    Tick counted = 0;
    for (int frame = 0; frame < 2 * frame_rate; ++frame) {
        if (frame < frame_rate) ana.client.press();
        game.frame();
        const RoomState& room = game.hub.find_room("main")->room.state();
        if (std::exchange(counted, room.scene.now) != room.scene.now) misses += room.missed_presses.size();
    }
    CHECK(misses >= 4);
    CHECK(misses <= 6);
}

TEST_CASE("with sv_debug_player_use on, a press at nothing is denied and the server's probes come back") {
    Game game{guarded_safe};
    Seat& ana = game.join({.trusted = true});
    int denials = 0;
    ana.on_event = [&](const interlock::Event& event) {
        event.match([&](const interlock::Denied&) { ++denials; });
    };

    ana.client.command({.verb = interlock::Verb::Set, .name = "sv_debug_player_use", .value = 1});
    ana.client.set_pose({.view = {-1, 0, 0}});
    game.play(0.5);
    ana.client.press();
    game.play(0.5);

    CHECK(denials == 1);
    REQUIRE_FALSE(ana.client.shapes().empty());
    CHECK(std::ranges::none_of(ana.client.shapes(), &interlock::Shape::hit));
}

}  // namespace ilk::test
