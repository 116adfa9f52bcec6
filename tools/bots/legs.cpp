#include "tools/bots/legs.hpp"

#include <algorithm>

#include "shared/entity/query/trace.hpp"
#include "tools/navigation/footing.hpp"

namespace ilk {
namespace {

/// How far before a door or a lift's shaft it stops.
constexpr float wary_metres = 0.5F;

bool stands_at(const Eyes& eyes, const Waypoint& waypoint) {
    const Entity* lift = eyes.scene.entities.find_live(waypoint.lift);
    const Entity* mover = lift ? mover_of(eyes.scene, *lift) : nullptr;
    return mover && std::abs(mover->motion.position_at(eyes.tick) - waypoint.lift_position) < 0.01F;
}

}  // namespace

void Legs::place(const Vec3& feet) {
    feet_ = feet;
    ground_ = EntityId::None;
    stop();
}

void Legs::look_at(const Eyes& eyes, const Vec3& point) {
    view_ = unit_or(point - world_eye(eyes.scene, pose(eyes), eyes.tick), view_);
}

void Legs::step(interlock::Client& client, float seconds) {
    const Eyes eyes = eyes_of(client);
    const Settings& settings = eyes.scene.settings();
    if (const Entity* ground = eyes.scene.entities.find_live(ground_)) {
        feet_ = world_transform(eyes.scene, *ground, eyes.tick).apply(feet_on_ground_);
    }
    const float stride = std::min(metres_a_second_ * settings.metre, 0.8F * settings.top_speed) * seconds;
    obstacle_ = missing_lift(eyes);
    if (walking() && !falling_ && obstacle_ == EntityId::None) advance(eyes, stride);
    find_footing(eyes, stride);
    client.set_pose({.feet = {feet_.x, feet_.y, feet_.z},
                     .view = {view_.x, view_.y, view_.z},
                     .ground = handle_in(client, ground_)});
}

EntityId Legs::missing_lift(const Eyes& eyes) const {
    const Settings& settings = eyes.scene.settings();
    for (const Waypoint& waypoint : waypoints_) {
        if (waypoint.lift != EntityId::None && !stands_at(eyes, waypoint)) return waypoint.lift;
        // Once aboard it must not wait for where the lift has been, nor, after a ride, for where it began.
        const bool is_near = glm::distance(waypoint.at, feet_) < wary_metres * settings.metre;
        if (!is_near || ground_ != EntityId::None) break;
    }
    return EntityId::None;
}

void Legs::advance(const Eyes& eyes, float stride) {
    const Settings& settings = eyes.scene.settings();
    const Vec3 whole_way = waypoints_.front().at - feet_;
    const Vec3 way = floating_ ? whole_way : level_part(whole_way, settings.up);
    const float length = glm::length(way);
    const Vec3 heading = unit_or(way, Vec3{0});
    view_ = unit_or(level_part(way, settings.up), view_);

    // The server tests the same line, from waist to waist.
    const Vec3 waist = feet_ + settings.up * (settings.eye_height / 2);
    const float moved = std::min(length, stride);
    const float looked = moved + wary_metres * settings.metre;
    for (const Hit& hit : trace(eyes.scene, {waist, waist + heading * looked}, eyes.tick)) {
        if (!hit.stops_bodies() || hit.crossing.enter == 0) continue;
        const bool is_close = hit.crossing.enter * looked < moved + 0.02F * settings.metre;
        if (hit.solid && is_close) return stop();
        const bool is_beyond_the_end = waypoints_.size() == 1 && hit.crossing.enter * looked > length;
        if (hit.solid || (is_beyond_the_end && !is_close) ||
            carrier_of(eyes.scene, *hit.entity) != EntityId::None)
            continue;
        // A route bends round what stands still, so that is in the way only when it is met.
        if (!is_close && !mover_of(eyes.scene, *hit.entity)) continue;
        obstacle_ = hit.entity->id;
        return;
    }
    feet_ += heading * moved;
    if (length <= stride) waypoints_.pop_front();
}

void Legs::find_footing(const Eyes& eyes, float stride) {
    const std::optional<Floor> floor = floor_under(eyes.scene, feet_, eyes.tick);
    floating_ = !floor;
    falling_ = false;
    riding_ = false;
    ground_ = EntityId::None;
    if (!floor) return;

    const Vec3& up = eyes.scene.settings().up;
    const float fall = 3 * stride;
    if (glm::dot(feet_ - floor->feet, up) > fall) {
        feet_ -= up * fall;
        falling_ = true;
        return;
    }
    feet_ = floor->feet;
    const Entity* mover = floor->entity ? mover_of(eyes.scene, *floor->entity) : nullptr;
    if (!mover) return;
    riding_ = mover->motion.moving_at(eyes.tick);
    ground_ = floor->entity->id;
    feet_on_ground_ = world_transform(eyes.scene, *floor->entity, eyes.tick).undo(feet_);
}

}  // namespace ilk
