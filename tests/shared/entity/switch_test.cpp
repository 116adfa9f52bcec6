#include "tests/shared/entity/stage.hpp"

namespace ilk::test {

TEST_CASE("a switch flips on every use but the one that asks for what it already is") {
    Stage stage;
    const Entity& lamp = stage.add("switch", "lamp");
    stage.start();

    stage.world.use(lamp.id, {.type = UseType::Off});
    CHECK(lamp.state_name() == "off");
    stage.world.use(lamp.id, {.type = UseType::On});
    stage.world.use(lamp.id, {.type = UseType::On});
    CHECK(lamp.state_name() == "on");
    stage.world.use(lamp.id, {.type = UseType::Set});
    CHECK(lamp.state_name() == "off");
    stage.world.use(lamp.id, {.type = UseType{17}});

    CHECK(stage.fired("OnTurnedOn") == 2);
    CHECK(stage.fired("OnTurnedOff") == 1);
}

}  // namespace ilk::test
