#include <algorithm>

#include "shared/entity/wiring/dispatcher.hpp"

namespace ilk {

bool Dispatcher::is_in_script(EntityId entity, std::string_view input) const {
    return std::ranges::any_of(running_scripts_, [&](const ScriptCall* call) {
        return call->self == entity && same_name(call->input, input);
    });
}

bool Dispatcher::call_script(const ScriptCall& call) {
    if (!leave_prediction()) return false;
    if (!run_script_) {
        problem(call.self, "it has no function '" + call.function + "'");
        return false;
    }

    EntityStore::Mark entities_before = scene_.entities.mark();
    const std::size_t notices_before = notices_.size();
    const std::size_t links_before = scene_.chain_log ? scene_.chain_log->links.size() : 0;
    const std::size_t queued_before = queued_by_scripts_.size();
    const auto rest_before = std::tuple{scene_.random, scene_.last_connection, scene_.switches};

    running_scripts_.push_back(&call);
    const ScriptAnswer answer = run_script_(call);
    running_scripts_.pop_back();

    if (answer.error.empty()) {
        scene_.entities.keep_since(std::move(entities_before));
    } else {
        for (const auto& [id, before] : scene_.entities.changes()) {
            scene_.event_queue.timers.erase({scene_.entities.find(id)->wake_at, id});
            if (before && before->wake_at != never) scene_.event_queue.timers.emplace(before->wake_at, id);
        }
        scene_.entities.undo_since(std::move(entities_before));
        for (; queued_by_scripts_.size() > queued_before; queued_by_scripts_.pop_back()) {
            if (queued_by_scripts_.back()) scene_.event_queue.inputs.take(*queued_by_scripts_.back());
        }
        notices_.resize(notices_before);
        if (scene_.chain_log) scene_.chain_log->links.resize(links_before);
        std::tie(scene_.random, scene_.last_connection, scene_.switches) = rest_before;
    }
    if (running_scripts_.empty()) queued_by_scripts_.clear();

    report(call.self, answer);
    if (!answer.error.empty()) script_error_ = answer.error;
    return answer.accepted;
}

void Dispatcher::report(EntityId entity, const ScriptAnswer& answer) {
    for (const std::string& line : answer.printed) {
        note({Notice::Kind::Print, entity, line});
    }
    if (!answer.error.empty()) problem(entity, answer.error);
}

}  // namespace ilk
