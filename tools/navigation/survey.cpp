#include "tools/navigation/survey.hpp"

#include <algorithm>

#include "shared/entity/state/prefab.hpp"
#include "tools/navigation/footing.hpp"

namespace ilk {
namespace {

/// Where the entity would be with `mover` at `position`.
Transform place_at(const Scene& scene, const Entity& entity, const Entity& mover, float position) {
    const Transform now = world_transform(scene, mover, scene.now);
    const Transform at_rest = now * mover.motion.offset(mover.motion.position_at(scene.now)).inverse();
    return at_rest * mover.motion.offset(position) * now.inverse() *
           world_transform(scene, entity, scene.now);
}

bool can_be_stood_on(const Box& bounds) {
    constexpr float least_width = 0.9F;
    const Vec3 size = bounds.max - bounds.min;
    return std::min(size.x, size.z) >= std::max(least_width, size.y);
}

void add_moving_part(Survey& survey, const Scene& scene, const Entity& entity, const Entity& mover,
                     const Hull& part) {
    // Where two gates overlap the later counts, and a door matters most where it is shut.
    for (const float position : {1.0F, 0.0F}) {
        const Hull hull = survey.space.from_world(part, place_at(scene, entity, mover, position));
        const bool is_deck = mover.motion.swing == 0 && can_be_stood_on(hull.bounds);
        const auto kind = is_deck ? Barrier::Kind::Deck : Barrier::Kind::Barrier;
        survey.gates.push_back({kind, entity.id, entity.size, position, hull.bounds});
        if (!is_deck) continue;
        survey.blocks.push_back({hull});
        if (position == 0) survey.lifts.push_back({survey.gates.size() - 2, survey.gates.size() - 1});
    }
}

void add_solids(std::vector<Solid>& blocks, const MeshSpace& space, std::span<const Solid> solids,
                const Transform& place) {
    for (const Solid& solid : solids) {
        if (solid.stops_bodies) blocks.push_back(space.from_world(solid, place));
    }
}

std::vector<Hull> hulls_of(const Entity& entity) {
    return entity.blueprint->hulls.empty() ? std::vector<Hull>{{.bounds = entity.box()}}
                                           : entity.blueprint->hulls;
}

bool is_in_the_way(const Scene& scene, const Entity& entity) {
    const bool is_litter = entity.spawned && entity.type->loose;
    return (entity.solid || is_prefab(entity)) && entity.has_shape() && !is_litter &&
           carrier_of(scene, entity) == EntityId::None;
}

void add_entity(Survey& survey, const Scene& scene, const Entity& entity) {
    const Entity* mover = mover_of(scene, entity);
    if (is_prefab(entity) || (!mover && entity.blueprint->shape != ShapeId::None)) {
        add_solids(survey.blocks, survey.space, solids_of(scene, entity),
                   world_transform(scene, entity, scene.now));
        return;
    }
    for (const Hull& part : hulls_of(entity)) {
        if (mover) {
            add_moving_part(survey, scene, entity, *mover, part);
            continue;
        }
        // Wiring may take away anything with a name, such as a wall that is blown up. A floor is trusted to
        // stay.
        const Hull hull = survey.space.from_world(part, world_transform(scene, entity, scene.now));
        const bool is_low = hull.bounds.max.y - hull.bounds.min.y <= climb_metres;
        if (entity.name.empty() || is_low || can_be_stood_on(hull.bounds)) {
            survey.blocks.push_back({hull});
        } else {
            survey.gates.push_back({Barrier::Kind::Barrier, entity.id, entity.size, 0, hull.bounds});
        }
    }
}

Hull plane_under_everything(const Survey& survey, const Scene& scene, const Vec3& start) {
    constexpr float margin = 6;
    const Vec3 feet = survey.space.from_world(start);
    Box bounds{feet, feet};
    for (const Solid& block : survey.blocks) {
        bounds = bounds.joined(block.hull.bounds);
    }
    for (const EntityId id : scene.entities.of_class("*")) {
        const Entity& entity = *scene.entities.find(id);
        const Transform place = world_transform(scene, entity, scene.now);
        bounds = bounds.joined(survey.space.from_world({.bounds = entity.box()}, place).bounds);
    }
    bounds = bounds.grown(Vec3{margin});
    bounds.min.y = feet.y - 0.1F;
    bounds.max.y = feet.y;
    return {.bounds = bounds};
}

}  // namespace

MeshSpace::MeshSpace(const Settings& settings)
    : x_{unit_or(level_part({1, 0, 0}, settings.up), {0, 1, 0})},
      y_{settings.up},
      z_{glm::cross(x_, y_)},
      metre_{settings.metre} {}

Vec3 MeshSpace::direction(const Vec3& world) const {
    return {glm::dot(world, x_), glm::dot(world, y_), glm::dot(world, z_)};
}

Vec3 MeshSpace::to_world(const Vec3& point) const {
    return (x_ * point.x + y_ * point.y + z_ * point.z) * metre_;
}

Hull MeshSpace::from_world(const Hull& hull, const Transform& place) const {
    Hull placed = hull.transformed(place);
    placed.bounds = Box::between(from_world(placed.bounds.min), from_world(placed.bounds.max));
    for (Plane& plane : placed.planes) {
        plane = {direction(plane.normal), plane.distance / metre_};
    }
    return placed;
}

Solid MeshSpace::from_world(const Solid& solid, const Transform& place) const {
    if (!solid.triangles) return {from_world(solid.hull, place)};
    const auto [mesh, axes, at] = solid.triangles->transformed(place);
    return mesh_solid(
        {mesh, {from_world(axes[0]), from_world(axes[1]), from_world(axes[2])}, from_world(at)});
}

std::vector<Fixture> fixtures_of(const Scene& scene) {
    std::vector<Fixture> fixtures;
    for (const EntityId id : scene.entities.of_class("*")) {
        const Entity& entity = *scene.entities.find(id);
        const bool may_come_and_go = entity.spawned || entity.blueprint->shape != ShapeId::None;
        if (may_come_and_go && is_in_the_way(scene, entity))
            fixtures.push_back({id, entity.placement, entity.size});
    }
    return fixtures;
}

Survey bare_survey_of(const Scene& scene, const Vec3& start) {
    Survey survey{.space = MeshSpace{scene.settings()}};
    add_solids(survey.blocks, survey.space, scene.level->solids(), {});
    survey.floorless = !floor_under(scene, start, scene.now);
    if (survey.floorless) survey.blocks.push_back({plane_under_everything(survey, scene, start)});
    return survey;
}

Survey survey_of(const Scene& scene, const Vec3& start) {
    Survey survey = bare_survey_of(scene, start);
    survey.is_for_bots = true;
    for (const EntityId id : scene.entities.of_class("*")) {
        const Entity& entity = *scene.entities.find(id);
        if (is_in_the_way(scene, entity)) add_entity(survey, scene, entity);
    }
    return survey;
}

std::vector<Solid> blocks_of(const MeshSpace& space, const Scene& scene, const Entity& entity,
                             const Transform& place) {
    std::vector<Solid> blocks;
    if (entity.blueprint->shape != ShapeId::None) {
        add_solids(blocks, space, solids_of(scene, entity), place);
        return blocks;
    }
    for (const Hull& part : hulls_of(entity)) {
        blocks.push_back({space.from_world(part, place)});
    }
    return blocks;
}

}  // namespace ilk
