#include "shared/use/step.hpp"

namespace ilk {

bool step_is_done(const StepDef& def, double elapsed_ticks, const StepSigns& signs,
                  const Settings& settings) {
    // A client's clock is not whole ticks, and rounding must not cost it a frame.
    constexpr double rounding = 1e-6;
    const bool time_is_up = elapsed_ticks + rounding >= least_ticks(def, settings);
    switch (def.kind) {
        case StepKind::Instant:
        case StepKind::Timed:
        case StepKind::Hold:
            return time_is_up;
        case StepKind::Continuous:
            return signs.released;
        case StepKind::Game:
            return signs.game_is_done && time_is_up;
        case StepKind::Walk:
            return signs.arrived;
    }
    return false;
}

Tick least_ticks(const std::optional<StepDef>& def, const Settings& settings) {
    if (!def) return 0;
    const bool takes_time =
        def->kind == StepKind::Timed || def->kind == StepKind::Hold || def->kind == StepKind::Game;
    return takes_time ? settings.ticks_covering(def->seconds) : 0;
}

Tick deadline_ticks(const std::optional<StepDef>& def, const Settings& settings) {
    constexpr float spare_seconds = 2;
    constexpr float walk_seconds = 10;
    const Tick spare = settings.ticks_covering(spare_seconds);
    if (!def) return spare;
    switch (def->kind) {
        case StepKind::Walk:
            return settings.ticks_covering(walk_seconds);
        case StepKind::Continuous:
            return def->max_seconds > 0 ? settings.ticks_covering(def->max_seconds) : never;
        case StepKind::Game:
            return def->max_seconds > 0 ? settings.ticks_covering(def->max_seconds) + spare : never;
        default:
            return least_ticks(def, settings) + spare;
    }
}

SharedSteps::Key SharedSteps::key_of(const UseContext& context, Slot slot) {
    return {context.entity, context.side, slot, slot == Slot::Action ? context.action : 0};
}

bool SharedSteps::take(const StepObject& object, Slot slot) {
    return serving_.try_emplace(key_of(object.context, slot), object).second;
}

StepObject* SharedSteps::find(const UseContext& context, Slot slot) {
    const auto found = serving_.find(key_of(context, slot));
    if (found == serving_.end()) return nullptr;
    const UseContext& served = found->second.context;
    return served.user == context.user && served.request == context.request ? &found->second : nullptr;
}

void SharedSteps::give_back(const UseContext& context, Slot slot) {
    if (find(context, slot)) serving_.erase(key_of(context, slot));
}

void SharedSteps::forget(EntityId entity) {
    std::erase_if(serving_, [&](const auto& entry) { return entry.second.context.entity == entity; });
}

}  // namespace ilk
