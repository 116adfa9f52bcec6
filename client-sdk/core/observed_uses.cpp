#include "client-sdk/core/observed_uses.hpp"

#include <algorithm>

namespace ilk {

void ObservedUses::hear(const UsePhase& phase) {
    auto found = uses_.find(phase.user);
    if (found != uses_.end() && found->second.execution.context().request != phase.request) {
        found->second.execution.interrupt(*this);
        uses_.erase(found);
        found = uses_.end();
    }
    if (found == uses_.end()) {
        const std::optional<UsePlan> plan = plan_of(phase);
        if (!plan) return;
        found = uses_.emplace(phase.user, Use{*plan, {plan->context(phase.request, Machine{}), *plan->side}})
                    .first;
        found->second.execution.start(*this, phase.tick);
    }

    Execution& execution = found->second.execution;
    execution.apply(*this, phase.tick, phase.phase, phase.interrupted);
    if (execution.ended()) uses_.erase(found);
}

void ObservedUses::advance() {
    for (auto& [user, use] : uses_) {
        use.execution.advance(*this, view().clock().now());
    }
}

void ObservedUses::keep_only(std::span<const UsePhase> running) {
    for (auto& [user, use] : uses_) {
        const UseContext& context = use.execution.context();
        const auto is_it = [&](const UsePhase& phase) {
            return phase.user == context.user && phase.request == context.request;
        };
        if (std::ranges::none_of(running, is_it)) use.execution.interrupt(*this);
    }
    std::erase_if(uses_, [](const auto& entry) { return entry.second.execution.ended(); });
}

void ObservedUses::drop_those_of(std::span<const EntityId> users) {
    for (const EntityId user : users) {
        const auto found = uses_.find(user);
        if (found == uses_.end()) continue;
        found->second.execution.interrupt(*this);
        uses_.erase(found);
    }
}

bool ObservedUses::has_arrived(const UseContext& context) const {
    return is_at_its_spot(uses_.at(context.user).plan);
}

void ObservedUses::on_use(Execution& execution, UseEvent event) {
    if (const auto kind = told_as(event)) events().push(use_event(*kind, execution));
}

}  // namespace ilk
