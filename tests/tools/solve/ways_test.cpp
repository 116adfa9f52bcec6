#include "tests/tools/solve/rooms.hpp"

namespace ilk::test {
namespace {

TEST_CASE("a world needs no floor and no spawn point, and nobody flies in it") {
    const std::string world = "entity = [{ name = 'prize', class = 'switch', at = [9, 3, HEIGHT] }]";
    const auto at_height = [&](const std::string& height) {
        return load_world_text(std::string{world}.replace(world.find("HEIGHT"), 6, height));
    };
    check_is_won(at_height("1"));
    check_says(check_is_lost(at_height("6")), "prize was never reached: no walk leads there");
}

TEST_CASE("a way is found in any units, axes, tick rate and kind of movement") {
    check_is_won(load_world_text(R"(
units = "cm"
up = "y"
solid = [{ min = [290, 0, -500], max = [310, 300, 500] }]
entity = [{ class = "spawn" }, { name = "prize", class = "switch", at = [800, 100, 0] }])"));
    for (const char* setting :
         {"tick_rate = 10", "tick_rate = 25", "tick_rate = 128", "top_speed = 2", "use_range = 1",
          "movement = 'host'", "use_rule = 'reactive_drop'", "view_range = 10"}) {
        INFO(setting);
        check_is_won(hall(gate("wait = 2"), "", "", setting));
    }
}

TEST_CASE("a button is used from the edge of reach, and through a hatch that is off to one side") {
    const auto button_at = [](const std::string& at) {
        return gate() + "{ class = 'button', at = " + at + ", " + opens_gate("OnPressed") + " },";
    };
    check_is_won(hall(button_at("[5, 3, 3.7]")));
    check_is_lost(hall(button_at("[5, 3, 3.8]")));
    const std::string booth =
        "{ min = [8, 4, 0], max = [9.4, 4.1, 3] }, { min = [9.7, 4, 0], max = [12, 4.1, 3] }, "
        "{ min = [8, 4.1, 0], max = [8.1, 6, 3] }, { min = [11.9, 4.1, 0], max = [12, 6, 3] },";
    check_is_won(hall(button_at("[10.1, 4.8, 1.6]"), booth));
}

TEST_CASE("every kind of action is seen through") {
    const auto check_side = [](const std::string& side) {
        INFO(side);
        check_is_won(hall(gate() + "{ class = 'prop', at = [5, 3, 1], side = [{ " + side + " }], " +
                          opens_gate("OnUseCommitted") + " },"));
    };
    check_side("actions = [{ kind = 'timed', seconds = 2, policy = 'server_only' }]");
    check_side("actions = [{ kind = 'hold', seconds = 2, policy = 'local_only' }]");
    check_side("actions = [{ kind = 'game', min_seconds = 1 }]");
    check_side("actions = [{ kind = 'continuous' }]");
    check_side("actions = [{ kind = 'continuous', latch = true }]");
    check_side("stand = [5, 4, 0], move = { kind = 'walk' }, actions = [{ seconds = 1 }]");
    check_side("move = { kind = 'timed', seconds = 1 }");
}

TEST_CASE("the right side and the right action are named") {
    const Solved solved = check_is_won(hall(gate() + R"(
      { name = "panel", class = "prop", at = [5, 3, 1], side = [{ name = "front", actions = [{ name = "wipe" }] }, { name = "back", actions = [{ name = "kick", input = "FireUser2" }, { name = "fix", input = "FireUser1" }] }], )" +
                                            opens_gate("OnUser1") + " },"));
    check_says(solved, "ana uses panel to fix");
}

TEST_CASE("a wheel is turned, and its gate run through before it falls") {
    const auto with_return = [](const std::string& seconds) {
        return hall(R"(
          { name = "gate", class = "mover", at = [20, 0, 1.2], size = [0.1, 2, 2.4], travel = [0, 0, 2.4], seconds = 0.1 },
          { class = "wheel", at = [3, 3, 1], swing = 90, seconds = 2, outputs = [{ on = "OnFullyClosed", target = "gate", input = "Open" }, { on = "OnUnpressed", target = "gate", input = "Close", delay = )" +
                    seconds + " }] },");
    };
    check_is_won(with_return("4"));
    CHECK(solve_world(with_return("0.5"), {.most_tries = 2000}).answer.kind == SolveAnswer::Kind::NoWay);
}

TEST_CASE("a price is saved up for, from a source that never runs dry") {
    const std::string toll =
        gate("side = [{ requires = [{ item = 'coin', amount = 12, consume = true }], actions = [{}] }]");
    check_is_won(hall(toll + "{ class = 'dispenser', item = 'coin', rate = 2, at = [5, 3, 1] },"));
    check_is_won(hall(
        toll +
        R"({ class = "prop", at = [5, 3, 1], side = [{ cooldown = 2, actions = [{}] }], outputs = [{ on = "OnUseCommitted", target = "!activator", input = "GiveItem", parameter = "coin" }] },)"));
    check_is_lost(hall(toll + "{ class = 'dispenser', item = 'coin', amount = 11, at = [5, 3, 1] },"));
}

TEST_CASE("the only key goes to the door that needs it, though another is nearer") {
    const std::string eats_key = "side = [{ requires = [{ item = 'key', consume = true }], actions = [{}] }]";
    const Solved solved = check_is_won(hall(gate(eats_key) +
                                            "{ name = 'key', class = 'pickup', at = [2, 0, 1] }, { name = "
                                            "'cupboard', class = 'switch', at = [3, 0, 1], " +
                                            eats_key + " },"));
    CHECK_FALSE(solved.says("cupboard"));
}

TEST_CASE("the crew waits for what comes by itself") {
    SUBCASE("a gate that opens now and then") {
        check_is_won(hall(gate("usable = false, seconds = 0.3, wait = 1") +
                          "{ class = 'timer', seconds = 20, " + opens_gate("OnTimer") + " },"));
    }
    SUBCASE("a gate that opens long after its button, for a moment") {
        check_is_won(hall(gate("usable = false, seconds = 0.2, wait = 0.7") +
                          "{ class = 'button', wait = -1, at = [2, 3, 1], outputs = [{ on = 'OnPressed', "
                          "target = 'gate', input = 'Open', delay = 10 }] },"));
    }
    SUBCASE("a script that reads the clock") {
        check_is_won(hall(gate("side = [{ requires = [{ script = 'is_late' }], actions = [{}] }]"), "",
                          "function is_late() return world.time() > 40 end"));
    }
}

TEST_CASE("two timers are made to run out together") {
    check_is_won(hall(gate() + R"(
      { class = "button", wait = -1, at = [2, 3, 1], outputs = [{ on = "OnPressed", target = "both", input = "Add", parameter = 1, delay = 15 }, { on = "OnPressed", target = "both", input = "Subtract", parameter = 1, delay = 15.5 }] },
      { class = "button", wait = 2, at = [16, 3, 1], outputs = [{ on = "OnIn", target = "both", input = "Add", parameter = 1 }, { on = "OnOut", target = "both", input = "Subtract", parameter = 1 }] },
      { name = "both", class = "counter", max = 2, )" +
                      opens_gate("OnHitMax") + " },"));
}

TEST_CASE("whatever is in the way may be moved or blown up") {
    const auto by_lever = [](const std::string& input) {
        return "{ class = 'button', at = [5, 3, 1], outputs = [{ on = 'OnPressed', target = 'rock', input = "
               "'" +
               input + "' }] },";
    };
    check_is_won(hall("{ name = 'rock', class = 'prop', solid = true, at = [20, 0, 1], size = [2, 2, 2] }," +
                      by_lever("Kill")));
    check_is_won(
        hall("{ name = 'rock', class = 'mover', at = [20, 0, 1], size = [2, 2, 2], travel = [3, 3, 0] }," +
             by_lever("Open")));
    check_is_won(hall(gate("usable = false, touch_opens = true")));
    check_is_won(hall(gate("usable = false, wait = 1") +
                      "{ class = 'trigger', at = [19, 0, 1], size = [2, 3, 2], " +
                      opens_gate("OnStartTouch") + " },"));
}

TEST_CASE("a chasm is crossed by a bridge, a drawbridge or a ferry") {
    const auto across = [](const std::string& entities) {
        return load_world_text(R"(
solid = [{ min = [0, -3, -1], max = [8, 3, 0] }, { min = [14, -3, -1], max = [22, 3, 0] }]
entity = [{ class = "spawn", at = [1, 0, 0] }, { name = "prize", class = "switch", at = [21, 0, 1] },)" +
                               entities + "]");
    };
    const std::string lever =
        "{ class = 'button', at = [5, 2, 1], outputs = [{ on = 'OnPressed', target = 'way', input = 'Open' "
        "}] },";
    const std::string ferry =
        "{ name = 'way', class = 'mover', at = [9, 0, -0.1], size = [2, 2, 0.2], travel = [4, 0, 0], seconds "
        "= 4";
    check_is_lost(across(""));
    check_is_won(across(lever + "{ name = 'way', class = 'mover', at = [11, 0, -9.1], size = [6, 2, 0.2], "
                                "travel = [0, 0, 9], seconds = 3 }"));
    check_is_won(across(lever +
                        "{ name = 'way', class = 'door', usable = false, one_way = true, at = [14.1, 0, 3], "
                        "size = [0.2, 2, 6], swing = -90, axis = [0, 1, 0], pivot = [14, 0, 0] }"));
    check_is_won(across(ferry + ", side = [{ actions = [{ input = 'Open' }] }] }"));
    check_is_won(across(
        ferry +
        R"(, outputs = [{ on = "OnFullyOpen", target = "!self", input = "Close", delay = 1 }, { on = "OnFullyClosed", target = "!self", input = "Open", delay = 1 }] },
                                 { class = "auto", outputs = [{ on = "OnMapSpawn", target = "way", input = "Open" }] })"));
}

TEST_CASE("an elevator is taken to its middle floor") {
    check_is_won(load_world_text(R"(
solid = [{ min = [0, -3, -1], max = [12, 3, 0] }, { min = [6, -3, 3.8], max = [12, 3, 4] }]
entity = [
  { class = "spawn", at = [1, 0, 0] },
  { name = "prize", class = "switch", at = [11, 0, 5] },
  { name = "first_floor", class = "relay", at = [5, 0, 3.9] },
  { name = "car", class = "elevator", at = [5, 0, -0.1], size = [2, 2, 0.2], travel = [0, 0, 20], seconds = 10 },
  { class = "button", parent = "car", at = [4.2, 0.8, 1], outputs = [{ on = "OnPressed", target = "car", input = "MoveToFloor", parameter = "first_floor" }] },
])"));
}

TEST_CASE("a lift that runs by itself is ridden") {
    const std::string upper_floor = "{ min = [10, -6, 0], max = [19, 6, 4] },";
    const std::string lift =
        "{ name = 'lift', class = 'mover', at = [9, 0, 0.1], size = [2, 2, 0.2], travel = [0, 0, 3.8], "
        "seconds = 3 },"
        "{ class = 'timer', seconds = 6, outputs = [{ on = 'OnTimer', target = 'lift', input = 'Toggle' }] "
        "},";
    check_is_won(hall(lift, upper_floor));
}

TEST_CASE("what a script has put off is waited for, and the time is not filled with deeds") {
    const Solved solved =
        check_is_won(hall(gate() + "{ name = 'crank', class = 'prop', at = [5, 3, 1], use_function = 'turn', "
                                   "handlers = { Later = 'open' } },",
                          "", R"(
          function turn(self)
            self:set("turns", (self:get("turns") or 0) + 1)
            if self:get("turns") == 3 then world.send(self, "Later", nil, 20) end
          end
          function open() world.send("gate", "Open") end)"));
    check_says(solved, "ana waits for crank");
    CHECK(solved.answer.plan.size() == 5);
    CHECK(std::ranges::is_sorted(solved.answer.plan, {}, &DoneDeed::seconds));
}

TEST_CASE("a trap on the straight way is walked round") {
    check_is_won(hall(gate("start_position = 1, usable = false") +
                      "{ class = 'trigger', at = [12, 0, 1], size = [2, 8, 2], outputs = [{ on = "
                      "'OnStartTouch', target = 'gate', input = 'Close' }] },"));
}

TEST_CASE("a script's teleport is followed") {
    check_is_won(
        hall(gate() + "{ class = 'trigger', at = [8, 4, 1], size = [1, 1, 2], handlers = { Beam = 'beam' }, "
                      "outputs = [{ on = 'OnStartTouch', target = '!self', input = 'Beam' }] },",
             "", "function beam(self, call) world.teleport{ player = call.activator, to = {24, 0, 0} } end"));
}

TEST_CASE("things are carried, selected, stored and thrown") {
    const std::string things =
        "{ name = 'gem', class = 'carryable', tags = ['gem'], at = [4, 3, 0.15] }, { name = 'key', class = "
        "'carryable', at = [6, -3, 0.15] },";
    SUBCASE("from a belt") {
        check_is_won(
            hall(gate("locked = true, side = [{ requires = [{ holding = 'key' }], actions = [{}] }]") +
                 things + R"(
          { class = "player", template = true, slots = [{ name = "belt", count = 3 }] },
          { class = "prop", at = [9, 0, 1], side = [{ requires = [{ holding = "gem" }], actions = [{}] }], outputs = [{ on = "OnUseCommitted", target = "gate", input = "Unlock" }] },)"));
    }
    SUBCASE("into a socket, by its action or by a move") {
        const std::string socket =
            "{ name = 'socket', class = 'prop', at = [9, 0, 1], slots = [{ name = 'hole', accepts = 'gem' "
            "}], " +
            opens_gate("OnStored");
        check_is_won(hall(gate() + things + socket + ", side = [{ actions = [{ input = 'Store' }] }] },"));
        check_says(check_is_won(hall(gate() + things + socket + " },")), "ana puts gem into socket");
        check_is_lost(hall(gate() + things + socket + ", usable = false },"));
    }
    SUBCASE("over a high wall, from some steps back") {
        const std::string basket =
            "{ name = 'basket', class = 'trigger', players = false, objects = true, at = [14, 0, 0.5], size "
            "= [2, 2, 1], outputs = [{ on = 'OnStartTouch', target = 'prize', input = 'TurnOn' }] },";
        check_says(check_is_won(hall(things + basket, "{ min = [10, -6, 0], max = [10.2, 6, 3] },")),
                   "throws");
        check_is_lost(hall(things + basket, "{ min = [10, -6, 0], max = [10.2, 6, 30] },"));
    }
    SUBCASE("part of a stack that is too heavy") {
        check_says(check_is_won(hall(
                       gate("side = [{ requires = [{ holding = 'ore', amount = 3 }], actions = [{}] }]") + R"(
          { class = "player", template = true, slots = [{ name = "belt", count = 3, max_weight = 10 }] },
          { name = "chest", class = "prop", at = [5, 3, 0.5], slots = [{ name = "inside", count = 4 }] },
          { name = "ore", class = "carryable", holder = "chest", stack = "ore", amount = 30, weight = 1 },)")),
                   "takes one of ore");
    }
    SUBCASE("over a fence") {
        check_says(check_is_won(hall(gate() + things +
                                         "{ name = 'basket', class = 'trigger', players = false, objects = "
                                         "true, at = [12, 5, 0.5], size = [1, 1, 1], " +
                                         opens_gate("OnStartTouch") + " },",
                                     "{ min = [8, 2.8, 0], max = [16, 3, 1.4] }, { min = [8, 3, 0], max = "
                                     "[8.2, 6, 1.4] }, { min = [15.8, 3, 0], max = [16, 6, 1.4] },")),
                   "throws");
    }
}

TEST_CASE("a turret is used from its seat") {
    check_is_won(hall(gate() + R"(
      { class = "prop", at = [5, 3, 0.5], slots = [{ name = "gunner", accepts = "player", at = [5, 3, 5], exit = [5, 1, 0] }], side = [{ actions = [{ input = "Mount" }] }] },
      { class = "button", at = [5, 4, 6.5], )" +
                      opens_gate("OnPressed") + " },"));
}

TEST_CASE("what needs two players at once is lost alone, and won by two") {
    const auto check_needs_two = [](const std::string& entities) {
        check_is_lost(hall(entities));
        check_is_won(hall(entities), {.players = 2});
    };
    const std::string both = "{ name = 'both', class = 'counter', max = 2, " + opens_gate("OnHitMax") + " },";
    const auto counts = [](const std::string& up, const std::string& down) {
        return "outputs = [{ on = '" + up + "', target = 'both', input = 'Add', parameter = 1 }, { on = '" +
               down + "', target = 'both', input = 'Subtract', parameter = 1 }] },";
    };
    const auto two = [&](const std::string& keys, const std::string& wiring) {
        return gate() + both + "{ at = [2, 4, 0.5], " + keys + wiring + "{ at = [18, -4, 0.5], " + keys +
               wiring;
    };
    check_needs_two(two("class = 'button', wait = 0.5, ", counts("OnIn", "OnOut")));
    check_needs_two(two("class = 'switch', momentary = true, ", counts("OnTurnedOn", "OnTurnedOff")));
    check_needs_two(two("class = 'trigger', size = [1, 1, 1], ", counts("OnStartTouchAll", "OnEndTouchAll")));
    check_needs_two(gate("usable = false, seconds = 0.2, wait = 0.6") +
                    "{ class = 'button', at = [2, 4, 1], " + opens_gate("OnPressed") + " },");
}

TEST_CASE("all must be aboard") {
    check_is_won(
        hall(gate("side = [{ requires = [{ entity = 'player', tag = 'ready' }], actions = [{}] }]") + R"(
      { class = "trigger", at = [18, 0, 1], size = [3, 4, 2], outputs = [{ on = "OnStartTouch", target = "!activator", input = "AddTag", parameter = "ready" }, { on = "OnEndTouch", target = "!activator", input = "RemoveTag", parameter = "ready" }] },)"),
        {.players = 4});
}

TEST_CASE("a lever that works by chance is pulled until it does") {
    check_is_won(hall(gate() + R"(
      { class = "button", at = [5, 3, 1], outputs = [{ on = "OnPressed", target = "dice", input = "PickRandom" }] },
      { name = "dice", class = "case", outputs = [{ on = "OnCase01", target = "!self", input = "FireUser1" }, { on = "OnCase02", target = "!self", input = "FireUser1" }, { on = "OnCase03", target = "!self", input = "FireUser1" }, { on = "OnCase04", target = "gate", input = "Open" }] },)"));
}

TEST_CASE("a level that a script lays out is walked too") {
    check_is_won(load_world(INTERLOCK_SOURCE_DIR "/docs/dungeon/dungeon.toml"),
                 {.goal = {"builder.depth>=2"}});
}

TEST_CASE("a code is tried only once the game has given it") {
    const std::string keypad = gate() + R"(
      { name = "keypad", class = "prop", at = [9, 3, 1], data = { code = 451 }, variables = { spare = 451 }, handlers = { Enter = "enter" }, side = [{ actions = [{ input = "Enter" }] }] },)";
    const std::string script = R"(
function enter(self, call) if call.value == self:data("code") then world.send("gate", "Open") end end)";
    const auto with_note = [&](const std::string& keys) {
        return hall(keypad +
                        "{ name = 'note', class = 'prop', at = [4, -3, 1], side = [{ actions = [{}] }], " +
                        keys + " },",
                    "", script);
    };
    const std::string tells =
        "outputs = [{ on = 'OnUseCommitted', target = '!self', input = 'Show', parameter = 'It is 451.' }]";

    check_says(check_is_lost(hall(keypad, "", script)), "keypad takes an argument");
    check_is_lost(with_note("secret = true, " + tells));
    check_is_lost(with_note("secret = true, variables = { code = 451 }"));
    for (const std::string& keys : {tells, std::string{"data = { text = 'Try 451' }"}}) {
        const Solved solved = check_is_won(with_note(keys));
        CHECK(solved.report.find("uses note") < solved.report.find("uses keypad, with '451'"));
    }
}

TEST_CASE("the heist is won alone, and four open its vault") {
    const auto heist = [] { return load_world(INTERLOCK_SOURCE_DIR "/server/worlds/heist.toml"); };
    check_says(check_is_won(heist(), {.goal = {"van.getaways>=1"}}), "drill");
    check_is_won(heist(), {.goal = {"vault_door=open"}, .players = 4});
}

}  // namespace
}  // namespace ilk::test
