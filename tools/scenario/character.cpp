#include "tools/scenario/character.hpp"

#include <algorithm>

#include "shared/entity/query/targets.hpp"
#include "shared/entity/query/trace.hpp"
#include "shared/entity/state/carryable.hpp"

namespace ilk {
namespace {

bool bumps(const Scene& scene, double tick, const Vec3& from, const Vec3& to) {
    const Vec3 waist = scene.settings().up * (scene.settings().eye_height / 2);
    return from != to &&
           std::ranges::any_of(trace(scene, {from + waist, to + waist}, tick),
                               [&](const Hit& hit) { return stops_walker(scene, hit, from + waist, tick); });
}

bool is_underfoot(const Scene& scene, double tick, const Entity& ground, const Vec3& feet) {
    constexpr float step_metres = 0.5F;
    const float gap = glm::distance(nearest_point(scene, ground, feet, tick), feet);
    return ground.has_shape() && gap <= step_metres * scene.settings().metre;
}

}  // namespace

std::string trace_name(const Entity& entity) {
    return entity.name.empty() ? '#' + text_of(entity.id) : entity.name;
}

EntityId nearest_named(const Scene& scene, double tick, const std::string& name, const Vec3& from,
                       EntityId player) {
    EntityId nearest = EntityId::None;
    float least = std::numeric_limits<float>::infinity();
    for (const EntityId id : find_targets(scene, name, player)) {
        const float distance = glm::distance(world_transform(scene, *scene.entities.find(id), tick).at, from);
        if (distance >= least) continue;
        least = distance;
        nearest = id;
    }
    if (nearest != EntityId::None || name.empty()) return nearest;
    for (const EntityId id : scene.entities.all()) {
        const Entity& entity = *scene.entities.find(id);
        if (!entity.is_template && same_name(trace_name(entity), name)) return id;
    }
    return EntityId::None;
}

void Character::place(const Vec3& feet) {
    pose_.feet = feet;
    pose_.ground = EntityId::None;
    ground_place_ = {};
    on_ground_ = feet;
    goal_.reset();
}

void Character::hear_correction(const Vec3& feet, bool is_teleport) {
    if (honest_ || is_teleport) place(feet);
}

void Character::look_at(const Scene& scene, const Vec3& point) {
    const Vec3 eye = pose_.feet + scene.settings().up * scene.settings().eye_height;
    pose_.view = unit_or(point - eye, pose_.view);
}

void Character::stand_on(const Scene& scene, double tick, EntityId ground) {
    const Entity* entity = scene.entities.find_live(ground);
    if (entity && !is_underfoot(scene, tick, *entity, pose_.feet)) entity = nullptr;
    const Transform new_place = entity ? world_transform(scene, *entity, tick) : Transform{};
    if (goal_) goal_ = new_place.undo(ground_place_.apply(*goal_));
    pose_.ground = entity ? ground : EntityId::None;
    ground_place_ = new_place;
    on_ground_ = new_place.undo(pose_.feet);
}

void Character::walk(const Vec3& to, float speed, bool honest) {
    goal_ = ground_place_.undo(to);
    speed_ = speed;
    honest_ = honest;
}

EntityId Character::take(const Step& step, const Scene& scene, double tick, EntityId player) {
    const EntityId target = nearest_named(scene, tick, step.text("target"), pose_.feet, player);
    if (step.type == StepType::Walk) {
        const float speed = step.number_or("speed", walking_metres_per_second * scene.settings().metre);
        walk(step.point("to"), speed, step.value("honest") == Value{true});
    } else if (step.type == StepType::StandOn) {
        stand_on(scene, tick, target);
    } else if (step.keys.contains("look_at")) {
        look_at(scene, step.point("look_at"));
    } else if (target != EntityId::None) {
        look_at(scene, world_transform(scene, *scene.entities.find(target), tick).at);
    }
    return target;
}

void Character::follow_seat(const Scene& scene, double tick, EntityId player, bool has_got_out) {
    const Entity* body = scene.entities.find(player);
    if (body && (has_got_out || is_held(*body))) place(world_transform(scene, *body, tick).at);
}

void Character::step_towards(const Scene& scene, double tick, const Vec3& spot, float distance) {
    const float left = glm::distance(on_ground_, spot);
    const Vec3 next = left <= distance ? spot : on_ground_ + (spot - on_ground_) * (distance / left);
    const bool minds_walls = honest_ || !goal_;
    if (minds_walls && bumps(scene, tick, ground_place_.apply(on_ground_), ground_place_.apply(next))) {
        goal_.reset();
    } else {
        on_ground_ = next;
    }
}

void Character::advance(const Scene& scene, double tick, double seconds, const std::optional<Vec3>& asked) {
    if (const Entity* ground = scene.entities.find_live(pose_.ground)) {
        ground_place_ = world_transform(scene, *ground, tick);
    } else if (pose_.ground != EntityId::None) {
        stand_on(scene, tick, EntityId::None);
    }

    const auto elapsed = static_cast<float>(seconds);
    if (goal_) {
        step_towards(scene, tick, *goal_, speed_ * elapsed);
        if (on_ground_ == goal_) goal_.reset();
    } else if (asked) {
        step_towards(scene, tick, ground_place_.undo(*asked),
                     walking_metres_per_second * scene.settings().metre * elapsed);
    }
    pose_.feet = ground_place_.apply(on_ground_);
    const Entity* ground = scene.entities.find_live(pose_.ground);
    if (ground && !is_underfoot(scene, tick, *ground, pose_.feet)) stand_on(scene, tick, EntityId::None);
}

}  // namespace ilk
