#include "walker.hpp"

#include <algorithm>

namespace heist {
namespace {

constexpr float body_radius = 0.35F;
constexpr float body_height = 1.7F;
constexpr float step_height = 0.4F;
constexpr float falling_speed = 8;

bool is_underfoot(const Block& block, const Walker& walker) {
    return block.top <= walker.height + step_height &&
           (block.nearest_to(walker.at) - walker.at).length() < body_radius / 2;
}

}  // namespace

/// In short steps, so that a slow frame cannot carry the player through a wall.
void Walker::walk(const Level& level, Vec2 way, float seconds) {
    constexpr float longest_step_seconds = 0.03F;
    for (; seconds > 0; seconds -= longest_step_seconds) {
        step(level, way, std::min(seconds, longest_step_seconds));
    }
}

void Walker::step(const Level& level, Vec2 way, float seconds) {
    at = at + way * (walking_speed * seconds);
    for (const Block& block : level.blocks) {
        if (block.top <= height + step_height || block.bottom >= height + body_height) continue;
        const Vec2 away = at - block.nearest_to(at);
        if (away.length() < body_radius) at = at + away.unit() * (body_radius - away.length());
    }

    const Block* floor = nullptr;
    for (const Block& block : level.blocks) {
        if (is_underfoot(block, *this) && (!floor || block.top > floor->top)) floor = &block;
    }
    // A world need not have a floor.
    if (floor) height = std::max(floor->top, height - falling_speed * seconds);
    ground = floor && height == floor->top ? floor->entity : interlock::Entity::None;
}

interlock::Pose Walker::pose(const Level& level, const interlock::ClientInfo& info) const {
    const float eye = height + info.eye_height;
    interlock::Pose pose{.feet = raised(at, height), .view = raised(facing, 0), .ground = ground};
    float best_alignment = std::cos(full_turn / 8);
    for (const Thing& thing : level.things) {
        if (!thing.usable || thing.entity == info.player || thing.parent == info.player) continue;
        if (thing.class_name == "trigger") continue;
        const Vec2 offset = thing.block().nearest_to(at + facing * 0.5F) - at;
        const float rise = thing.at.z + (thing.has_body ? 1.0F : 0.0F) - eye;
        const float alignment = offset.unit().dot(facing);
        if (std::hypot(offset.length(), rise) > 1.2F * info.use_range || alignment <= best_alignment)
            continue;
        best_alignment = alignment;
        const Vec2 into = offset + (flat(thing.at) - at - offset).unit() * 0.05F;
        pose.view = raised(into, rise);
    }
    return pose;
}

}  // namespace heist
