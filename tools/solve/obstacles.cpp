#include "tools/solve/obstacles.hpp"

#include <algorithm>
#include <ranges>
#include <utility>

#include "server/admin/history/explanation.hpp"
#include "server/world/source_files.hpp"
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
            if (findings.was_reached) add_actions(entity, findings);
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
        lines_.emplace(rank, origin_of(world_, entity, condition).text() + ": " + text);
    }

    void add_goal(const GoalPart& part) {
        for (const EntityId id : scene_.entities.all()) {
            const Entity& entity = *scene_.entities.find(id);
            if (!answers_to_target(entity, part.entity) || is_player(entity)) continue;
            const bool is_dead = sides_of(scene_, entity).empty() &&
                                 planner_.influence.bearing_of(entity).controls.size() == 1;
            const std::string why =
                is_dead && !scene_.scripts ? ": no player can use it, and nothing is wired to it" : "";
            return add(-1, entity, in_quotes(part.text) + " never came about" + why);
        }
    }

    [[nodiscard]] static std::string refusal_text(const Side& side, const Refusal& why) {
        const std::string key = why.fail.empty() ? "" : " (" + in_quotes(why.fail) + ')';
        if (!why.condition) return "it was refused as " + std::string{name_of(why.reason)} + key;
        const auto& conditions =
            why.condition->action ? side.actions.at(*why.condition->action).conditions : side.conditions;
        return "it needs " + condition_text(conditions.at(why.condition->index)) + key;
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
                add(rank, owner,
                    what + " never accepted a use" +
                        (property_of(owner, "locked") == Value{true} ? ": it is locked" : ""));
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
        const std::string its_place = " (" + origin_of(world_, door).text() + ')';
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

void doubt_what_is_the_games(const World& world, Planner& planner) {
    const auto is_a_map = [](const auto& file) {
        return has_extension(file.first, ".vmf") || has_extension(file.first, ".ent");
    };
    if (std::ranges::any_of(world.source.files, is_a_map))
        planner.doubt("a Hammer map may count on jumps, ladders, teleports and things that break");

    const EntityStore& entities = world.scene->entities;
    std::set<std::string, NameOrder> fired_by_wiring;
    for (const EntityId id : entities.all()) {
        for (const Connection& connection : entities.find(id)->connections) {
            if (same_name(connection.input, "FireOutput"))
                fired_by_wiring.insert(connection.parameter.substr(0, connection.parameter.find(' ')));
        }
    }
    const auto is_in_a_script = [&](const std::string& output) {
        return std::ranges::any_of(world.source.files, [&](const auto& file) {
            return has_extension(file.first, ".lua") && file.second.find(output) != std::string::npos;
        });
    };
    for (const EntityId id : entities.all()) {
        const Entity& entity = *entities.find(id);
        if (planner.influence.bearing_of(entity).distance.value_or(background_distance) ==
            background_distance)
            continue;
        for (std::size_t index = 0; index < entity.connections.size(); ++index) {
            const std::string& output = entity.connections[index].output;
            const bool is_its_own = has_output(entity, output) && !same_name(output, "OnDamaged");
            if (is_its_own || fired_by_wiring.contains(output) || is_in_a_script(output)) continue;
            planner.doubt("only the game fires " + in_quotes(output) + " of " + entity_text(entity) + " (" +
                          place_of(world, entity, index).text() + ')');
        }
    }
}

std::vector<std::string> obstacles_in(const World& world, const Goal& goal, Planner& planner,
                                      const Playthrough& start) {
    return start.is_over() ? std::vector<std::string>{} : ObstacleFinder{world, planner, start}.find(goal);
}

}  // namespace ilk
