// The dispatcher's work for later: the input queue, its loop budget, and timers.

#include <algorithm>

#include "shared/entity/query/targets.hpp"
#include "shared/entity/wiring/actor.hpp"
#include "shared/entity/wiring/dispatcher.hpp"
#include "shared/entity/wiring/work.hpp"

namespace ilk {

Cause Dispatcher::cause_after_wait() const {
    constexpr std::uint8_t most_waits = 32;
    if (!cause_ || cause_.waits >= most_waits) return {};
    Cause later = cause_;
    ++later.waits;
    return later;
}

bool Dispatcher::spend(std::string_view target, std::string_view input) {
    if (chain_ == 0) chain_ = ++scene_.event_queue.last_chain;
    int& spent = spent_[chain_];
    if (spent > chain_budget) return false;
    if (++spent <= chain_budget) return true;

    for (auto& queued : queued_by_scripts_) {
        if (queued && (*queued)->second.chain == chain_) queued.reset();
    }
    scene_.event_queue.inputs.drop_if([&](const QueuedInput& queued) { return queued.chain == chain_; });
    problem(EntityId::None, "dropped a loop through " + std::string{target} + '.' + std::string{input});
    return false;
}

void Dispatcher::queue(std::string target, std::string input, const Signal& signal, float delay) {
    if (!spend(target, input)) return;
    InputQueue& inputs = scene_.event_queue.inputs;
    if (inputs.size() >= max_queued_inputs || inputs.text_bytes() >= max_queued_bytes) {
        if (inputs.size() < max_queued_inputs)
            scene_.corrected_fault = "the input queue took any number of bytes";
        problem(signal.caller, "the input queue is full; dropped " + target + '.' + input);
        return;
    }
    const Tick due = scene_.now + scene_.settings().ticks_covering(delay);
    const Cause cause = due > scene_.now ? cause_after_wait() : cause_;
    if (predicting() && !cause) return;

    // Maps put inputs in order with delays that differ by less than a tick.
    const float exact = delay * static_cast<float>(scene_.settings().tick_rate);
    const float early = std::max(static_cast<float>(due - scene_.now) - std::max(exact, 0.0F), 0.0F);
    const auto queued =
        inputs.add({due, std::move(target), std::move(input), signal, cause, chain_, early, lineage_});
    if (!running_scripts_.empty()) queued_by_scripts_.emplace_back(queued);
}

void Dispatcher::deliver(const QueuedInput& queued) {
    cause_ = queued.cause;
    chain_ = queued.chain;
    lineage_ = queued.lineage;
    unlogged_use_ = {};
    const auto targets = find_targets(scene_, queued.target, queued.signal.activator, queued.signal.caller);
    // An empty hand is no fault in the wiring.
    if (targets.empty() && !same_name(queued.target, "!held")) {
        problem(queued.signal.caller, "nothing is called '" + queued.target + "' to take " + queued.input);
    }
    for (const EntityId target : targets) {
        if (!spend(queued.target, queued.input)) return;
        send(target, queued.input, queued.signal);
        scene_.event_queue.work_owed += steps_per_delivery;
    }
}

void Dispatcher::set_timer(Entity& entity, Tick due) {
    if (entity.removed) due = never;
    scene_.event_queue.timers.erase({entity.wake_at, entity.id});
    entity.wake_at = due;
    entity.cause = due == never ? Cause{} : cause_after_wait();
    entity.timer_lineage = due == never ? nullptr : lineage_;
    const bool runs_here = entity.cause || !predicting();
    if (due != never && runs_here) scene_.event_queue.timers.emplace(due, entity.id);
}

bool Dispatcher::may_work_on() {
    if (predicting()) return true;
    EventQueue& event_queue = scene_.event_queue;
    const std::int64_t ticks =
        std::max(scene_.now - std::exchange(event_queue.work_reckoned_at, scene_.now), 0);
    const std::int64_t earned = ticks * (wiring_steps_per_second / scene_.settings().tick_rate);
    event_queue.work_owed = std::max<std::int64_t>(event_queue.work_owed - earned, 0);
    if (event_queue.work_owed < wiring_steps_in_reserve) return true;
    scene_.corrected_fault = "one room's wiring could hold up the server";
    return false;
}

void Dispatcher::run_due() {
    EventQueue& event_queue = scene_.event_queue;
    while (!event_queue.timers.empty() && event_queue.timers.begin()->first <= scene_.now) {
        const EntityId id = event_queue.timers.extract(event_queue.timers.begin()).value().second;
        if (!scene_.entities.find_live(id)) continue;
        Entity& entity = scene_.entities.edit(id);
        begin(entity.cause);
        lineage_ = entity.timer_lineage;
        trace(ChainLink::Kind::Timer, id);
        set_timer(entity, never);
        if (entity.type->wake) entity.type->wake({*this, entity});
    }
    InputQueue& inputs = event_queue.inputs;
    while (!inputs.empty() && inputs.begin()->first <= scene_.now && may_work_on()) {
        const WorkMeter meter{scene_};
        deliver(inputs.take(inputs.begin()));
        event_queue.work_owed += meter.steps();
    }
    begin();
    spent_.clear();
}

}  // namespace ilk
