#include "tests/tools/solve/rooms.hpp"

namespace ilk::test {
namespace {

const std::string needs_card =
    "side = [{ actions = [{ requires = [{ state = 'closed' },\n{ item = 'card', fail = 'no_card' }] }] }]";
const std::string card = "{ name = 'card', class = 'pickup', at = [5, 3, 1] },";

TEST_CASE("a goal may be a state, an output, an item, a tag, a variable or a key, or several at once") {
    const auto world = [] {
        return hall(gate(needs_card) + card + R"(
          { name = "bell", class = "button", at = [3, 3, 1], outputs = [{ on = "OnPressed", target = "rung", input = "Add", parameter = 1 }, { on = "OnPressed", target = "!self", input = "AddVariable", parameter = "times" }, { on = "OnPressed", target = "!activator", input = "AddTag", parameter = "ringer" }] },
          { name = "rung", class = "counter" },)");
    };
    for (const char* goal : {"gate=opening", "GATE = Open", "gate=OnFullyOpen", "card=removed", "player.card",
                             "player.ringer", "bell.times>=3", "rung.value=2"}) {
        INFO(goal);
        CHECK_FALSE(check_is_won(world(), {.goal = {goal}}).answer.plan.empty());
    }
    CHECK(check_is_won(world(), {.goal = {"gate=closed"}}).answer.plan.empty());
    check_says(check_is_won(world(), {.goal = {"prize=on", "bell=OnPressed"}}), "uses bell");
    check_is_lost(world(), {.goal = {"player.card>=2"}});
}

TEST_CASE("a use whose script reads no argument is given none") {
    const std::string things = R"(
      { name = "note", class = "prop", at = [3, 3, 1], side = [{ actions = [{ prompt = "Soup number 4711" }] }], outputs = [{ on = "OnUseCommitted", target = "!activator", input = "SetVariable", parameter = "order 4711" }] },
      { name = "pot", class = "prop", at = [5, 3, 1], handlers = { Ladle = "ladle" }, side = [{ requires = [{ variable = "order", entity = "!activator", at_least = 1 }], actions = [{ input = "Ladle" }] }] },)";
    const Solved solved = check_is_won(
        hall(gate(needs_card) + things, "", "function ladle() world.send('prize', 'TurnOn') end"),
        {.goal = {"prize=on", "player.order>=1"}});
    check_says(solved, "uses pot");
    CHECK_FALSE(solved.says(", with '"));
}

TEST_CASE("a goal that means nothing is refused, with the nearest name") {
    const World world = hall(gate());
    const auto check_refused = [&](const char* goal, const char* cause) {
        CHECK_THROWS_WITH_AS(std::ignore = read_goal_part(*world.scene, goal), doctest::Contains{cause},
                             std::invalid_argument);
    };
    check_refused("gaet=open", "did you mean 'gate'");
    check_refused("gate=opne", "did you mean 'open'");
    for (const char* goal : {"", "gate", "gate=", "=open", "gate>=open", "gate.", "gate.x=", "gate.x=>1"}) {
        check_refused(goal, "write it as NAME=STATE");
    }
}

TEST_CASE("with no way, it names what was never reached, and the condition in the way with its own line") {
    const Solved solved =
        check_is_lost(hall(gate(needs_card) + "{ name = 'card', class = 'pickup', at = [25, 3, 1] },"));
    check_says(solved, "There is no way to 'prize=on' for 1 player.");
    check_says(
        solved,
        "hall.toml:13: gate could never be used: it needs the player to have at least 1 card ('no_card')");
    check_says(solved,
               "hall.toml:14: card was never reached: gate (hall.toml:12) is in the way, and never opened");
    check_says(solved, "The search was complete");
    CHECK_FALSE(solved.answer.scenario);
}

TEST_CASE("it tells a locked door, a missing item, a script's refusal and a gate that is too quick") {
    check_says(check_is_lost(hall(gate("locked = true"))),
               "hall.toml:12: gate never accepted a use: it is locked");
    check_says(check_is_lost(hall(gate(needs_card))), "needs the item 'card', which nothing here gives");
    check_says(check_is_lost(hall(gate()), {.goal = {"gate=open"}}),
               "no player can use it, and nothing is wired to it");
    check_says(check_is_lost(hall(gate("side = [{ requires = [{ script = 'no' }], actions = [{}] }]"), "",
                                  "function no() return false, 'never' end")),
               "it needs the script no to agree ('never')");
    check_says(check_is_lost(hall(gate("usable = false, seconds = 0.2, wait = 0.5") +
                                  "{ class = 'button', at = [2, 3, 1], " + opens_gate("OnPressed") + " },")),
               "was never open when a player could pass");
}

TEST_CASE("a level is never called impossible on a limit, or for what the search cannot try") {
    const Solved cut_short = solve_world(hall(gate(needs_card) + card), {.most_tries = 1});
    check_says(cut_short, "No way was found");
    check_says(cut_short, "stopped by its limit of tries");

    const Solved with_a_cart = solve_world(
        hall(gate() + "{ name = 'cart', class = 'prop', solid = true, body_speed = 5, at = [5, 3, 1] },"));
    check_says(with_a_cart, "Not covered: nobody drives or pushes cart");
    const Solved with_a_boss =
        solve_world(hall(gate() + "{ name = 'boss', class = 'prop', extra_outputs = ['OnDeath'], " +
                         opens_gate("OnDeath") + " },"));
    check_says(with_a_boss, "Not covered: only the game fires 'OnDeath' of boss (hall.toml:13)");
    for (const Solved* solved : {&cut_short, &with_a_cart, &with_a_boss}) {
        CHECK_FALSE(solved->answer.is_complete());
        CHECK_FALSE(solved->says("There is no way"));
    }
}

TEST_CASE("nor is it called impossible if a player might win it by a stunt") {
    const auto check_doubts = [](World world, const std::string& doubt) {
        const Solved solved = solve_world(std::move(world));
        check_says(solved, "No way was found");
        check_says(solved, "Not covered: " + doubt);
    };
    check_doubts(
        hall(gate() +
             "{ name = 'crate', class = 'carryable', solid = true, size = [1, 1, 0.5], at = [5, 3, 0.25] },"),
        "nobody sets crate down to climb on it");
    check_doubts(hall(gate(), "", "function is_east(player) return player:position().x > 15 end"),
                 "a script reads positions");
    check_doubts(hall(gate(needs_card) + R"(
          { name = "lift", class = "mover", at = [9, 4, -0.1], size = [2, 2, 0.2], travel = [0, 0, 8], seconds = 4 },
          { class = "button", parent = "lift", at = [9, 4.8, 1.2], outputs = [{ on = "OnPressed", target = "lift", input = "Toggle" }] },
          { name = "card", class = "pickup", at = [17, 4, 5] },)",
                      "{ min = [10, 2, 3.8], max = [18, 6, 4] }, { min = [10, 2, 7.8], max = [18, 6, 8] },"),
                 "nobody steps on or off lift while it moves");
}

TEST_CASE("it names the output that never fired, and the thing that is too heavy") {
    const std::string winch = "{ name = 'winch', class = 'task', workers = 3, seconds = 2, at = [5, 3, 1], " +
                              opens_gate("OnCompleted") + " },";
    check_says(check_is_lost(hall(gate() + winch), {.players = 2}),
               "hall.toml:13: winch never fired 'OnCompleted', which sends 'Open' to gate");
    check_says(
        check_is_lost(hall(gate("side = [{ requires = [{ holding = 'anvil' }], actions = [{}] }]") + R"(
          { class = "player", template = true, slots = [{ name = "belt", max_weight = 10 }] },
          { name = "anvil", class = "carryable", weight = 20, at = [5, 3, 0.2] },)")),
        "anvil never accepted a use: a player cannot take it ('too_heavy')");
}

TEST_CASE("thirty light switches do not keep a search from being complete") {
    std::string lights =
        "{ class = 'timer', outputs = [{ on = 'OnTimer', target = 'light', input = 'Toggle' }] },";
    for (int light = 0; light < 30; ++light) {
        lights += "{ name = 'light', class = 'switch', at = [" + std::to_string(2 + light / 2) + ", 4, 1] },";
    }
    CHECK(check_is_lost(hall(gate("locked = true") + lights)).answer.progress.tries < 10);
}

TEST_CASE("a search that must play again to the rooms that it had no memory for gives the same answer") {
    const PuzzlePlan plan{.locks = {Lock::Lift, Lock::Plate, Lock::TimedGate}};
    Solved roomy = solve_plan(plan);
    roomy.puzzle.bytes_for_rooms = 1;
    const SolveAnswer cramped = solve(roomy.puzzle, [](const SolveProgress&) { return true; });
    REQUIRE(cramped.scenario);
    CHECK(scenario_text(*cramped.scenario) == scenario_text(*roomy.answer.scenario));
}

Solved check_has_dead_end(World world, int players = 1) {
    Solved solved = solve_world(std::move(world), {.players = players, .dead_ends = true});
    INFO(solved.report);
    CHECK(solved.answer.kind == SolveAnswer::Kind::DeadEnd);
    return solved;
}

void check_has_no_dead_end(World world, int players = 1) {
    const Solved solved = check_is_won(std::move(world), {.players = players, .dead_ends = true});
    check_says(solved, "No dead end was found.\nThe search was complete");
}

TEST_CASE("a player who leaves with the only card is a dead end, unless there is another") {
    const Solved solved = check_has_dead_end(hall(gate(needs_card) + card), 2);
    check_says(solved, "ana leaves the game");
    CHECK(solved.answer.plan.size() == 2);

    check_has_no_dead_end(hall(gate(needs_card) + card), 1);
    check_has_no_dead_end(
        hall(
            gate(needs_card) +
            R"({ class = "prop", at = [5, 3, 1], side = [{ actions = [{}] }], outputs = [{ on = "OnUseCommitted", target = "!activator", input = "GiveItem", parameter = "card" }] },)"),
        2);
    check_has_no_dead_end(hall(gate() + "{ class = 'task', workers = 2, seconds = 0, at = [5, 3, 1], " +
                               opens_gate("OnCompleted") + " },"),
                          2);
}

TEST_CASE("a door that shuts behind her is a dead end if she has left the key outside") {
    const std::string entities = gate("start_position = 1, usable = false, seconds = 0.1") + R"(
      { class = "trigger", at = [23, 0, 1], size = [1, 12, 2], outputs = [{ on = "OnStartTouch", target = "gate", input = "Close" }] },
      { name = "safe", class = "switch", at = [28, 4, 1], )" +
                                 needs_card.substr(0, needs_card.find("{ state")) +
                                 "{ item = 'card' }] }] }] },";
    const SolveWith with{.goal = {"safe=on"}, .dead_ends = true};
    const Solved outside = solve_world(hall(entities + card), with);
    check_says(outside, "A dead end");
    check_says(outside, "card was never reached: gate");
    check_says(solve_world(hall(entities + "{ name = 'card', class = 'pickup', at = [26, -3, 1] },"), with),
               "No dead end");
}

TEST_CASE("a button that works once is a dead end for one who dawdles, and one that works again is none") {
    const auto with_button = [](const std::string& wait) {
        return hall(gate("usable = false, wait = 3") + "{ class = 'button', at = [15, 3, 1], wait = " + wait +
                    ", " + opens_gate("OnPressed") + " },");
    };
    check_says(check_has_dead_end(with_button("-1")), "waits");
    check_has_no_dead_end(with_button("1"));
}

TEST_CASE("an idol that is thrown into the lava is a dead end") {
    check_has_dead_end(hall(gate("side = [{ requires = [{ holding = 'idol' }], actions = [{}] }]") + R"(
      { name = "idol", class = "carryable", at = [5, 3, 0.15] },
      { name = "lava", class = "trigger", at = [9, -4, 0.2], size = [2, 2, 0.4], players = false, objects = true, outputs = [{ on = "OnStartTouch", target = "!activator", input = "Kill" }] },)"));
}

}  // namespace
}  // namespace ilk::test
