#include "tests/shared/entity/stage.hpp"

namespace ilk::test {

TEST_CASE("a mover goes where it is sent, and speaks only at its ends") {
    Stage stage;
    const Entity& piston =
        stage.add("mover", "piston", {{"travel", Vec3{4, 0, 0}}, {"seconds", 2}, {"placed_at", 0.25F}});
    stage.start();
    CHECK(stage.is_at(piston, {0, 0, 0}));

    stage.send(piston, "SetPosition", 1.5F);
    stage.wait(3);
    CHECK(stage.is_at(piston, {5, 0, 0}));
    CHECK(piston.state_name() == "between");
    stage.send(piston, "Open");
    stage.wait(1);
    stage.send(piston, "Open");
    stage.send(piston, "Close");
    stage.wait(1);
    stage.send(piston, "SetSpeed", 4);
    stage.wait(1);
    CHECK(stage.timeline() == "OnFullyOpen@120 OnFullyClosed@165");
    CHECK(stage.is_at(piston, {-1, 0, 0}));
}

TEST_CASE("a mover that is stopped stays where it is, and says nothing") {
    Stage stage;
    const Entity& cart = stage.add("mover", "cart", {{"travel", Vec3{4, 0, 0}}, {"seconds", 2}});
    stage.start();
    stage.send(cart, "Open");
    stage.wait(1);
    stage.send(cart, "Stop");
    stage.wait(5);
    CHECK(stage.is_at(cart, {2, 0, 0}));
    CHECK(cart.state_name() == "between");
    CHECK(stage.story() == "");
}

TEST_CASE("only a use of type set moves a mover, in a tenth of a second") {
    Stage stage;
    const Entity& piston = stage.add("mover", "piston", {{"travel", Vec3{4, 0, 0}}, {"seconds", 9}});
    stage.start();

    CHECK_FALSE(stage.use(piston));
    stage.world.use(piston.id, {.type = UseType::Set, .value = 7});
    stage.wait(1);
    CHECK(stage.timeline() == "OnFullyOpen@3");
}

TEST_CASE("a lift raises its rider, and waits for someone who stands under it") {
    Stage stage;
    const Entity& lift = stage.place(stage.add("mover", "lift", {{"travel", Vec3{0, 0, 4}}, {"damage", 60}}),
                                     {0, 0, -0.1F}, {2, 2, 0.2F});
    const EntityId ana = stage.add_player("ana");
    stage.scene.entities.set_pose(ana, {.feet = {0, 0, 0.1F}, .eye_height = 1.6F, .ground = lift.id});
    stage.start();

    stage.send(lift, "Open");
    stage.wait(1);
    CHECK(stage.is_at(stage[ana], {0, 0, 4}));
    stage.walk(ana, {0, 0, 0});
    stage.send(lift, "Close");
    stage.wait(3);
    CHECK(stage.position(lift) > 0.45F);
    CHECK(stage.activator_of("OnCrushing") == ana);
    stage.walk(ana, {3, 0, 0});
    stage.wait(1);
    CHECK(lift.state_name() == "closed");
}

}  // namespace ilk::test
