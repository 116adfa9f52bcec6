#include "tools/planning/influence.hpp"

#include <algorithm>
#include <deque>

#include "shared/entity/query/usable.hpp"
#include "shared/entity/state/carryable.hpp"
#include "shared/entity/state/prefab.hpp"

namespace ilk {
namespace {

constexpr std::size_t most_controls = 32;

// Names that no author can give.
constexpr const char* any_thing = "!thing";
constexpr const char* any_holder = "!holder";

bool is_one_of(std::string_view name, std::initializer_list<std::string_view> names) {
    return std::ranges::any_of(names, [&](std::string_view other) { return same_name(name, other); });
}

bool sets_an_entry(std::string_view input) {
    return is_one_of(input, {"GiveItem", "TakeItem", "AddTag", "RemoveTag", "SetVariable", "AddVariable"});
}

bool reshapes_the_world(std::string_view input) {
    return is_one_of(input, {"AddOutput", "ClearGroup", "SetGroup", "ChangeLevel", "SetParent"});
}

bool takes_a_value(const Entity& target, std::string_view input) {
    const InputHandler* handler = find_input(target, input);
    return target.handlers.contains(input) || (handler && handler->takes != ValueType::None);
}

}  // namespace

/// Finds who bears on whom, and then walks that back from the goal.
class Influence::Tracing {
public:
    Tracing(Influence& result, const Scene& world, EntityLinks doors_before)
        : result_{result}, world_{world}, sources_{std::move(doors_before)} {
        for (const EntityId id : world.entities.all()) {
            const Entity* entity = world.entities.find(id);
            entities_.push_back(entity);
            result_.bearings_[id].is_watched = result_.reads_everything_;
            if (!entity->name.empty()) named_[entity->name].push_back(entity);
        }
        for (const Entity* entity : entities_) {
            note_new_names(*entity);
        }
        targets_.clear();
        for (const Entity* entity : entities_) {
            note_arguments(*entity);
        }
        for (const Entity* entity : entities_) {
            note_nature(*entity);
            note_keys(*entity);
            for (const Connection& connection : entity->connections) {
                note_connection(*entity, connection);
            }
        }
    }

    void trace_from(std::span<const GoalPart> goal) {
        for (const GoalPart& part : goal) {
            for (const Entity* entity : targets(part.entity)) {
                result_.bearings_[entity->id].is_watched = true;
                reach(entity->id, 0);
            }
            if (part.kind != GoalPart::Kind::Amount) continue;
            ask_for(EntityId::None, {.name = part.name, .comparison = part.comparison, .value = part.value},
                    0);
        }
        spread();
        is_tracing_the_goal_ = false;
        for (const Entity* entity : entities_) {
            if (result_.reads_everything_ || background_.contains(entity->id))
                reach(entity->id, goal.empty() ? 1 : background_distance);
        }
        spread();
        for (const Entity* entity : entities_) {
            if (entity->solid) list_controls(*entity);
        }
    }

private:
    /// Templates too, and what has a class of that name.
    [[nodiscard]] const std::vector<const Entity*>& targets(const std::string& target) {
        const auto [entry, is_new] = targets_.try_emplace(target);
        if (!is_new) return entry->second;
        if (named_.contains(target)) return entry->second = named_.at(target);
        std::ranges::copy_if(entities_, std::back_inserter(entry->second),
                             [&](const Entity* entity) { return answers_to_target(*entity, target); });
        return entry->second;
    }

    [[nodiscard]] std::vector<const Entity*> targets_for(const Entity& source, const std::string& target) {
        if (is_one_of(target, {"!self", "!caller"})) return {&source};
        const Entity* parent = world_.entities.find(source.parent);
        if (same_name(target, "!parent") && parent) return {parent};
        return targets(target);
    }

    /// A copy may be given another name than its template's, and an entity a new one.
    void note_new_names(const Entity& entity) {
        for (const Connection& connection : entity.connections) {
            const std::vector<std::string_view> words = words_of(connection.parameter, " ");
            if (words.size() != 2) continue;
            const bool renames =
                same_name(connection.input, "AddOutput") && is_one_of(words[0], {"name", "targetname"});
            if (!renames && !same_name(connection.input, "SpawnTemplate")) continue;
            for (const Entity* bearer :
                 targets_for(entity, renames ? connection.target : std::string{words[0]})) {
                named_[std::string{words[1]}].push_back(bearer);
            }
        }
    }

    void note_arguments(const Entity& entity) {
        // A client is not told what a secret entity does with its uses.
        bool takes_one = entity.secret && entity.connections.empty() && !world_.scripts;
        for (const Connection& connection : entity.connections) {
            if (!same_name(connection.output, "OnUseCommitted") || !connection.parameter.empty()) continue;
            for (const Entity* target : targets_for(entity, connection.target)) {
                takes_one = takes_one || takes_a_value(*target, connection.input);
            }
        }
        for (const Side& side : entity.blueprint->sides) {
            for (const Action& action : side.actions) {
                takes_one =
                    takes_one || (takes_a_value(entity, action.input) && !same_name(action.input, "TakeOut"));
            }
        }
        result_.bearings_[entity.id].takes_argument = takes_one && !entity.blueprint->sides.empty();
        result_.has_arguments_ = result_.has_arguments_ || result_.bearings_[entity.id].takes_argument;
    }

    void note_nature(const Entity& entity) {
        // Anything that can be read may tell of a code.
        const bool may_tell = result_.has_arguments_ && !entity.blueprint->sides.empty();
        if (entity.solid || entity.opaque || is_prefab(entity) || is_player(entity) || may_tell)
            background_.insert(entity.id);
        if (const Entity* parent = world_.entities.find(entity.parent)) {
            sources_[entity.id].push_back(parent->id);
            if (entity.use_function.empty() && entity.blueprint->sides.empty()) wire(entity.id, parent->id);
        }
        if (entity.type->loose || entity.type->name == "pickup") givers_[entity.name].push_back(entity.id);
        if (entity.type->loose) {
            givers_[any_thing].push_back(entity.id);
            wanted_by_[entity.id].emplace_back(any_holder);
            for (const auto& [tag, value] : entity.tags) {
                givers_[tag].push_back(entity.id);
            }
        }
        for (const SlotDef& slot : entity.blueprint->slots) {
            if (slot.is_seat()) background_.insert(entity.id);
            if (slot.is_seat() || is_player(entity)) continue;
            givers_[any_holder].push_back(entity.id);
            wanted_by_[entity.id].emplace_back(slot.accepts.empty() ? any_thing : slot.accepts);
        }
        for_each_authored_condition(entity, [&](const Condition& condition) {
            if (condition.consume) givers_[condition.name].push_back(entity.id);
        });
    }

    /// A key's text may name another entity, such as a partner or a filter, or an item or a tag.
    void note_keys(const Entity& entity) {
        const bool is_a_test = entity.type->intangible || entity.type->name == "filter";
        if (is_a_test) wanted_by_[entity.id].emplace_back("team");
        if (property_of(entity, "objects") == Value{true} &&
            text_of(*property_of(entity, "with_tag")).empty())
            wanted_by_[entity.id].emplace_back(any_thing);
        for (const Field& field : entity.type->fields) {
            const std::string text = field.type == ValueType::Text ? text_of(field.get(entity)) : "";
            if (text.empty()) continue;
            if (is_a_test) wanted_by_[entity.id].push_back(text);
            if (!is_a_test) givers_[text].push_back(entity.id);
            if (!is_one_of(field.name, {"partner", "passes_to"}) && !is_a_test) continue;
            for (const Entity* other : targets(text)) {
                sources_[entity.id].push_back(other->id);
                if (!is_a_test) wire(entity.id, other->id);
            }
        }
    }

    void note_connection(const Entity& source, const Connection& connection) {
        const std::vector<const Entity*> reached = targets_for(source, connection.target);
        const std::vector<std::string_view> words = words_of(connection.parameter, " :,\x1b");
        if (sets_an_entry(connection.input) && !words.empty()) {
            givers_[std::string{words.front()}].push_back(source.id);
            const bool may_lessen = !is_one_of(connection.input, {"GiveItem", "AddTag"});
            if (may_lessen)
                spending_[std::string{words.front()}] += std::abs(leading_number(words.back())) + 1;
            if (result_.has_arguments_ && same_name(connection.input, "SetVariable"))
                background_.insert(source.id);
            return;
        }

        const bool is_to_a_player =
            reached.empty() && (connection.target.starts_with('!') || same_name(connection.target, "player"));
        if (is_to_a_player || reshapes_the_world(connection.input) ||
            (result_.has_arguments_ && !words.empty()))
            background_.insert(source.id);
        if (same_name(connection.target, "!held")) wanted_by_[source.id].emplace_back(any_thing);
        for (const Entity* target : reached) {
            if (!handles_input(*target, connection.input)) continue;
            wire(source.id, target->id);
            if (!is_one_of(connection.input, {"Open", "Unlock"}))
                result_.bearings_[target->id].is_only_opened = false;
            if (reshapes_the_world(connection.input)) background_.insert(target->id);
            note_parameter(target->id, words);
        }
    }

    /// It may name a template, a floor, or the target of a connection to be added.
    void note_parameter(EntityId receiver, std::span<const std::string_view> words) {
        for (const std::string_view word : words) {
            const auto named = named_.find(word);
            if (named == named_.end()) continue;
            for (const Entity* other : named->second) {
                wire(receiver, other->id);
                result_.bearings_[other->id].is_only_opened = false;
            }
        }
    }

    void wire(EntityId from, EntityId to) {
        sources_[to].push_back(from);
        wired_from_[to].push_back(from);
    }

    template <class Visit>
    static void for_each_authored_condition(const Entity& entity, Visit visit) {
        for (const Side& side : entity.blueprint->sides) {
            std::ranges::for_each(side.conditions, visit);
            for (const Action& action : side.actions) {
                std::ranges::for_each(action.conditions, visit);
            }
        }
    }

    void reach(EntityId id, int distance) {
        Bearing& bearing = result_.bearings_[id];
        if (bearing.distance) return;
        bearing.distance =
            std::min(distance, is_tracing_the_goal_ ? background_distance - 2 : background_distance);
        waiting_.push_back(id);
    }

    void ask_for(EntityId asker, const Condition& condition, int distance) {
        const auto [entry, is_new] =
            result_.demands_.try_emplace(condition.name, Demand{.distance = distance});
        Demand& demand = entry->second;
        // Enough to pay every price several times over.
        constexpr float times_over = 4;
        if (is_new) demand.plenty = times_over * spending_[condition.name];
        demand.plenty +=
            (condition.consume ? times_over : 1) * (std::abs(number_in(condition.value).value_or(0)) + 1);
        demand.more_is_better =
            demand.more_is_better && condition.comparison >= Comparison::Above && !condition.negated;
        demand.asked_by.insert(asker);
        for (const EntityId giver : givers_[condition.name]) {
            reach(giver, distance + 1);
        }
    }

    void follow_condition(const Entity& owner, const Condition& condition, int distance) {
        using enum Condition::Subject;
        if (!condition.name.empty()) ask_for(owner.id, condition, distance);
        for (const Condition& inner : condition.where) {
            ask_for(owner.id, inner, distance);
        }
        if (condition.subject == HeldBy) ask_for(owner.id, {.name = any_thing}, distance);
        const bool is_of_itself =
            condition.entity.empty() && (condition.subject == State || condition.subject == Variable);
        for (const Entity* subject : targets_for(owner, is_of_itself ? "!self" : condition.entity)) {
            result_.bearings_[subject->id].is_watched = true;
            reach(subject->id, distance + 1);
        }
    }

    void spread() {
        for (; !waiting_.empty(); waiting_.pop_front()) {
            const Entity& entity = *world_.entities.find(waiting_.front());
            const int distance = *result_.bearings_[entity.id].distance;
            for (const EntityId source : sources_[entity.id]) {
                reach(source, distance + 1);
            }
            for (const std::string& name : wanted_by_[entity.id]) {
                ask_for(entity.id, {.name = name, .comparison = Comparison::Equal}, distance);
            }
            for_each_authored_condition(
                entity, [&](const Condition& condition) { follow_condition(entity, condition, distance); });
        }
    }

    void list_controls(const Entity& solid) {
        std::vector<EntityId>& controls = result_.bearings_[solid.id].controls;
        controls = {solid.id};
        if (world_.entities.find(solid.parent)) controls.push_back(solid.parent);
        for (std::size_t next = 0; next < controls.size(); ++next) {
            for (const EntityId source : wired_from_[controls[next]]) {
                if (controls.size() < most_controls && std::ranges::count(controls, source) == 0)
                    controls.push_back(source);
            }
        }
    }

    template <class Item>
    using ByName = std::map<std::string, Item, NameOrder>;

    Influence& result_;
    const Scene& world_;
    std::vector<const Entity*> entities_;
    ByName<std::vector<const Entity*>> named_;
    ByName<std::vector<const Entity*>> targets_;

    EntityLinks sources_;
    EntityLinks wired_from_;
    ByName<std::vector<EntityId>> givers_;  ///< Whoever may change what has that name.
    ByName<float> spending_;
    std::unordered_map<EntityId, std::vector<std::string>> wanted_by_;
    std::set<EntityId> background_;
    std::deque<EntityId> waiting_;
    bool is_tracing_the_goal_ = true;
};

Influence::Influence(const Scene& world, std::span<const GoalPart> goal, const EntityLinks& doors_before)
    : reads_everything_{world.scripts || goal.empty()} {
    Tracing{*this, world, doors_before}.trace_from(goal);
    for (auto& [name, demand] : demands_) {
        if (reads_everything_ || name == amount_variable) demand.plenty = std::numeric_limits<float>::max();
    }
}

const Bearing& Influence::bearing_of(const Entity& entity) const {
    static const Bearing of_a_stranger{.distance = background_distance, .is_watched = true};
    const auto found = bearings_.find(pattern_of(entity));
    return found == bearings_.end() ? of_a_stranger : found->second;
}

const Demand* Influence::demand_for(std::string_view name) const {
    static const Demand unknown{.distance = background_distance,
                                .plenty = std::numeric_limits<float>::max(),
                                .more_is_better = false};
    const auto found = demands_.find(name);
    if (found == demands_.end() && (reads_everything_ || name == amount_variable)) return &unknown;
    return found == demands_.end() ? nullptr : &found->second;
}

}  // namespace ilk
