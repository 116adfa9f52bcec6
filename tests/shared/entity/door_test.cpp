#include "tests/shared/entity/stage.hpp"

namespace ilk::test {

namespace {

/// A leaf a metre wide that faces along x, with its hinge at y = -0.5 if it swings.
Entity& add_door(Stage& stage, Table keys = {}, const Vec3& at = {0, 0, 1}) {
    if (keys.contains("swing")) {
        keys.emplace("pivot", Vec3{0, -0.5F, 0});
    } else {
        keys.emplace("travel", Vec3{0, 2, 0});
    }
    return stage.place(stage.add("door", "door", keys), at, {0.1F, 1, 2});
}

Table::value_type use_closes(std::string when) {
    return {"use_closes", std::move(when)};
}

/// The output that `stimulus` draws from a door that is closed, opening, open and closing.
std::string door_row(const std::string& stimulus, const Table& keys = {}, bool locked = false) {
    std::string row;
    for (int column = 0; column < 4; ++column) {
        Stage stage;
        Entity& door = add_door(stage, keys);
        door.solid = false;
        const EntityId ana = stage.add_player("ana", {9, 0, 0});
        stage.start();
        if (column >= 1) stage.send(door, "Open");
        stage.wait(column >= 2 ? 1.1F : 0.5F);
        if (column == 3) stage.send(door, "Close");
        stage.wait(0.1F);
        if (locked) stage.send(door, "Lock");

        stage.story();
        if (stimulus == "touch") {
            stage.walk(ana, world_transform(stage.scene, door, stage.scene.now).at + Vec3{0.3F, 0, -1});
            stage.wait(0.04F);
        } else {
            stage.send(door, stimulus, {}, ana);
        }
        const std::string answer = stage.story();
        row += (column > 0 ? " " : "") + (answer.empty() ? "-" : answer);
    }
    return row;
}

}  // namespace

TEST_CASE("a door answers each stimulus as its table says") {
    CHECK(door_row("Use") == "OnOpen - OnClose -");
    CHECK(door_row("Use", {{"wait", 5}}) == "OnOpen - - -");
    CHECK(door_row("Use", {use_closes("never")}) == "OnOpen - - -");
    CHECK(door_row("Use", {{"use_reopens", 1}}) == "OnOpen - OnClose OnOpen");
    CHECK(door_row("Use", {{"refuses_players", 1}}) == "- - - -");
    CHECK(door_row("touch") == "- - - -");
    CHECK(door_row("touch", {{"touch_opens", 1}}) == "OnOpen - - OnOpen");
    CHECK(door_row("touch", {{"touch_opens", 1}, use_closes("when_open")}) == "OnOpen - OnClose OnOpen");
    CHECK(door_row("Open") == "OnOpen - - OnOpen");
    CHECK(door_row("Close") == "- OnClose OnClose -");
    CHECK(door_row("Toggle") == "OnOpen - OnClose -");
}

TEST_CASE("a locked door can only be closed") {
    CHECK(door_row("Use", {}, true) == "OnLockedUse - OnLockedUse -");
    CHECK(door_row("touch", {{"touch_opens", 1}}, true) == "OnLockedUse OnLockedUse OnLockedUse OnLockedUse");
    CHECK(door_row("Open", {}, true) == "- - - -");
    CHECK(door_row("Close", {}, true) == "- OnClose OnClose -");
    CHECK(door_row("Toggle", {}, true) == "- - - -");
}

TEST_CASE("a hinged door answers each stimulus as its table says") {
    const Table closes{{"hinged", 1}, {"swing", 90}, use_closes("any_time")};
    const Table stays_open{{"hinged", 1}, {"swing", 90}, use_closes("never")};
    CHECK(door_row("Use", closes) == "OnOpen OnClose OnClose OnOpen");
    CHECK(door_row("Use", stays_open) == "OnOpen - - OnOpen");
    CHECK(door_row("Use", stays_open, true) == "OnLockedUse - - OnLockedUse");
    CHECK(door_row("Open", stays_open) == "OnOpen - - OnOpen");
    CHECK(door_row("Close", stays_open) == "- OnClose OnClose -");
    CHECK(door_row("Toggle", stays_open, true) == "- - OnClose -");

    Stage stage;
    const Entity& door = add_door(stage, {{"hinged", 1}, {"swing", 90}, {"start_position", 0.5F}});
    stage.start();
    CHECK(door.state_name() == "ajar");
    stage.send(door, "Toggle");
    stage.use(door);
    stage.wait(1);
    CHECK(stage.timeline() == "OnOpen@0 OnFullyOpen@15");
}

TEST_CASE("a door with a wait closes by itself, even if locked, and takes its handle along") {
    Stage stage;
    const Entity& door = add_door(stage, {{"wait", 2}});
    const Entity& handle = stage.place(stage.add("prop", "handle"), {0, 0.4F, 1});
    const EntityId ana = stage.add_player("ana", {-1, 0, 0});
    stage.world.set_parent(handle.id, door.id);
    stage.start();

    stage.use(handle, ana);
    stage.send(door, "Lock");
    stage.wait(1);
    CHECK(stage.is_at(handle, {0, 2.4F, 1}));
    stage.wait(4);
    CHECK(stage.timeline() == "OnOpen@0 OnFullyOpen@30 OnClose@90 OnFullyClosed@120");
    CHECK(stage.activator_of("OnOpen") == door.id);
    CHECK(stage.activator_of("OnFullyClosed") == ana);
}

TEST_CASE("a door reverses from where it is, and one with no way to go still starts before it arrives") {
    Stage stage;
    const Entity& door = add_door(stage);
    const Entity& hatch = stage.add("door", "hatch", {{"seconds", 0}});
    stage.start();

    stage.send(door, "Open");
    stage.wait(0.4F);
    stage.send(door, "Close");
    stage.wait(1);
    CHECK(stage.timeline() == "OnOpen@0 OnClose@12 OnFullyClosed@24");
    stage.send(hatch, "Open");
    CHECK(stage.story() == "OnOpen OnFullyOpen");
}

TEST_CASE("a door that starts open has no timer running, and may swap its arrival outputs") {
    Stage stage;
    const Entity& door = add_door(stage, {{"start_position", 1}, {"wait", 1}, {"swap_outputs", 1}});
    stage.start();

    stage.wait(3);
    CHECK(stage.is_at(door, {0, 2, 1}));
    stage.send(door, "Close");
    stage.wait(1);
    CHECK(stage.story() == "OnClose OnFullyOpen");
}

TEST_CASE("a new speed counts from the next move, and at once on a hinged door") {
    for (const bool hinged : {false, true}) {
        Stage stage;
        const Entity& door = add_door(stage, {{"swing", 90}, {"hinged", hinged}});
        stage.start();
        stage.send(door, "Open");
        stage.wait(0.5F);
        stage.send(door, "SetSpeed", 45);
        stage.wait(2);
        CHECK(stage.timeline() == (hinged ? "OnOpen@0 OnFullyOpen@45" : "OnOpen@0 OnFullyOpen@30"));
    }
}

TEST_CASE("a door given a new swing keeps its speed") {
    Stage stage;
    const Entity& door = add_door(stage, {{"swing", 90}});
    stage.start();
    stage.send(door, "SetRotationDistance", 180);
    stage.send(door, "Open");
    stage.wait(3);
    CHECK(stage.timeline() == "OnOpen@0 OnFullyOpen@60");
    CHECK(stage.is_at(door, {0, -1, 1}));
}

TEST_CASE("a door swings away from its user, whichever way its swing is written") {
    for (const float swing : {90.0F, -90.0F}) {
        for (const float side : {1.0F, -1.0F}) {
            Stage stage;
            const Entity& door = add_door(stage, {{"swing", swing}});
            const EntityId ana = stage.add_player("ana", {side * 0.5F, 0, 0});
            stage.start();
            stage.use(door, ana);
            stage.wait(1);
            CHECK(stage.is_at(door, {-side * 0.5F, -0.5F, 1}));
        }
    }
}

TEST_CASE("a one-way door swings towards its user too") {
    Stage stage;
    const Entity& door = add_door(stage, {{"swing", 90}, {"one_way", 1}});
    const EntityId ana = stage.add_player("ana", {-2, 0, 0});
    stage.start();
    stage.use(door, ana);
    stage.wait(1);
    CHECK(stage.is_at(door, {-0.5F, -0.5F, 1}));
}

TEST_CASE("a hinged door opens the other way if someone is behind it, and does not close on anyone") {
    Stage stage;
    const Entity& door = add_door(stage, {{"swing", 90}, {"hinged", 1}, {"wait", 1}});
    const EntityId ana = stage.add_player("ana", {-1.8F, 0, 0});
    const EntityId ben = stage.add_player("ben", {0.6F, 0, 0});
    stage.start();

    stage.use(door, ana);
    stage.wait(1);
    CHECK(stage.is_at(door, {-0.5F, -0.5F, 1}));
    stage.walk(ben, {-0.2F, 0.2F, 0});
    stage.wait(3.5F);
    CHECK(door.state_name() == "open");
    stage.walk(ben, {5, 0, 0});
    stage.wait(2);
    CHECK(stage.timeline() == "OnOpen@0 OnFullyOpen@30 OnClose@150 OnFullyClosed@180");
}

TEST_CASE("a door that closes by itself backs off from a player, along with its namesake") {
    Stage stage;
    const Entity& door = add_door(stage, {{"wait", 1}, {"damage", 30}});
    const Entity& twin = add_door(stage, {{"wait", 1}}, {9, 0, 1});
    stage.start();
    stage.send(door, "Open");
    stage.send(twin, "Open");
    stage.wait(2.1F);
    stage.story();

    const EntityId ana = stage.add_player("ana", {0, 0, 0});
    stage.wait(0.6F);
    CHECK(stage.story() == "OnBlockedClosing OnCrushing(1) OnOpen OnOpen OnUnblockedOpening");
    CHECK(stage.activator_of("OnBlockedClosing") == ana);
    CHECK(twin.state_name() == "opening");
}

TEST_CASE("any other door waits for the player to step aside") {
    Stage stage;
    const Entity& door = add_door(stage, {{"start_position", 1}});
    const EntityId ana = stage.add_player("ana", {0, 0, 0});
    stage.start();

    stage.send(door, "Close");
    stage.wait(3);
    CHECK(stage.story() == "OnClose OnBlockedClosing");
    CHECK(stage.position(door) == doctest::Approx(0.4).epsilon(0.05));
    stage.walk(ana, {1, 0, 0});
    stage.wait(1);
    CHECK(stage.story() == "OnUnblockedClosing OnFullyClosed");
}

TEST_CASE("a door slides past a player who leans on it") {
    Stage stage;
    const Entity& door = add_door(stage);
    const EntityId ana = stage.add_player("ana", {-0.3F, 0, 0});
    stage.start();
    stage.use(door, ana);
    stage.wait(1);
    CHECK(stage.story() == "OnOpen OnFullyOpen");
}

TEST_CASE("the leaves of a double door move and pause together, and the first one's lock decides") {
    Stage stage;
    const std::string name = "door";
    const Entity& left = add_door(stage, {{"swing", 90}, {"hinged", 1}, {"partner", name}, {"locked", 1}});
    const Entity& right = add_door(
        stage, {{"swing", 90}, {"hinged", 1}, {"partner", name}, {"pivot", Vec3{0, 0.5F, 0}}}, {0, 1, 1});
    const EntityId ana = stage.add_player("ana", {-1, 0.5F, 0});
    stage.start();

    CHECK_FALSE(stage.use(right, ana));
    stage.send(left, "Unlock");
    stage.use(right, ana);
    CHECK(stage.story() == "OnLockedUse OnOpen OnOpen");

    const EntityId ben = stage.add_player("ben", {0.8F, -0.3F, 0});
    stage.wait(2);
    CHECK(stage.story() == "OnBlockedOpening");
    CHECK(stage.position(right) < 1);
    stage.walk(ben, {5, 0, 0});
    stage.wait(1);
    CHECK(stage.is_at(left, {0.5F, -0.5F, 1}));
    CHECK(stage.is_at(right, {0.5F, 1.5F, 1}));
}

TEST_CASE("a door passes a use on by one hop, before its own lock is looked at") {
    Stage stage;
    const Entity& first = stage.add("door", "first", {{"passes_to", std::string{"second"}}, {"locked", 1}});
    const Entity& second = stage.add("door", "second", {{"passes_to", std::string{"third"}}});
    const Entity& third = stage.add("door", "third");
    stage.start();

    stage.use(first);
    CHECK(first.state_name() == "closed");
    CHECK(second.state_name() == "opening");
    CHECK(third.state_name() == "closed");
}

}  // namespace ilk::test
