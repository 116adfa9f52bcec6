#include "tools/bots/legs.hpp"

#include <algorithm>

#include "shared/space/trace.hpp"
#include "tools/navigation/footing.hpp"

namespace ilk {
namespace {

constexpr float walking_metres_a_second = 4;
/// How far before a door or a lift's shaft it stops.
constexpr float wary_metres = 0.5F;

bool stands_at(const Sight& sight, const Waypoint& waypoint) {
    const Entity* lift = sight.scene.entities.find_live(waypoint.lift);
    const Entity* mover = lift ? mover_of(sight.scene, *lift) : nullptr;
    return mover && std::abs(mover->motion.position_at(sight.tick) - waypoint.lift_position) < 0.01F;
}

}  // namespace

void Legs::place(const Vec3& feet) {
    feet_ = feet;
    ground_ = EntityId::None;
    stop();
}

void Legs::look_at(const Sight& sight, const Vec3& point) {
    view_ = unit_or(point - world_eye(sight.scene, pose(sight), sight.tick), view_);
}

void Legs::step(interlock::Client& client, float seconds) {
    const Sight sight{client};
    const Settings& settings = sight.scene.settings();
    if (const Entity* ground = sight.scene.entities.find_live(ground_)) {
        feet_ = world_transform(sight.scene, *ground, sight.tick).apply(feet_on_ground_);
    }
    const float stride =
        std::min(walking_metres_a_second * settings.metre, 0.8F * settings.top_speed) * seconds;
    obstacle_ = missing_lift(sight);
    if (walking() && obstacle_ == EntityId::None) advance(sight, stride);
    find_footing(sight, stride);
    client.set_pose({.feet = {feet_.x, feet_.y, feet_.z},
                     .view = {view_.x, view_.y, view_.z},
                     .ground = handle_in(client, ground_)});
}

EntityId Legs::missing_lift(const Sight& sight) const {
    const Settings& settings = sight.scene.settings();
    for (const Waypoint& waypoint : waypoints_) {
        if (waypoint.lift != EntityId::None && !stands_at(sight, waypoint)) return waypoint.lift;
        // Once aboard it must not wait for where the lift has been, nor, after a ride, for where it began.
        const bool is_near = glm::distance(waypoint.at, feet_) < wary_metres * settings.metre;
        if (!is_near || ground_ != EntityId::None) break;
    }
    return EntityId::None;
}

void Legs::advance(const Sight& sight, float stride) {
    const Settings& settings = sight.scene.settings();
    const Vec3 whole_way = waypoints_.front().at - feet_;
    const Vec3 way = floating_ ? whole_way : level_part(whole_way, settings.up);
    const float length = glm::length(way);
    const Vec3 heading = unit_or(way, Vec3{0});
    view_ = unit_or(level_part(way, settings.up), view_);

    // The server tests the same line, from waist to waist.
    const Vec3 waist = feet_ + settings.up * (settings.eye_height / 2);
    const float moved = std::min(length, stride);
    const float looked = moved + wary_metres * settings.metre;
    for (const Hit& hit : trace(sight.scene, {waist, waist + heading * looked}, sight.tick)) {
        if (!hit.stops_bodies() || hit.crossing.enter == 0) continue;
        const bool is_close = hit.crossing.enter * looked < moved + 0.02F * settings.metre;
        if (hit.solid && is_close) return stop();
        const bool is_beyond_the_end = waypoints_.size() == 1 && hit.crossing.enter * looked > length;
        if (hit.solid || (is_beyond_the_end && !is_close) ||
            carrier_of(sight.scene, *hit.entity) != EntityId::None)
            continue;
        // A route bends round what stands still, so that is in the way only when it is met.
        if (!is_close && !mover_of(sight.scene, *hit.entity)) continue;
        obstacle_ = hit.entity->id;
        return;
    }
    feet_ += heading * moved;
    if (length <= stride) waypoints_.pop_front();
}

void Legs::find_footing(const Sight& sight, float stride) {
    const std::optional<Floor> floor = floor_under(sight.scene, feet_, sight.tick);
    floating_ = !floor;
    steady_ = true;
    ground_ = EntityId::None;
    if (!floor) return;

    const Vec3& up = sight.scene.settings().up;
    const float fall = 3 * stride;
    if (glm::dot(feet_ - floor->feet, up) > fall) {
        feet_ -= up * fall;
        steady_ = false;
        return;
    }
    feet_ = floor->feet;
    const Entity* mover = floor->entity ? mover_of(sight.scene, *floor->entity) : nullptr;
    if (!mover) return;
    steady_ = !mover->motion.moving_at(sight.tick);
    ground_ = floor->entity->id;
    feet_on_ground_ = world_transform(sight.scene, *floor->entity, sight.tick).undo(feet_);
}

}  // namespace ilk
