#include <algorithm>

#include "shared/entity/wiring/actor.hpp"

namespace ilk {
namespace relay_entity {
namespace {

struct Relay {
    bool enabled = true;
    bool once = false;
    bool fast_retrigger = false;

    bool locked_out = false;
};

bool trigger(Self<Relay> self, const Signal& signal) {
    if (!self->enabled || self->locked_out) return false;
    self.fire("OnTrigger", signal.activator);
    if (self->once) {
        self.world.remove(self.entity.id);
    } else if (!self->fast_retrigger) {
        float longest = 0;
        for (const Connection& connection : self.entity.connections) {
            if (same_name(connection.output, "OnTrigger")) longest = std::max(longest, connection.delay);
        }
        // Through the queue, so that it ends just after the last of its own inputs has arrived.
        constexpr float moment = 0.001F;
        self->locked_out = true;
        self.world.queue("!self", "EnableRefire", {.caller = self.entity.id}, longest + moment);
    }
    return true;
}

void toggle(Self<Relay> self, const Signal& /*signal*/) {
    self->enabled = !self->enabled;
}

void cancel_pending(Self<Relay> self, const Signal& /*signal*/) {
    InputQueue& inputs = self.scene().event_queue.inputs;
    self.scene().entities.count_looks(inputs.size());
    inputs.drop_if([&](const QueuedInput& queued) { return queued.signal.caller == self.entity.id; });
    self->locked_out = false;
}

void spawn(Actor self) {
    if (is_connected(self.entity, "OnSpawn")) self.wake_in(0);
}

void wake(Self<Relay> self) {
    self.fire("OnSpawn", self.entity.id);
    if (self->once) self.world.remove(self.entity.id);
}

EntityClass describe() {
    return {
        .name = "relay",
        .has_shape = false,
        .defaults = Relay{},
        .fields = {key<&Relay::enabled>(100, "enabled"), key<&Relay::once>(101, "once"),
                   key<&Relay::fast_retrigger>(102, "fast_retrigger"),
                   field<&Relay::locked_out>(103, "locked_out")},
        .inputs = {{"Trigger", ValueType::None, trigger},
                   {"Enable", ValueType::None, sets<&Relay::enabled, true>},
                   {"Disable", ValueType::None, sets<&Relay::enabled, false>},
                   {"Toggle", ValueType::None, toggle},
                   {"CancelPending", ValueType::None, cancel_pending},
                   {"EnableRefire", ValueType::None, sets<&Relay::locked_out, false>}},
        .outputs = {"OnTrigger", "OnSpawn"},
        .spawn = spawn,
        .wake = wake,
    };
}

}  // namespace
}  // namespace relay_entity

/// Passes one input on to many, and takes no other until the last of them has arrived.
const EntityClass& relay_class() {
    static const EntityClass type = relay_entity::describe();
    return type;
}

}  // namespace ilk
