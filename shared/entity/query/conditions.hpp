#pragma once

#include "shared/entity/query/use_plan.hpp"
#include "shared/entity/query/verdict.hpp"

namespace ilk {

struct ConditionResult {
    Refusal refusal;       ///< For the first that fails.
    bool unknown = false;  ///< Some are hidden from this machine.
};

enum class ConditionTime : std::uint8_t {
    Admission,
    Running,
    RunningPaid,  ///< The items that it consumed are no longer asked for.
};

/// Tests the side's conditions, then the action's.
[[nodiscard]] ConditionResult check_conditions(const Scene& scene, const UsePlan& plan, ConditionTime time);

struct Price {
    EntityId from = EntityId::None;  ///< Who has the item, or with no item the thing that is used up.
    std::string_view item;
    std::int32_t amount = 0;
};

/// What the use would cost as things stand. Ask before it acts, which may change what the user holds.
[[nodiscard]] std::vector<Price> prices_of(const Scene& scene, const UsePlan& plan);

/// Whether testing it would need, or tell of, something that clients are not sent.
[[nodiscard]] bool is_secret(const Scene& scene, const Entity& owner, const Condition& condition);

[[nodiscard]] bool compares(const Value& found, Comparison comparison, const Value& wanted);

/// Under this key an entity keeps the end of its side's cooldown, or of its action's.
[[nodiscard]] std::string cooldown_key(const UsePlan& plan, bool of_action);

/// Notes which condition failed: one of those that for_each_condition() gives.
void blame(Refusal& refusal, const UsePlan& plan, const Condition& condition, bool of_action);
[[nodiscard]] const Condition& condition_at(const Side& side, const ConditionPlace& place);

/// Calls `visit` with each condition, and with whether it is the action's.
template <class Visit>
void for_each_condition(const UsePlan& plan, Visit visit) {
    for (const Condition& condition : plan.side->conditions) {
        visit(condition, false);
    }
    if (!plan.action()) return;
    for (const Condition& condition : plan.action()->conditions) {
        visit(condition, true);
    }
}

}  // namespace ilk
