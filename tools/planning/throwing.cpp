#include "tools/planning/throwing.hpp"

#include <algorithm>
#include <cmath>

#include "shared/entity/query/trace.hpp"
#include "tools/planning/routing.hpp"

namespace ilk {
namespace {

constexpr int most_metres_back = 6;
constexpr int most_metres_short = 16;

bool flies_clear(const Scene& scene, const Vec3& eye, const Vec3& velocity, float seconds,
                 const Entity& target) {
    constexpr int pieces = 12;
    const Settings& settings = scene.settings();
    const auto stops_it = [&](const Hit& hit) { return hit.stops_bodies() && hit.entity != &target; };
    Vec3 from = eye;
    // The last piece would meet the ground that it is meant to land on.
    for (int piece = 1; piece < pieces; ++piece) {
        const float time = seconds * static_cast<float>(piece) / pieces;
        const Vec3 to = eye + velocity * time - settings.up * (settings.gravity * time * time / 2);
        const Hits hits = trace(scene, {from, to, Vec3{0.15F * settings.metre}}, scene.now);
        if (std::ranges::any_of(hits, stops_it)) return false;
        from = to;
    }
    return true;
}

std::optional<Vec3> throw_to(const Scene& scene, const Vec3& feet, const Vec3& point, const Entity& target) {
    constexpr int steepest_degrees = 85;
    const Settings& settings = scene.settings();
    const Vec3 eye = feet + settings.up * settings.eye_height;
    const Vec3 way = point - eye;
    const float distance = glm::length(level_part(way, settings.up));
    for (int angle = 5; angle <= steepest_degrees; angle += 5) {
        const auto degrees = static_cast<float>(angle);
        const float fall = distance * sine(degrees) / cosine(degrees) - glm::dot(way, settings.up);
        if (fall <= 0) continue;
        const float seconds = std::sqrt(2 * fall / settings.gravity);
        const Vec3 velocity = (way + settings.up * fall) / seconds;
        // Rounding must not take it over the limit.
        const bool can_be_thrown = glm::length(velocity) <= 0.99F * settings.throw_speed;
        if (can_be_thrown && flies_clear(scene, eye, velocity, seconds, target)) return velocity;
    }
    return std::nullopt;
}

/// One metre over level ground.
Vec3 stride_towards(const Settings& settings, const Vec3& from, const Vec3& to) {
    return unit_or(level_part(to - from, settings.up), Vec3{0}) * settings.metre;
}

}  // namespace

std::optional<Vec3> aim_at(Planner& planner, const Playthrough& play, const Vec3& feet,
                           const Entity& target) {
    const Scene& scene = play.scene();
    const Vec3 place = world_transform(scene, target, scene.now).at;
    if (const auto velocity = throw_to(scene, feet, place, target); velocity || !is_player(target))
        return velocity;

    planner.terrain.arrange(scene);
    const ZoneId her_zone = planner.terrain.zone_at(place);
    const Vec3 stride = stride_towards(scene.settings(), place, feet);
    for (int metres = 1; metres <= most_metres_short; ++metres) {
        const Vec3 point = place + stride * static_cast<float>(metres);
        if (planner.terrain.zone_at(point) != her_zone) break;
        if (const auto velocity = throw_to(scene, feet, point, target)) return velocity;
    }
    return std::nullopt;
}

std::optional<Itinerary> way_back_to_throw(Planner& planner, const Playthrough& play, std::size_t player,
                                           const Entity& target) {
    const Scene& scene = play.scene();
    const Vec3 feet = play.feet_of(player);
    const Vec3 stride = stride_towards(scene.settings(), world_transform(scene, target, scene.now).at, feet);
    for (int metres = 1; metres <= most_metres_back; ++metres) {
        const std::optional<Floor> floor =
            planner.terrain.floor_at(scene, feet + stride * static_cast<float>(metres));
        if (floor && aim_at(planner, play, floor->feet, target))
            return Router{planner, play, player}.route_for({.kind = Deed::Kind::Go, .point = floor->feet});
    }
    return std::nullopt;
}

}  // namespace ilk
