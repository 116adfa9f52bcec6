#include "tools/planning/walking.hpp"

#include <algorithm>
#include <cmath>

#include "shared/entity/query/trace.hpp"
#include "shared/entity/state/carryable.hpp"

namespace ilk {
namespace {

constexpr float share_of_top_speed = 0.97F;
/// A client sees a door that another has opened so much later, and may be so far ahead of the server.
constexpr float seconds_behind = 0.15F;
constexpr float seconds_ahead = 0.07F;
/// She stops so far before a door, and so does not hold it up.
constexpr float wary_metres = 0.45F;
/// She gets on or off a lift that is no farther than this from where it stops.
constexpr float hop_metres = 0.3F;

/// The end of a straight stretch, once all is at rest.
struct Leg {
    Vec3 to{0};
    EntityId ground = EntityId::None;  ///< Only one that can move.
    Vec3 on_ground{0};
    bool is_corner = false;
};

Leg leg_to(const Scene& scene, const Floor& floor) {
    if (!floor.entity || !mover_of(scene, *floor.entity)) return {floor.feet};
    return {floor.feet, floor.entity->id,
            world_transform(scene, *floor.entity, once_at_rest).undo(floor.feet)};
}

/// The mesh only roughly follows the floor, so the floor is felt for all along the way. Nothing if the two
/// disagree.
std::optional<std::vector<Leg>> footsteps_of(const Terrain& terrain, const Scene& scene, Vec3 feet,
                                             const Itinerary& route) {
    constexpr float footstep_metres = 0.35F;
    constexpr float most_error_metres = 1.5F;
    const Settings& settings = scene.settings();
    std::vector<Leg> steps;
    for (const Waypoint& waypoint : route.waypoints) {
        const Vec3 way = level_part(waypoint.at - feet, settings.up);
        const int count =
            static_cast<int>(std::ceil(glm::length(way) / (footstep_metres * settings.metre) - 0.1F));
        for (int step = 0; step < count; ++step) {
            feet += way / static_cast<float>(count);
            const std::optional<Floor> floor = terrain.floor_at(scene, feet);
            if (!floor) return std::nullopt;
            if (glm::dot(feet - floor->feet, settings.up) > climb_metres * settings.metre)
                steps.push_back({feet});
            steps.push_back(leg_to(scene, *floor));
            feet = floor->feet;
        }
        if (!steps.empty()) steps.back().is_corner = true;
        const bool is_lost =
            std::abs(glm::dot(waypoint.at - feet, settings.up)) > most_error_metres * settings.metre;
        if (is_lost && &waypoint != &route.waypoints.back()) return std::nullopt;
    }
    return steps;
}

std::vector<Leg> joined_up(const Scene& scene, Vec3 from, std::span<const Leg> steps) {
    constexpr float most_sag_metres = 0.2F;
    std::vector<Leg> legs;
    std::size_t first = 0;
    for (std::size_t index = 0; index < steps.size(); ++index) {
        const Leg& step = steps[index];
        const auto strays = [&](const Leg& passed) {
            return glm::distance(nearest_on_segment(from, steps[index + 1].to, passed.to), passed.to) >
                   most_sag_metres * scene.settings().metre;
        };
        const bool changes_ground = (index > 0 && steps[index - 1].ground != step.ground) ||
                                    (index + 1 < steps.size() && steps[index + 1].ground != step.ground);
        const bool goes_straight_on = index + 1 < steps.size() && !step.is_corner && !changes_ground &&
                                      std::ranges::none_of(steps.subspan(first, index + 1 - first), strays);
        if (goes_straight_on) continue;
        legs.push_back(step);
        from = step.to;
        first = index + 1;
    }
    return legs;
}

/// What the server's test of a step would meet first.
std::optional<Hit> first_wall(const Scene& scene, const Vec3& from, const Vec3& to, double tick) {
    const Vec3 waist = scene.settings().up * (scene.settings().eye_height / 2);
    for (const Hit& hit : trace(scene, {from + waist, to + waist}, tick)) {
        if (stops_walker(scene, hit, from + waist, tick)) return hit;
    }
    return std::nullopt;
}

class Walker {
public:
    Walker(Planner& planner, Playthrough& play, std::size_t player)
        : planner_{planner}, play_{play}, player_{player}, settings_{play.scene().settings()} {}

    bool follow(const Itinerary& route) {
        const Vec3 start = resting_feet(play_, player_);
        const auto steps = footsteps_of(planner_.terrain, scene(), start, route);
        if (!steps) return give_up_near(start);
        const std::vector<Leg> legs = joined_up(scene(), start, *steps);
        const auto has_arrived = [&] { return is_near(feet(), start); };
        const bool got_there =
            legs.empty() || (wait_for(ground(), has_arrived) &&
                             std::ranges::all_of(legs, [&](const Leg& leg) { return take(leg); }));
        ride_what_is_underfoot();
        return got_there;
    }

    void land() {
        constexpr float least_fall_metres = 0.3F;
        const std::optional<Floor> floor = planner_.terrain.floor_at(scene(), resting_feet(play_, player_));
        const bool is_in_the_air = floor && ground() == EntityId::None && !is_moving(floor->entity) &&
                                   glm::distance(floor->feet, feet()) > least_fall_metres * settings_.metre;
        if (is_in_the_air) take(leg_to(scene(), *floor));
        ride_what_is_underfoot();
    }

private:
    [[nodiscard]] const Scene& scene() const { return play_.scene(); }
    [[nodiscard]] const Character& character() const { return play_.crew()[player_].character; }
    [[nodiscard]] const Vec3& feet() const { return character().pose().feet; }
    [[nodiscard]] EntityId ground() const { return character().pose().ground; }
    [[nodiscard]] bool is_near(const Vec3& one, const Vec3& other) const {
        return glm::distance(one, other) <= hop_metres * settings_.metre;
    }
    [[nodiscard]] bool is_moving(const Entity* entity) const {
        const Tick lately = scene().now - settings_.ticks_covering(seconds_behind);
        return entity && moves_between(scene(), *entity, lately, scene().now + 1);
    }

    bool give_up_near(const Vec3& point) {
        planner_.doubt("a walk could not be followed from " + point_text(point));
        return false;
    }

    template <class Test>
    bool wait_for(EntityId mover, Test is_done) {
        for (Tick left = settings_.ticks_covering(patience_seconds); !is_done(); --left) {
            if (left == 0 || play_.is_over() || !is_moving(scene().entities.find_live(mover))) return false;
            play_.tick();
        }
        return true;
    }

    void stand_on(EntityId new_ground) {
        if (new_ground == ground()) return;
        const Entity* entity = scene().entities.find_live(new_ground);
        play_.take(player_, StepType::StandOn,
                   entity ? Table{{"target", play_.name_for(player_, *entity)}} : Table{});
    }

    void ride_what_is_underfoot() {
        if (ground() != EntityId::None || is_held(play_.body_of(player_))) return;
        const std::optional<Floor> floor = floor_under(scene(), feet(), scene().now + 1);
        if (floor && is_near(floor->feet, feet())) stand_on(leg_to(scene(), *floor).ground);
    }

    [[nodiscard]] Vec3 end_of(const Leg& leg) const {
        const Entity* carrier = scene().entities.find_live(leg.ground);
        return carrier ? world_transform(scene(), *carrier, scene().now + 1).apply(leg.on_ground) : leg.to;
    }

    void set_out(const Vec3& to) {
        const float speed =
            std::floor(play_.session_of(player_).track.top_speed * share_of_top_speed * 100) / 100;
        play_.take(player_, StepType::Walk, {{"to", rounded(to)}, {"speed", speed}, {"honest", true}});
    }

    [[nodiscard]] std::optional<Hit> wall_ahead(const Leg& leg) const {
        const float stride = play_.session_of(player_).track.top_speed * settings_.seconds_in(1);
        const Vec3 way = end_of(leg) - feet();
        const float length = std::min(glm::length(way), stride + wary_metres * settings_.metre);
        const Vec3 ahead = feet() + unit_or(way, Vec3{0}) * length;
        const auto wall_after = [&](float seconds) {
            const double tick = scene().now + 1 + seconds * static_cast<float>(settings_.tick_rate);
            return first_wall(scene(), feet(), ahead, tick);
        };
        const std::optional<Hit> soon = wall_after(seconds_ahead);
        return soon ? soon : wall_after(-seconds_behind);
    }

    bool take(const Leg& leg) {
        const auto has_come = [&] { return leg.ground == ground() || is_near(end_of(leg), leg.to); };
        if (!wait_for(leg.ground, has_come)) return false;
        if (leg.ground != ground()) stand_on(EntityId::None);

        const std::uint32_t epoch = play_.session_of(player_).track.epoch;
        bool has_set_out = false;
        for (Tick left = settings_.ticks_covering(4 * patience_seconds); left > 0; --left) {
            if (play_.is_over() || play_.session_of(player_).track.epoch != epoch) return false;
            if (has_set_out && !character().is_walking()) break;
            if (const std::optional<Hit> wall = wall_ahead(leg)) {
                if (std::exchange(has_set_out, false)) set_out(feet());
                if (!wall->entity) return give_up_near(feet());
                if (!wait_for(wall->entity->id, [&] { return !wall_ahead(leg); })) return false;
            }
            if (!std::exchange(has_set_out, true)) set_out(end_of(leg));
            play_.tick();
        }
        if (is_moving(scene().entities.find_live(leg.ground))) stand_on(leg.ground);
        return is_near(feet(), end_of(leg)) && !is_held(play_.body_of(player_));
    }

    Planner& planner_;
    Playthrough& play_;
    std::size_t player_;
    const Settings& settings_;
};

}  // namespace

Vec3 resting_feet(const Playthrough& play, std::size_t player) {
    const Scene& scene = play.scene();
    const Pose& pose = play.crew()[player].character.pose();
    const Entity* ground = scene.entities.find_live(pose.ground);
    if (!ground) return pose.feet;
    const Vec3 on_ground = world_transform(scene, *ground, scene.now + 1).undo(pose.feet);
    return world_transform(scene, *ground, once_at_rest).apply(on_ground);
}

bool walk(Planner& planner, Playthrough& play, std::size_t player, const Itinerary& route) {
    return Walker{planner, play, player}.follow(route);
}

void find_footing(Planner& planner, Playthrough& play, std::size_t player) {
    if (!play.is_over() && !is_held(play.body_of(player))) Walker{planner, play, player}.land();
}

std::vector<EntityId> in_the_way_of(const Planner& planner, const Scene& scene, const Vec3& from,
                                    const Itinerary& route) {
    std::vector<EntityId> met;
    Vec3 feet = from;
    for (const Leg& step : footsteps_of(planner.terrain, scene, from, route).value_or(std::vector<Leg>{})) {
        // Her shoulders must pass too, and her head.
        const Settings& settings = scene.settings();
        const Vec3 chest = settings.up * ((climb_metres + headroom_metres) / 2 * settings.metre);
        const Sweep body{feet + chest, step.to + chest, Vec3{0.2F * settings.metre}};
        for (const Hit& hit : trace(scene, body, once_at_rest)) {
            if (hit.entity && !hit.solid && hit.stops_bodies() && hit.entity->id != step.ground)
                met.push_back(hit.entity->id);
        }
        feet = step.to;
    }
    return met;
}

Vec3 rounded(const Vec3& vector) {
    return glm::round(vector * 100.0F) / 100.0F + 0.0F;
}

std::string point_text(const Vec3& point) {
    return text_of(glm::round(point * 10.0F) / 10.0F + 0.0F);
}

}  // namespace ilk
