#include "tests/shared/entity/stage.hpp"

namespace ilk::test {

namespace {

/// What a button that takes a second to travel does about `stimulus` when out, going in, in and going out.
std::string button_row(const std::string& stimulus, Table keys = {}) {
    keys.emplace("seconds", 1);
    keys.emplace("wait", -1);
    keys.emplace("travel", Vec3{0.1F, 0, 0});
    std::string row;
    for (int column = 0; column < 4; ++column) {
        Stage stage;
        const Entity& button = stage.add("button", "button", keys);
        const EntityId ana = stage.add_player("ana", {9, 0, 0});
        stage.start();
        if (column >= 1) stage.send(button, "PressIn");
        stage.wait(column >= 2 ? 1.1F : 0.5F);
        if (column == 3) stage.send(button, "PressOut");
        stage.wait(0.1F);

        const long presses = stage.fired("OnPressed");
        if (stimulus == "touch") {
            stage.walk(ana, {0.4F, 0, 0});
            stage.wait(0.1F);
        } else {
            stage.send(button, stimulus, {}, ana);
        }
        row += column > 0 ? " " : "";
        row += stage.fired("OnPressed") == presses + 1 ? button.state_name() : "-";
    }
    return row;
}

}  // namespace

TEST_CASE("a button answers each stimulus as its table says") {
    CHECK(button_row("Use") == "in - - -");
    CHECK(button_row("Use", {{"toggle", 1}}) == "in - out -");
    CHECK(button_row("touch") == "- - - -");
    CHECK(button_row("touch", {{"touch_presses", 1}}) == "in - - -");
    CHECK(button_row("touch", {{"touch_presses", 1}, {"toggle", 1}}) == "in - - -");
    CHECK(button_row("touch", {{"touch_presses", 1}, {"toggle", 1}, {"wait", 1}}) == "in - out -");
    CHECK(button_row("Damage") == "- - - -");
    CHECK(button_row("Damage", {{"damage_presses", 1}, {"toggle", 1}, {"wait", 1}}) == "in - out -");
    CHECK(button_row("Press") == "in - out -");
    CHECK(button_row("PressIn") == "in - - in");
    CHECK(button_row("PressOut") == "- out out -");
}

TEST_CASE("a button goes in, waits and comes out, remembering who used it") {
    Stage stage;
    const Entity& button = stage.add("button", "button", {{"seconds", 0.5F}, {"wait", 2}, {"swing", 45}});
    const EntityId ana = stage.add_player("ana");
    stage.start();

    CHECK(stage.use(button, ana));
    CHECK_FALSE(stage.use(button, ana));
    stage.wait(5);
    CHECK(stage.timeline() == "OnPressed@0 OnIn@15 OnOut@90");
    CHECK(stage.activator_of("OnOut") == ana);
}

TEST_CASE("a locked button complains at most twice a second, and only of a use") {
    Stage stage;
    const Entity& button = stage.add("button", "button", {{"locked", 1}, {"damage_presses", 1}});
    stage.start();

    for (int tenth = 0; tenth < 7; ++tenth) {
        CHECK_FALSE(stage.use(button));
        stage.wait(0.1F);
    }
    stage.send(button, "Press");
    stage.send(button, "Damage");
    CHECK(stage.timeline() == "OnUseLocked@0 OnUseLocked@15 OnDamaged@21");
}

TEST_CASE("a button locked in mid-travel still arrives and returns") {
    Stage stage;
    const Entity& button = stage.add("button", "button", {{"seconds", 1}, {"travel", Vec3{0.1F, 0, 0}}});
    stage.start();

    stage.use(button);
    stage.send(button, "Lock");
    stage.wait(4);
    CHECK(stage.story() == "OnPressed OnIn OnOut");
}

TEST_CASE("a button pressed out early does not come out a second time") {
    Stage stage;
    const Entity& button = stage.add("button", "button");
    stage.start();

    stage.use(button);
    stage.send(button, "PressOut");
    stage.wait(3);
    CHECK(stage.story() == "OnPressed OnIn OnPressed OnOut");
}

TEST_CASE("leaning on a toggle button presses it once") {
    Stage stage;
    stage.add("button", "button", {{"toggle", 1}, {"touch_presses", 1}});
    stage.add_player("ana", {0.4F, 0, 0});
    stage.start();

    stage.wait(1);
    CHECK(stage.story() == "OnPressed OnIn");
}

}  // namespace ilk::test
