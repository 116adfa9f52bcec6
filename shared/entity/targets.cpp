#include "shared/entity/targets.hpp"

#include "shared/entity/entity_class.hpp"

namespace ilk {
namespace {

EntityId first_player(const Scene& scene) {
    for (const EntityId id : scene.entities.of_class(player_class().name)) {
        if (scene.entities.pose_of(id)) return id;
    }
    return EntityId::None;
}

EntityId special_target(const Scene& scene, std::string_view target, EntityId activator, EntityId caller) {
    if (same_name(target, "!activator")) return activator;
    if (same_name(target, "!self") || same_name(target, "!caller")) return caller;
    if (same_name(target, "!player") || same_name(target, "!pvsplayer")) return first_player(scene);
    return EntityId::None;
}

}  // namespace

std::vector<EntityId> find_targets(const Scene& scene, std::string_view target, EntityId activator,
                                   EntityId caller) {
    if (target.empty()) return {};

    EntityId single = EntityId::None;
    if (target.front() == '!') {
        single = special_target(scene, target, activator, caller);
    } else {
        std::vector<EntityId> found = scene.entities.named(target);
        if (found.empty()) found = scene.entities.of_class(target);
        if (!found.empty()) return found;
        single = find_player(scene, target);
    }
    if (!scene.entities.find_live(single)) return {};
    return {single};
}

const Entity* find_target(const Scene& scene, std::string_view target, EntityId activator, EntityId caller) {
    const std::vector<EntityId> found = find_targets(scene, target, activator, caller);
    return found.empty() ? nullptr : scene.entities.find(found.front());
}

EntityId find_player(const Scene& scene, std::string_view name) {
    for (const EntityId id : scene.entities.of_class(player_class().name)) {
        if (same_name(scene.entities.find(id)->name, name)) return id;
    }
    return EntityId::None;
}

}  // namespace ilk
