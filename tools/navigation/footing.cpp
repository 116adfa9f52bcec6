#include "tools/navigation/footing.hpp"

#include "shared/entity/query/trace.hpp"

namespace ilk {

std::optional<Floor> floor_under(const Scene& scene, const Vec3& feet, double tick) {
    // Wide enough to bridge the cracks that the mesh's cells close.
    constexpr float sole_metres = 0.1F;
    constexpr float flush_metres = 0.02F;
    constexpr float deepest_fall_metres = 200;
    const Settings& settings = scene.settings();
    const Vec3 sole = level_part(Vec3{sole_metres * settings.metre}, settings.up);
    const Vec3 knee = feet + settings.up * ((climb_metres + sole_metres) * settings.metre);

    // The floor is nearly always close, and a long sweep is dear.
    for (const float depth : {climb_metres, deepest_fall_metres}) {
        const Sweep down{knee, feet - settings.up * (depth * settings.metre), glm::abs(sole)};
        std::optional<Floor> floor;
        for (const Hit& hit : trace(scene, down, tick)) {
            const bool is_carried = hit.entity && carrier_of(scene, *hit.entity) != EntityId::None;
            if (!hit.stops_bodies() || hit.crossing.enter == 0 || is_carried) continue;
            const Vec3 point = down.point(hit.crossing.enter);
            if (floor && glm::distance(point, floor->feet) > flush_metres * settings.metre) break;
            // A lift that is flush with the floor takes her along.
            if (!floor || !floor->entity) floor = Floor{floor ? floor->feet : point, hit.entity};
        }
        if (floor) return floor;
    }
    return std::nullopt;
}

const Entity* mover_of(const Scene& scene, const Entity& entity) {
    const Entity* link = &entity;
    for (int depth = 0; link && depth < max_parent_depth; ++depth) {
        if (link->motion.can_move()) return link;
        link = scene.entities.find(link->parent);
    }
    return nullptr;
}

}  // namespace ilk
