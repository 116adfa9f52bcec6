#include <doctest/doctest.h>

#include "shared/entity/query/targets.hpp"
#include "shared/entity/state/field.hpp"
#include "tests/tools/bots/playground.hpp"

namespace ilk {
namespace {

bool has_driven_away(const Playground& ground) {
    return ground.scene() && property_of(*find_target(*ground.scene(), "van"), "getaways") != Value{0};
}

TEST_CASE("bots that play to win get all round the heist in a minute, and go on to drive away") {
    Playground ground{load_world(INTERLOCK_SOURCE_DIR "/server/worlds/heist.toml"), 8, Playground::Mode::Win};
    ground.play_until(60, [] { return false; });
    const auto is_reached = [](const auto& entry) { return entry.second.reached; };
    CHECK(ground.coverage.things().size() == 25);
    CHECK(std::ranges::count_if(ground.coverage.things(), is_reached) >= 23);
    CHECK(ground.has_used("keycard"));
    CHECK(ground.thing("drill")->actions.begin()->second.succeeded);

    CHECK(ground.play_until(180, [&] { return has_driven_away(ground); }));
    CHECK(ground.corrections == 0);
}

TEST_CASE("a bot that plays to win keys in a code once it has been told it, and never guesses") {
    const auto with_note_at = [](const std::string& at) {
        return load_world_text(
            R"(
solid = [{ min = [-9, -9, -1], max = [9, 9, 0] }]
entity = [
  { class = "spawn" },
  { name = "note", class = "prop", secret = true, at = )" +
            at +
            R"(, side = [{ actions = [{}] }], outputs = [{ on = "OnUseCommitted", target = "!activator", input = "SetVariable", parameter = "code 4711" }] },
  { name = "keypad", class = "prop", secret = true, at = [3, 3, 1], side = [{ actions = [{}] }], outputs = [{ on = "OnUseCommitted", target = "code", input = "InValue" }] },
  { name = "code", class = "case", case01 = "4711", outputs = [{ on = "OnCase01", target = "lamp", input = "TurnOn" }] },
  { name = "lamp", class = "switch", usable = false },
])");
    };
    const auto lights_the_lamp = [](World world) {
        Playground ground{std::move(world), 1, Playground::Mode::Win};
        return ground.play_until(
            30, [&] { return ground.scene() && find_target(*ground.scene(), "lamp")->state_name() == "on"; });
    };
    CHECK(lights_the_lamp(with_note_at("[-5, 0, 1]")));
    CHECK_FALSE(lights_the_lamp(with_note_at("[-5, 0, 20]")));
}

TEST_CASE("a bot that plays to win takes one bar from a stack that is too heavy for it") {
    Playground ground{load_world_text(R"(
solid = [{ min = [-9, -9, -1], max = [9, 9, 0] }]
entity = [
  { class = "spawn" },
  { class = "player", template = true, slots = [{ name = "hand", max_weight = 3 }] },
  { name = "chest", class = "prop", at = [3, 0, 1], slots = [{ name = "inside" }], outputs = [{ on = "OnTakenOut", target = "lamp", input = "TurnOn" }] },
  { name = "bars", class = "carryable", holder = "chest", stack = "bar", amount = 9, max_amount = 9, weight = 2 },
  { name = "lamp", class = "switch", usable = false },
])"),
                      1, Playground::Mode::Win};
    CHECK(ground.play_until(
        30, [&] { return ground.scene() && find_target(*ground.scene(), "lamp")->state_name() == "on"; }));
}

TEST_CASE("bots that play to win find their way through a dungeon that a script lays out") {
    Playground ground{load_world(INTERLOCK_SOURCE_DIR "/docs/dungeon/dungeon.toml"), 2,
                      Playground::Mode::Win};
    const auto is_two_levels_down = [&] {
        return ground.scene() && property_of(*find_target(*ground.scene(), "builder"), "depth") == Value{3};
    };
    CHECK(ground.play_until(400, is_two_levels_down));
    CHECK(ground.corrections == 0);
}

}  // namespace
}  // namespace ilk
