#include "shared/entity/state/entity_class.hpp"
#include "tests/server/room/room_story.hpp"

namespace ilk::test {

TEST_CASE("a save whose door names a bag as its leader and its template opens, and the door works") {
    const World world = load_world_text(R"(entity = [
      { name = "gate", class = "door", swing = 90 },
      { name = "bag", class = "carryable" },
    ])");
    const Entity& gate = *find_target(*world.scene, "gate");
    const EntityId bag = find_target(*world.scene, "bag")->id;
    const auto id_of = [&](std::string_view field) { return find_field(*gate.type, field)->id; };
    EntityPatch patch{.id = gate.id};
    patch.fields.push_back({id_of("leader"), bag});
    patch.fields.push_back({id_of("made_from"), bag});
    patch.fields.push_back({id_of("move_start"), INT32_MIN});
    patch.fields.push_back({id_of("template"), true});
    const Save save{.entities = {{gate.id, patch}}};

    Room room{world.scene, 1, &save};
    CHECK(room.scene().entities.find(gate.id)->made_from == EntityId::None);
    CHECK(room.scene().entities.find(gate.id)->motion.start == -(1 << 27));
    CHECK(room.scene().entities.templates().empty());
    room.step(std::vector<RoomInput>{CommandInput{.command = {.verb = Verb::CallUse, .target = {gate.id}}}});
    CHECK(room.scene().entities.find(gate.id)->state_name() == "opening");
}

}  // namespace ilk::test
