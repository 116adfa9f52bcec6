#include "shared/base/digest.hpp"
#include "server/room/room.hpp"
#include "shared/entity/state/entity_class.hpp"

namespace ilk {
namespace {

/// Only what differs goes in, so a field that a later release adds, and leaves alone, changes no old digest.
void add_changes(Digest& digest, const Entity& before, const Entity& after) {
    for_each_field(*after.type, [&](const Field& field) {
        const Value value = field.get(after);
        if (value == field.get(before)) return;
        digest.add_number(field.id);
        digest.add_value(value);
    });
    for (const TableField& table : table_fields()) {
        for (const auto& [name, value] : after.*table.member) {
            digest.add_text(name);
            digest.add_value(value);
        }
    }
    digest.add_number(after.connections.size());
}

}  // namespace

std::uint64_t Room::digest() const {
    const Scene& scene = state_.scene;
    Digest digest;
    for (const auto& [id, before] : scene.entities.changes()) {
        const Entity& after = *scene.entities.find(id);
        digest.add_value(id);
        add_changes(digest, before ? *before : make_entity(*after.type), after);
    }
    for (const auto& [id, player] : state_.players) {
        if (player.track.pose()) digest.add_vector(player.track.pose()->feet);
        digest.add_float(player.track.move_budget);
    }
    digest.add_number(scene.event_queue.inputs.size());
    digest.add_number(scene.random.state);
    return digest.value();
}

}  // namespace ilk
