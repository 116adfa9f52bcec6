#include "shared/entity/world.hpp"

#include <algorithm>

#include "shared/entity/dispatcher.hpp"
#include "shared/entity/targets.hpp"

namespace ilk {
namespace {

bool could_tell_a_secret(const Scene& scene, EntityId owner, const Connection& connection) {
    // The parameter of AddOutput is a connection in its turn, with any target.
    if (same_name(connection.input, "AddOutput")) return true;
    const auto is_secret = [&](EntityId id) { return scene.entities.find(id)->secret; };
    return std::ranges::any_of(find_targets(scene, connection.target, EntityId::None, owner), is_secret);
}

}  // namespace

void finish_world(Scene& scene) {
    const std::vector<EntityId> ids = scene.entities.all();
    for (const EntityId id : ids) {
        if (scene.entities.find(id)->connections.empty()) continue;
        for (Connection& connection : scene.entities.edit(id).connections) {
            if (could_tell_a_secret(scene, id, connection)) connection.predicted = false;
        }
    }

    Notices unheard;
    Dispatcher dispatcher{scene, unheard};
    for (const EntityId id : ids) {
        dispatcher.begin();
        dispatcher.spawn(id);
    }
    scene.entities.forget_changes();
}

}  // namespace ilk
