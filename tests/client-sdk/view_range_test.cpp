#include "tests/client-sdk/game.hpp"

namespace ilk::test {
namespace {

/// A road along x. From the origin, a range of 16 shows all within 16 m and nothing beyond 22.
constexpr std::string_view long_road = R"(
view_range = 16

[[entity]]
name = "button"
class = "button"
at = [1, 0, 1.6]
wait = -1
outputs = [{ on = "OnPressed", target = "far_relay", input = "Trigger" }]
[[entity.side]]
requires = [{ entity = "far_power", state = "off" }]

[[entity]]
name = "gate"
class = "door"
at = [0, 6, 1]
travel = [0, 0, 2]

[[entity]]
name = "score"
class = "counter"

[[entity]]
name = "far_relay"
class = "relay"
at = [500, 0, 0]
outputs = [{ on = "OnTrigger", target = "gate", input = "Open" }]

[[entity]]
name = "far_power"
class = "switch"
at = [500, 5, 1]

[[entity]]
name = "far_lamp"
class = "switch"
at = [100, 1, 1.6]
cues = ["Flicker"]

[[entity]]
name = "far_drill"
class = "prop"
at = [100, -1, 1.6]
[[entity.side]]
actions = [{ kind = "timed", seconds = 30 }]

[[entity]]
name = "far_bag"
class = "carryable"
at = [101, 0, 1]
)";

bool knows(const Seat& seat, const std::string& name) {
    return !seat.client.find_all(name).empty();
}

void teleport(Game& game, const std::string& player, const Vec3& feet) {
    game.hub.command(default_room, {.verb = Verb::Teleport, .player = {.name = player}, .at = feet});
    game.play(1.5);
}

/// Adds comings and goings to the seat's story.
void watch_the_edge(Seat& seat) {
    seat.on_event = [&seat](const interlock::Event& event) {
        event.match([&](const interlock::Added& it) { seat.story.push_back("+" + std::string{it.name}); },
                    [&](const interlock::Removed& it) { seat.story.push_back("-" + std::string{it.name}); },
                    [&](const interlock::UseStarted&) { seat.story.emplace_back("use started"); },
                    [&](const interlock::UseFinished&) { seat.story.emplace_back("use finished"); });
    };
}

std::ptrdiff_t times_told(const Seat& seat, const std::string& line) {
    return std::ranges::count(seat.story, line);
}

}  // namespace

TEST_CASE("a player is told of what is near or has no place, and of nothing that happens far away") {
    Game game{long_road};
    Seat& ana = game.join({.name = "ana"});
    CHECK(knows(ana, "gate"));
    CHECK(knows(ana, "score"));
    CHECK_FALSE(knows(ana, "far_lamp"));

    game.fire("far_lamp", "TurnOn");
    game.fire("far_lamp", "Flicker");
    game.play(1);
    CHECK(ana.story.empty());

    teleport(game, "ana", {100, 0, 0});
    CHECK(ana.state_of("far_lamp") == "on");
    CHECK_FALSE(knows(ana, "gate"));
    CHECK(knows(ana, "score"));
    CHECK(times_told(ana, "gate removed") == 0);
}

TEST_CASE("a trusted client and a spectator are told of the whole room") {
    Game game{long_road};
    CHECK(knows(game.join({.name = "game", .trusted = true}), "far_lamp"));
    CHECK(knows(game.join({.name = "crowd", .spectator = true}), "far_lamp"));
}

TEST_CASE("a chain that leaves the view and comes back is predicted whole") {
    Game game{long_road};
    Seat& ana = game.join({.name = "ana"});
    REQUIRE(ana.client.offers(ana.client.find("button")).at(0).availability ==
            interlock::Availability::Available);

    ana.client.use(ana.client.find("button"));
    CHECK(ana.state_of("gate") == "opening");
    game.play(1);
    CHECK(times_told(ana, "yes: gate opening") == 1);
    CHECK(times_told(ana, "no: gate opening") == 0);
}

TEST_CASE("coming into range brings a running use, and leaving it closes that use once") {
    Game game{long_road};
    Seat& ana = game.join({.name = "ana"});
    Seat& ben = game.join({.name = "ben"});
    teleport(game, "ben", {100, 0, 0});
    ben.client.use(ben.client.find("far_drill"));
    game.play(3);
    watch_the_edge(ana);
    REQUIRE(ana.client.uses().empty());

    teleport(game, "ana", {99, 0, 0});
    REQUIRE(ana.client.uses().size() == 1);
    CHECK(ana.client.uses()[0].progress == doctest::Approx(4.3 / 30).epsilon(0.02));
    CHECK(ana.client.offers(ana.client.find("far_drill")).at(0).holders == 1);

    teleport(game, "ana", {0, 0, 0});
    CHECK(ana.client.uses().empty());
    for (const std::string line :
         {"+ben", "-ben", "+far_drill", "-far_drill", "use started", "use finished"}) {
        CHECK_MESSAGE(times_told(ana, line) == 1, line);
    }
}

TEST_CASE("a player who walks into view is seen before it is in range, with what it carries") {
    Game game{long_road};
    Seat& ana = game.join({.name = "ana"});
    Seat& ben = game.join({.name = "ben"});
    teleport(game, "ben", {100, 0, 0});
    ben.client.use(ben.client.find("far_bag"));
    game.play(1);
    teleport(game, "ben", {30, 0, 0});
    watch_the_edge(ana);
    REQUIRE_FALSE(knows(ana, "far_bag"));

    for (int step = 0; step < 140; ++step) {
        ben.client.set_pose({.feet = {30 - 0.1F * static_cast<float>(step), 0, 0}, .view = {1, 0, 0}});
        game.frame();
    }
    game.play(0.25);
    CHECK(times_told(ana, "+ben") == 1);
    CHECK(times_told(ana, "+far_bag") == 1);
}

TEST_CASE("an entity that is moved into range appears, and one that is moved out goes") {
    Game game{long_road};
    Seat& ana = game.join({.name = "ana"});
    game.hub.command(default_room, {.verb = Verb::Teleport, .target = {.name = "far_lamp"}, .at = {3, 3, 1}});
    game.play(0.25);
    CHECK(knows(ana, "far_lamp"));

    game.hub.command(default_room,
                     {.verb = Verb::Teleport, .target = {.name = "far_lamp"}, .at = {300, 3, 1}});
    game.play(1.5);
    CHECK_FALSE(knows(ana, "far_lamp"));
}

TEST_CASE("without pose relay a player's uses are seen, and its steps are not") {
    Game game{"relay_poses = false\n" + std::string{long_road}};
    Seat& ana = game.join({.name = "ana"});
    Seat& ben = game.join({.name = "ben"});
    watch_the_edge(ana);
    ben.client.set_pose({.feet = {0.5F, 0, 0}, .view = {1, 0, 0}});
    ben.client.use(ben.client.find("button"));
    game.play(5);

    CHECK(times_told(ana, "use finished") == 1);
    CHECK(times_told(ana, "reconnecting") == 0);
    CHECK(ana.client.entity(ana.client.find_all("player").back())->at.x == 0);
}

}  // namespace ilk::test
