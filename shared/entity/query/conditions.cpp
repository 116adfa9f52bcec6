#include "shared/entity/query/conditions.hpp"

#include <algorithm>

#include "shared/entity/query/places.hpp"
#include "shared/entity/query/targets.hpp"
#include "shared/entity/state/field.hpp"
#include "shared/entity/state/player.hpp"

namespace ilk {
namespace {

using Subject = Condition::Subject;

/// The topmost part of the spawned copy that the entity belongs to, or else the entity.
EntityId top_of_copy(const Scene& scene, EntityId id) {
    const auto is_copy = [](const Entity* entity) {
        return entity && entity->spawned && !is_player(*entity);
    };
    const Entity* part = scene.entities.find(id);
    for (int depth = 0; depth < max_parent_depth && is_copy(part); ++depth) {
        id = part->id;
        part = scene.entities.find(part->parent);
    }
    return id;
}

/// A name that a template's own part has means, to each copy, its own copy of that part.
std::vector<EntityId> named_subjects(const Scene& scene, const UsePlan& plan, const std::string& target) {
    std::vector<EntityId> found = find_targets(scene, target, plan.user, plan.entity);
    const EntityId top = top_of_copy(scene, plan.entity);
    const auto is_stranger = [&](EntityId id) { return top_of_copy(scene, id) != top; };
    const bool is_part = scene.entities.find(top)->spawned && !is_player(*scene.entities.find(top));
    if (is_part && !std::ranges::all_of(found, is_stranger)) std::erase_if(found, is_stranger);
    return found;
}

bool is_held_by(const Scene& scene, const UsePlan& plan, const Entity& thing, const std::string& target) {
    return is_held(thing) && std::ranges::count(named_subjects(scene, plan, target), thing.parent) > 0;
}

Value reading(const Scene& scene, const UsePlan& plan, EntityId id, const Condition& condition) {
    const Entity* subject = scene.entities.find(id);
    if (condition.subject == Subject::State) return std::string{subject ? subject->state_name() : "removed"};
    if (!subject) return {};
    if (condition.subject == Subject::Item) return subject->item_count(condition.name);
    if (condition.subject == Subject::Tag) return subject->tags.contains(condition.name);
    if (condition.subject == Subject::HeldBy) return is_held_by(scene, plan, *subject, condition.name);
    if (condition.subject == Subject::Holding) {
        const Entity* held = held_thing(scene, id);
        return held && answers_to(*held, condition.name) ? amount_of(*held) : 0;
    }
    return property_of(*subject, condition.name).value_or(Value{});
}

bool holds_for(const Value& found, const Condition& condition) {
    return compares(found, condition.comparison, condition.value) != condition.negated;
}

/// `None` stands for what is gone. If all that there are are left out, there is nobody to fail.
std::vector<EntityId> subjects_of(const Scene& scene, const UsePlan& plan, const Condition& condition) {
    const bool of_user = condition.subject == Subject::Item || condition.subject == Subject::Tag ||
                         condition.subject == Subject::Holding;
    if (condition.entity.empty()) return {of_user ? plan.user : plan.entity};
    std::vector<EntityId> found = named_subjects(scene, plan, condition.entity);
    if (found.empty()) return {EntityId::None};
    if (condition.consume) return {found.front()};

    leave_out_the_away(scene, condition.entity, found);
    for (const Condition& inner : condition.where) {
        std::erase_if(found, [&](EntityId id) { return !holds_for(reading(scene, plan, id, inner), inner); });
    }
    return found;
}

/// A client is sent no items but its own player's, and those of a purse.
bool knows_items_of(const Scene& scene, const Entity& owner, const std::string& target) {
    if (same_name(target, "!activator")) return true;
    const std::vector<EntityId> found = find_targets(scene, target, EntityId::None, owner.id);
    return !found.empty() && std::ranges::all_of(found, [&](EntityId id) {
        const Entity& purse = *scene.entities.find(id);
        return purse.blueprint->is_purse && !purse.secret;
    });
}

Refusal check_cooldown(const Scene& scene, const UsePlan& plan, bool of_action) {
    const Table& cooldowns = scene.entities.find(plan.entity)->cooldowns;
    const auto found = cooldowns.find(cooldown_key(plan, of_action));
    const Tick* ready = found == cooldowns.end() ? nullptr : std::get_if<Tick>(&found->second);
    if (!ready || *ready <= scene.now) return {};
    return {Reason::Condition, scene.settings().seconds_in(*ready - scene.now), 0};
}

Price price_of(const Scene& scene, const UsePlan& plan, const Condition& condition) {
    const std::int32_t amount = truncated(number_in(condition.value).value_or(0));
    const EntityId payer = subjects_of(scene, plan, condition).front();
    if (condition.subject == Subject::Item) return {payer, condition.name, amount};
    const Entity* held = held_thing(scene, payer);
    return {held ? held->id : EntityId::None, {}, amount};
}

/// Of those that come out of the same pocket as `like`.
std::int32_t total_of(std::span<const Price> prices, const Price& like) {
    std::int32_t total = 0;
    for (const Price& price : prices) {
        if (price.from == like.from && same_name(price.item, like.item)) total += price.amount;
    }
    return total;
}

Refusal check_one(const Scene& scene, const UsePlan& plan, const Condition& condition,
                  std::int32_t promised) {
    for (const EntityId subject : subjects_of(scene, plan, condition)) {
        Value found = reading(scene, plan, subject, condition);
        if (promised > 0) found = truncated(number_in(found).value_or(0)) - promised;
        if (holds_for(found, condition)) continue;
        return {Reason::Condition, number_in(found).value_or(0), number_in(condition.value).value_or(0)};
    }
    return {};
}

}  // namespace

bool compares(const Value& found, Comparison comparison, const Value& wanted) {
    if (type_of(wanted) == ValueType::Text) return same_name(text_of(found), std::get<std::string>(wanted));

    // A variable that was never set counts as 0.
    const float left = number_in(found).value_or(leading_number(text_of(found)));
    const float right = number_in(wanted).value_or(0);
    switch (comparison) {
        case Comparison::Equal:
            return left == right;
        case Comparison::Below:
            return left < right;
        case Comparison::AtMost:
            return left <= right;
        case Comparison::Above:
            return left > right;
        case Comparison::AtLeast:
            return left >= right;
    }
    return false;
}

std::string cooldown_key(const UsePlan& plan, bool of_action) {
    const std::string side = std::to_string(plan.side_index);
    return of_action ? side + '.' + std::to_string(plan.action_index) : side;
}

void blame(Refusal& refusal, const UsePlan& plan, const Condition& condition, bool of_action) {
    const std::vector<Condition>& list = of_action ? plan.action()->conditions : plan.side->conditions;
    refusal.condition = {.side = plan.side_index,
                         .action = of_action ? std::optional{plan.action_index} : std::nullopt,
                         .index = static_cast<std::uint16_t>(&condition - list.data())};
    refusal.condition_owner = plan.entity;
}

const Condition& condition_at(const Side& side, const ConditionPlace& place) {
    return (place.action ? side.actions.at(*place.action).conditions : side.conditions).at(place.index);
}

bool is_secret(const Scene& scene, const Entity& owner, const Condition& condition) {
    if (owner.secret || condition.subject == Subject::Script) return true;
    for (Condition inner : condition.where) {
        inner.entity = condition.entity;
        if (is_secret(scene, owner, inner)) return true;
    }
    // Anyone can see what state a secret entity is in.
    if (condition.entity.empty() || condition.subject == Subject::State) return false;
    if (condition.subject == Subject::Item) return !knows_items_of(scene, owner, condition.entity);

    const auto is_hidden = [&](EntityId id) { return scene.entities.find(id)->secret; };
    const auto will_be_hidden = [&](EntityId id) {
        return is_hidden(id) && matches_name(condition.entity, scene.entities.find(id)->name);
    };
    return std::ranges::any_of(find_targets(scene, condition.entity, EntityId::None, owner.id), is_hidden) ||
           std::ranges::any_of(scene.entities.templates(), will_be_hidden);
}

std::vector<Price> prices_of(const Scene& scene, const UsePlan& plan) {
    std::vector<Price> prices;
    for_each_condition(plan, [&](const Condition& condition, bool /*of_action*/) {
        if (condition.consume) prices.push_back(price_of(scene, plan, condition));
    });
    return prices;
}

ConditionResult check_conditions(const Scene& scene, const UsePlan& plan, ConditionTime time) {
    const Entity* user = scene.entities.find(plan.user);
    if (user && !can_use(*user)) return {{.reason = Reason::Condition, .fail = "cannot_use"}};

    ConditionResult result;
    // A side and its action may each charge the same item, and one coin must not pay both.
    std::vector<Price> promised;

    for_each_condition(plan, [&](const Condition& condition, bool of_action) {
        if (result.refusal || (condition.consume && time == ConditionTime::RunningPaid)) return;
        if (condition.subject == Subject::Hidden || condition.subject == Subject::Script) {
            result.unknown = true;
        } else if (condition.subject == Subject::Cooldown) {
            if (time == ConditionTime::Admission) result.refusal = check_cooldown(scene, plan, of_action);
        } else if (condition.consume) {
            const Price price = price_of(scene, plan, condition);
            result.refusal = check_one(scene, plan, condition, total_of(promised, price));
            promised.push_back(price);
        } else {
            result.refusal = check_one(scene, plan, condition, 0);
        }
        if (!result.refusal) return;
        result.refusal.fail = condition.fail;
        blame(result.refusal, plan, condition, of_action);
        result.refusal.secret = is_secret(scene, *scene.entities.find(plan.entity), condition);
    });
    return result;
}

}  // namespace ilk
