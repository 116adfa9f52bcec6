#include "tools/solve/obstacles.hpp"

#include <algorithm>
#include <ranges>
#include <utility>

#include "server/admin/history/condition_text.hpp"
#include "shared/entity/query/conditions.hpp"
#include "shared/entity/query/fitting.hpp"
#include "shared/entity/query/targets.hpp"
#include "shared/entity/query/usable.hpp"
#include "shared/entity/state/entity_class.hpp"
#include "tools/check/review.hpp"
#include "tools/planning/deed_text.hpp"
#include "tools/planning/routing.hpp"
#include "tools/planning/walking.hpp"

namespace ilk {
namespace {

class ObstacleFinder {
public:
    ObstacleFinder(const World& world, Planner& planner, const Playthrough& start)
        : world_{world}, planner_{planner}, start_{start}, scene_{start.scene()} {}

    std::vector<std::string> find(const Goal& goal) {
        for (const GoalPart& part : goal) {
            add_goal(part);
        }
        std::vector<const Entity*> unreached;
        std::set<EntityId> patterns;
        for (const EntityId id : scene_.entities.all()) {
            const Entity& entity = *scene_.entities.find(id);
            const bool was_spawned = entity.is_template && planner_.findings.contains(id);
            if (is_player(entity) || (entity.removed && !was_spawned) || !planner_.influence.matters(entity))
                continue;
            if (!patterns.insert(pattern_of(entity)).second) continue;
            const Findings& findings = planner_.findings[pattern_of(entity)];
            const std::size_t lines_before = lines_.size();
            if (findings.was_reached) add_actions(entity, findings);
            if (lines_.size() == lines_before && (findings.was_reached || !is_for_players(entity)))
                add_silent_outputs(entity, findings);
            if (!findings.was_reached && is_for_players(entity)) unreached.push_back(&entity);
        }
        add_unreached(unreached);
        for (const Warning& warning : items_that_nothing_gives(world_, {})) {
            lines_.emplace(last_rank / 4, warning.place.text() + ": " + warning.text);
        }

        const auto texts = std::views::values(lines_);
        return {texts.begin(), texts.end()};
    }

private:
    static constexpr int last_rank = 1000;

    [[nodiscard]] bool is_for_players(const Entity& entity) const {
        const bool can_be_touched =
            entity.type->touch && entity.type->heeds_touch(scene_, entity, start_.body_of(0));
        return !entity.removed && entity.has_shape() && (!sides_of(scene_, entity).empty() || can_be_touched);
    }

    [[nodiscard]] int distance_of(const Entity& entity) const {
        return planner_.influence.bearing_of(entity).distance.value_or(last_rank);
    }

    /// Most of what was never reached only lies behind what could never be done.
    [[nodiscard]] int unreached_rank(const Entity& entity) const {
        return distance_of(entity) <= 1 ? distance_of(entity) : last_rank / 2 + distance_of(entity);
    }

    void add(int rank, const Entity& entity, const std::string& text,
             const std::optional<ConditionPlace>& condition = {}) {
        lines_.emplace(rank, origin_of(world_, pattern_of(entity), condition).text() + ": " + text);
    }

    void add_goal(const GoalPart& part) {
        for (const EntityId id : scene_.entities.all()) {
            const Entity& entity = *scene_.entities.find(id);
            if (!answers_to_target(entity, part.entity) || is_player(entity)) continue;
            const bool is_dead = sides_of(scene_, entity).empty() &&
                                 planner_.influence.bearing_of(entity).controls.size() == 1;
            std::string why;
            if (is_dead && !scene_.scripts) why = ": no player can use it, and nothing is wired to it";
            if (entity.removed && !entity.is_template) why = ": it has been removed";
            return add(-1, entity, in_quotes(part.text) + " never came about" + why);
        }
    }

    [[nodiscard]] static std::string refusal_text(const Side& side, const Refusal& why) {
        const std::string key = why.fail.empty() ? "" : " (" + in_quotes(why.fail) + ')';
        if (!why.condition) return "it was refused as " + std::string{name_of(why.reason)} + key;
        return "it needs " + condition_text(condition_at(side, *why.condition)) + key;
    }

    [[nodiscard]] std::string why_declined(const Entity& entity) const {
        if (property_of(entity, "locked") == Value{true}) return ": it is locked";
        if (!entity.type->loose) return "";
        const Refusal why = plan_transfer(scene_, entity, {start_.crew()[0].id, "", any_index}).refusal;
        return why ? ": a player cannot take it (" + in_quotes(why.fail) + ')' : "";
    }

    /// Of the connections that lead towards the goal.
    void add_silent_outputs(const Entity& entity, const Findings& findings) {
        if (entity.spawned || distance_of(entity) >= background_distance) return;
        for (const Connection& wire : entity.connections) {
            const Entity* target = find_target(scene_, wire.target, EntityId::None, entity.id);
            const bool has_fired = findings.outputs.contains(wire.output) ||
                                   start_.log.outputs.contains({entity.id, wire.output});
            if (has_fired || !target || distance_of(*target) >= distance_of(entity)) continue;
            return add(distance_of(entity) + 2, entity,
                       entity_text(entity) + " never fired " + in_quotes(wire.output) + ", which sends " +
                           in_quotes(wire.input) + " to " + entity_text(*target));
        }
    }

    void add_actions(const Entity& entity, const Findings& findings) {
        constexpr int near_the_goal = 2;
        const Entity& owner = use_owner(scene_, entity);
        const std::span<const Side> sides = sides_of(scene_, owner);
        const int rank = distance_of(entity);
        for (const auto& [choice, action] : findings.actions) {
            const auto [side_index, action_index] = choice;
            if (std::cmp_greater_equal(side_index, sides.size())) continue;
            const Side& side = sides[static_cast<std::size_t>(side_index)];
            const std::string name =
                side.actions.size() > 1 ? in_quotes(side.actions.at(action_index).name) + " on " : "";
            const std::string what = name + entity_text(entity);
            if (action.was_declined && !action.was_accepted) {
                add(rank, owner, what + " never accepted a use" + why_declined(owner));
            } else if (action.refusal && !action.was_accepted) {
                add(rank, owner, what + " could never be used: " + refusal_text(side, action.refusal),
                    action.refusal.condition);
            } else if (action.refusal.condition && rank <= near_the_goal) {
                add(last_rank + rank, owner,
                    what + " was at times refused: " + refusal_text(side, action.refusal),
                    action.refusal.condition);
            }
        }
        if (planner_.influence.bearing_of(owner).takes_argument)
            add(rank, owner,
                entity_text(entity) +
                    " takes an argument, and only values that the game has given were tried");
    }

    /// The first door on the way that never gave way, or else the last that did.
    void add_unreached(std::vector<const Entity*> unreached) {
        const std::set<EntityId> doors = doors_of(planner_, scene_);
        std::set<EntityId> have_given_way = doors;
        std::erase_if(have_given_way, [&](EntityId id) { return !planner_.findings[id].has_given_way; });
        for (const std::set<EntityId>& left_out : {have_given_way, doors}) {
            const Router router{planner_, start_, 0, left_out};
            std::erase_if(unreached, [&](const Entity* entity) {
                const std::optional<Itinerary> route = router.route_for(visit_to(scene_, *entity));
                return route &&
                       add_blocked(*entity, in_the_way_of(planner_, scene_, start_.feet_of(0), *route),
                                   left_out);
            });
        }
        for (const Entity* entity : unreached) {
            add(unreached_rank(*entity), *entity,
                entity_text(*entity) +
                    " was never reached: no walk leads there, without jumping up or across");
        }
    }

    bool add_blocked(const Entity& entity, std::vector<EntityId> met, const std::set<EntityId>& doors) {
        std::erase_if(met, [&](EntityId id) { return !doors.contains(id) || id == entity.id; });
        if (met.empty()) return false;
        const auto stubborn =
            std::ranges::find_if(met, [&](EntityId id) { return !planner_.findings[id].has_given_way; });
        const Entity& door = *scene_.entities.find(stubborn == met.end() ? met.back() : *stubborn);
        const std::string its_place = " (" + origin_of(world_, pattern_of(door)).text() + ')';
        add(unreached_rank(entity), entity,
            entity_text(entity) + " was never reached: " + entity_text(door) + its_place +
                (stubborn == met.end() ? " is in the way, and was never open when a player could pass"
                                       : " is in the way, and never opened"));
        return true;
    }

    const World& world_;
    Planner& planner_;
    const Playthrough& start_;
    const Scene& scene_;
    std::multimap<int, std::string> lines_;
};

}  // namespace

std::vector<std::string> obstacles_in(const World& world, const Goal& goal, Planner& planner,
                                      const Playthrough& start) {
    return start.is_over() ? std::vector<std::string>{} : ObstacleFinder{world, planner, start}.find(goal);
}

}  // namespace ilk
