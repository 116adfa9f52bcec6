#include <set>

#include "tests/shared/entity/stage.hpp"

namespace ilk::test {

TEST_CASE("a relay is locked out until its last input has arrived") {
    Stage stage;
    Entity& relay = stage.add("relay", "relay");
    stage.add("prop", "bell");
    stage.wire(relay, {"OnTrigger", "bell", "Ring", "", 1});
    stage.wire(relay, {"OnTrigger", "!self", "Trigger", "", 1});
    stage.start();

    stage.send(relay, "Trigger");
    stage.wait(0.5F);
    stage.send(relay, "Trigger");
    stage.wait(1);
    stage.send(relay, "Trigger");
    stage.send(relay, "CancelPending");
    stage.send(relay, "Disable");
    stage.send(relay, "Trigger");
    stage.wait(2);
    CHECK(stage.timeline() == "OnTrigger@0 Ring@30 OnTrigger@45");
    stage.send(relay, "Toggle");
    stage.send(relay, "Trigger");
    CHECK(stage.story() == "OnTrigger");
}

TEST_CASE("a relay may retrigger at once, or go after one firing") {
    Stage stage;
    const Entity& fast = stage.add("relay", "fast", {{"fast_retrigger", 1}});
    const Entity& once = stage.add("relay", "once", {{"once", 1}});
    stage.start();

    for (const Entity* relay : {&fast, &fast, &once, &once}) {
        stage.send(*relay, "Trigger");
    }
    CHECK(stage.fired("OnTrigger") == 3);
    CHECK(once.removed);
}

TEST_CASE("as a room begins, relays that are wired for it and autos fire") {
    Stage stage;
    stage.wire(stage.add("relay", "wired", {{"enabled", 0}}), {"OnSpawn", "!self", "Enable"});
    stage.add("relay", "unwired");
    const Entity& opener = stage.add("auto", "", {{"once", 1}});
    stage.add("auto", "", {{"enabled", 0}});
    stage.start();

    stage.wait(1);
    CHECK(stage.timeline() == "OnSpawn@1 OnNewGame@6 OnMapSpawn@6 OnMultiNewMap@6");
    CHECK(opener.removed);
}

TEST_CASE("a branch speaks only when tested") {
    Stage stage;
    const Entity& branch = stage.add("branch", "branch", {{"value", 1}});
    stage.start();

    stage.send(branch, "Test");
    stage.send(branch, "Toggle");
    stage.send(branch, "Test");
    stage.send(branch, "SetValue", 1);
    stage.send(branch, "ToggleTest");
    stage.send(branch, "SetValueTest", std::string{"true"});
    stage.send(branch, "SetValueTest", std::string{"1"});
    CHECK(stage.story() == "OnTrue OnFalse OnFalse OnFalse OnTrue");
}

TEST_CASE("a case compares texts, and the first match wins") {
    Stage stage;
    const Entity& chooser = stage.add("case", "chooser",
                                      {{"case02", std::string{"1.0"}},
                                       {"case03", std::string{"1"}},
                                       {"case04", std::string{"TRUE"}},
                                       {"case16", std::string{"true"}}});
    stage.start();

    for (const Value& value : std::vector<Value>{1.0F, std::string{"1.0"}, true, 7, {}}) {
        stage.send(chooser, "InValue", value);
    }
    CHECK(stage.story() == "OnCase03 OnCase02 OnCase04 OnDefault(7) OnDefault");
}

TEST_CASE("a case draws among its connected outputs, and a shuffle never repeats itself") {
    Stage stage;
    Entity& chooser = stage.add("case", "chooser");
    for (const char* output : {"OnCase01", "OnCase05", "OnCase09"}) {
        stage.wire(chooser, {output, "!self", "EnableUse"});
    }
    stage.start();

    std::string last;
    for (int round = 0; round < 20; ++round) {
        std::set<std::string> drawn;
        for (int draw = 0; draw < 3; ++draw) {
            stage.send(chooser, "PickRandomShuffle");
            const std::string pick = stage.story();
            CHECK(pick != last);
            last = pick;
            drawn.insert(pick);
        }
        CHECK(drawn.size() == 3);
    }

    std::set<std::string> drawn;
    for (int draw = 0; draw < 40; ++draw) {
        stage.send(chooser, "PickRandom");
        drawn.insert(stage.story());
    }
    CHECK(drawn == std::set<std::string>{"OnCase01", "OnCase05", "OnCase09"});
}

TEST_CASE("a compare says how its value stands") {
    Stage stage;
    const Entity& compare = stage.add("compare", "compare", {{"value", 2}, {"compare_to", 2}});
    stage.start();

    stage.send(compare, "Compare");
    stage.send(compare, "SetValueCompare", 3);
    stage.send(compare, "SetCompareValue", 9);
    stage.send(compare, "SetValue", 4);
    stage.send(compare, "Compare");
    CHECK(stage.story() == "OnEqualTo(2) OnNotEqualTo(3) OnGreaterThan(3) OnNotEqualTo(4) OnLessThan(4)");
}

TEST_CASE("a timer fires one interval after it starts, and its inputs move that") {
    Stage stage;
    const Entity& timer = stage.add("timer", "timer", {{"seconds", 2}});
    stage.start();

    stage.wait(3);
    stage.send(timer, "RefireTime", 2);
    stage.send(timer, "AddToTimer", 1);
    stage.wait(3);
    stage.send(timer, "Enable");
    stage.wait(2);
    stage.send(timer, "SubtractFromTimer", 99);
    stage.wait(1);
    stage.send(timer, "FireTimer");
    stage.send(timer, "Toggle");
    stage.send(timer, "FireTimer");
    stage.send(timer, "ResetTimer");
    stage.wait(9);
    CHECK(stage.timeline() == "OnTimer@60 OnTimer@150 OnTimer@240 OnTimer@241 OnTimer@270");
}

TEST_CASE("a timer may alternate, at intervals drawn from the room's own generator") {
    const auto timeline_with = [](std::uint64_t seed) {
        Stage stage;
        stage.add("timer", "timer",
                  {{"alternates", 1}, {"random", 1}, {"min_seconds", 4}, {"max_seconds", 5}});
        stage.start();
        stage.scene.random = {seed};
        stage.wait(3.9F);
        CHECK(stage.story().empty());
        stage.wait(7);
        CHECK(stage.fired("OnTimerLow") == 1);
        CHECK(stage.fired("OnTimerHigh") == 1);
        return stage.timeline();
    };
    CHECK(timeline_with(1).starts_with("OnTimerLow"));
    CHECK(timeline_with(1) == timeline_with(1));
    CHECK(timeline_with(1) != timeline_with(2));
}

TEST_CASE("a counter tells of a limit once, until it has been off it") {
    Stage stage;
    const Entity& counter = stage.add("counter", "counter", {{"start", 99}, {"min", 4}, {"max", 1}});
    stage.start();
    const auto after = [&](std::string_view input, const Value& value = {}) {
        stage.send(counter, input, value);
        return stage.story();
    };

    CHECK(after("GetValue") == "OnGetValue(4)");
    CHECK(after("Add", 1) == "OnHitMax OutValue(4)");
    CHECK(after("Multiply", 2) == "OutValue(4)");
    CHECK(after("Divide", 0) == "OutValue(4)");
    CHECK(after("Divide", 2) == "OutValue(2)");
    CHECK(after("Subtract", 5) == "OnHitMin OutValue(1)");
    CHECK(after("SetValueNoFire", 3).empty());
    CHECK(after("SetValue", 0) == "OutValue(1)");
    CHECK(after("Disable").empty());
    CHECK(after("Add", 1).empty());
    CHECK(after("SetHitMin", 6) == "OutValue(6)");
    CHECK(after("SetHitMax", 2) == "OnHitMax OutValue(2)");
}

TEST_CASE("a counter with no limits stops short of infinity") {
    Stage stage;
    const Entity& counter = stage.add("counter", "counter", {{"start", -3e38F}});
    stage.start();
    stage.send(counter, "Multiply", 10);
    CHECK(stage.story() == "OutValue(-3e+38)");
}

}  // namespace ilk::test
