#include "tools/planning/routing.hpp"

#include <algorithm>

#include "shared/entity/query/conditions.hpp"
#include "shared/entity/query/places.hpp"
#include "shared/entity/query/reach.hpp"
#include "shared/entity/query/trace.hpp"
#include "shared/entity/query/usable.hpp"
#include "shared/use/use_key.hpp"
#include "tools/planning/walking.hpp"

namespace ilk {

Router::Router(Planner& planner, const Playthrough& play, std::size_t player,
               const std::set<EntityId>& left_out)
    : play_{play}, player_{player} {
    if (is_held(play.body_of(player))) return;
    planner.terrain.arrange(play.scene(), left_out);
    mesh_ = &planner.terrain.mesh();
    mesh_->explore(play.scene(), resting_feet(play, player), {});
}

std::optional<Itinerary> Router::route_for(const Deed& deed) const {
    constexpr float farthest_throw_metres = 20;
    using enum Deed::Kind;
    const Entity* target = play_.scene().entities.find_live(deed.target);
    switch (deed.kind) {
        case Use:
        case Begin:
        case Take:
        case Put:
            return target ? route_to_use(*target, deed) : std::nullopt;
        case Touch:
            return target && mesh_ ? route_to_touch(*target) : std::nullopt;
        case Go:
            return mesh_ ? mesh_->route_to_point(deed.point) : std::nullopt;
        case Throw:
            if (!target) return std::nullopt;
            return mesh_ ? mesh_->route_into(play_.scene(), *target, farthest_throw_metres) : Itinerary{};
        default:
            return Itinerary{};
    }
}

std::optional<Itinerary> Router::route_to_use(const Entity& target, const Deed& deed) const {
    const Scene& scene = play_.scene();
    const EntityId user = play_.crew()[player_].id;
    if (descends_from(scene, target.id, user)) return Itinerary{};
    const bool is_a_use = deed.kind == Deed::Kind::Use || deed.kind == Deed::Kind::Begin;
    const auto plan =
        is_a_use ? plan_use(scene, user, target, deed.choice.side, deed.choice.action) : std::nullopt;
    // A side with no name is chosen by standing nearest to it.
    const bool needs_the_spot =
        plan && plan->side->stand &&
        (plan->has_walk() || (plan->side->name.empty() && sides_of(scene, target).size() > 1));
    if (needs_the_spot)
        return mesh_ ? mesh_->route_to_point(*stand_spot(scene, *plan, once_at_rest)) : std::nullopt;

    const Entity& in_the_world = outermost_holder(scene, target);
    if (has_in_reach(play_, player_, in_the_world)) return Itinerary{};
    return mesh_ ? mesh_->route_to_use(scene, in_the_world) : std::nullopt;
}

/// The mesh keeps clear of what is solid, so she leans towards that at the end.
std::optional<Itinerary> Router::route_to_touch(const Entity& target) const {
    const Scene& scene = play_.scene();
    const Settings& settings = scene.settings();
    const float gap = 0.8F * settings.body_radius;
    std::optional<Itinerary> route = mesh_->route_into(scene, target, 2 * gap / settings.metre);
    if (!route) return std::nullopt;
    const Vec3 end = route->waypoints.back().at;
    const Vec3 way = level_part(nearest_point(scene, target, end, scene.now) - end, settings.up);
    if (glm::length(way) > gap) route->waypoints.push_back({end + way * (1 - gap / glm::length(way))});
    return route;
}

bool has_in_reach(const Playthrough& play, std::size_t player, const Entity& target) {
    constexpr float share_of_range = 0.95F;
    const Scene& scene = play.scene();
    Pose pose{.feet = play.feet_of(player), .eye_height = scene.settings().eye_height};
    if (is_held(play.body_of(player))) pose = *scene.entities.pose_of(play.crew()[player].id);
    const double tick = scene.now + 1;
    pose.view = unit_or(world_transform(scene, target, tick).at - world_eye(scene, pose, tick), pose.view);
    return !check_reach(scene, target, pose, scene.settings().use_range * share_of_range, tick);
}

std::vector<Deed> ways_to_move(const Planner& planner, const Playthrough& play, std::size_t player,
                               const Entity& door) {
    const Scene& scene = play.scene();
    const Entity& user = play.body_of(player);
    const std::vector<EntityId> itself{door.id};
    std::vector<Deed> deeds;
    for (const EntityId id : door.spawned ? itself : planner.influence.bearing_of(door).controls) {
        const Entity* control = scene.entities.find_live(id);
        if (!control || property_of(*control, "locked") == Value{true}) continue;
        Deed deed{.player = static_cast<std::uint8_t>(player), .target = id};
        if (control->type->touch && control->type->heeds_touch(scene, *control, user)) {
            deed.kind = Deed::Kind::Touch;
            deeds.push_back(deed);
            continue;
        }
        if (planner.influence.bearing_of(*control).takes_argument) {
            if (play.codes().empty()) continue;
            deed.argument = play.codes().back();
        }
        deed.choice = choose_action(scene, user.id, *control, 0);
        const auto plan = plan_use(scene, user.id, *control, deed.choice.side, deed.choice.action);
        if (plan && !check_conditions(scene, *plan, ConditionTime::Admission).refusal) deeds.push_back(deed);
    }
    return deeds;
}

bool is_stirring(const Planner& planner, std::span<const Countdown> countdowns, const Entity& door) {
    const std::vector<EntityId>& controls = planner.influence.bearing_of(door).controls;
    return std::ranges::any_of(countdowns, [&](const Countdown& countdown) {
        const bool is_soon = planner.world.settings().seconds_in(countdown.left) <= patience_seconds;
        return is_soon && (countdown.entity == door.id || std::ranges::count(controls, countdown.entity) > 0);
    });
}

std::set<EntityId> doors_of(const Planner& planner, const Scene& scene) {
    const Settings& settings = scene.settings();
    std::set<EntityId> doors;
    for (const EntityId id : scene.entities.all()) {
        const Entity* entity = scene.entities.find_live(id);
        if (!entity || !entity->solid) continue;
        const bool may_go =
            mover_of(scene, *entity) || planner.influence.bearing_of(*entity).controls.size() > 1;
        if (!may_go) continue;
        const Vec3 half = entity->box().transformed(world_transform(scene, *entity, once_at_rest)).half();
        if (2 * std::abs(glm::dot(half, settings.up)) > climb_metres * settings.metre) doors.insert(id);
    }
    return doors;
}

Deed visit_to(const Scene& scene, const Entity& entity) {
    return {.kind = sides_of(scene, entity).empty() ? Deed::Kind::Touch : Deed::Kind::Use,
            .target = entity.id};
}

EntityLinks doors_before_things(Planner& planner, const Playthrough& play) {
    const Scene& scene = play.scene();
    const std::set<EntityId> doors = doors_of(planner, scene);
    const Router router{planner, play, 0, doors};
    EntityLinks links;
    for (const EntityId id : scene.entities.of_class("*")) {
        const Entity& thing = *scene.entities.find(id);
        const bool is_for_players = thing.type->touch || !sides_of(scene, thing).empty();
        const auto route = is_for_players && planner.influence.matters(thing)
                               ? router.route_for(visit_to(scene, thing))
                               : std::nullopt;
        if (!route) continue;
        for (const EntityId met : in_the_way_of(planner, scene, play.feet_of(0), *route)) {
            if (doors.contains(met))
                links[pattern_of(thing)].push_back(pattern_of(*scene.entities.find(met)));
        }
    }
    return links;
}

std::set<EntityId> hopeful_doors(Planner& planner, const Playthrough& play, std::size_t player) {
    constexpr int most_in_a_row = 8;
    const Scene& scene = play.scene();
    const std::vector<Countdown> countdowns = countdowns_of(planner, play);
    std::set<EntityId> hopeful;
    std::map<EntityId, std::vector<Deed>> ways;
    for (const EntityId id : doors_of(planner, scene)) {
        const Entity& door = *scene.entities.find(id);
        std::vector<Deed> deeds = ways_to_move(planner, play, player, door);
        if (is_stirring(planner, countdowns, door) || std::ranges::count(deeds, id, &Deed::target) > 0) {
            hopeful.insert(id);
        } else if (!deeds.empty()) {
            ways[id] = std::move(deeds);
        }
    }
    // The button on a door's far side is no help.
    for (int round = 0; round < most_in_a_row && !ways.empty(); ++round) {
        const Router router{planner, play, player, hopeful};
        const auto has_a_route = [&](const Deed& deed) { return router.route_for(deed).has_value(); };
        const auto added = std::erase_if(ways, [&](const auto& door) {
            return std::ranges::any_of(door.second, has_a_route) && hopeful.insert(door.first).second;
        });
        if (added == 0) break;
    }
    return hopeful;
}

}  // namespace ilk
