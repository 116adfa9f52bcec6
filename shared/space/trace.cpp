#include "shared/space/trace.hpp"

#include <algorithm>

namespace ilk {

std::optional<Crossing> cross_entity(const Scene& scene, const Sweep& sweep, const Entity& entity,
                                     double tick) {
    const Transform place = world_transform(scene, entity, tick);
    if (!entity.box().transformed(place).touches(sweep.bounds())) return std::nullopt;
    if (entity.blueprint->hulls.empty()) return cross(sweep, {.bounds = entity.box()}, place);

    std::optional<Crossing> first;
    for (const Hull& hull : entity.blueprint->hulls) {
        const std::optional<Crossing> crossing = cross(sweep, hull, place);
        if (crossing && (!first || crossing->enter < first->enter)) first = crossing;
    }
    return first;
}

std::vector<Hit> trace(const Scene& scene, const Sweep& sweep, double tick) {
    std::vector<Hit> hits;
    for (const Solid* solid : scene.level->solids_near(sweep.bounds())) {
        if (const auto crossing = cross(sweep, solid->hull)) hits.push_back({*crossing, solid});
    }
    for (const EntityId id : scene.entities.near(sweep.bounds())) {
        const Entity* entity = scene.entities.find(id);
        const auto crossing = cross_entity(scene, sweep, *entity, tick);
        if (crossing) hits.push_back({*crossing, nullptr, entity});
    }
    std::ranges::stable_sort(hits, {}, [](const Hit& hit) { return hit.crossing.enter; });
    return hits;
}

Vec3 nearest_point(const Scene& scene, const Entity& entity, const Vec3& point, double tick) {
    if (const Pose* pose = is_player(entity) ? scene.entities.pose_of(entity.id) : nullptr) {
        const Box body = body_box(scene, *pose, tick);
        return glm::clamp(point, body.min, body.max);
    }
    const Transform place = world_transform(scene, entity, tick);
    return place.apply(glm::clamp(place.undo(point), entity.box().min, entity.box().max));
}

}  // namespace ilk
