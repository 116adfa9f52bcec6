#pragma once

#include <map>
#include <set>

#include "shared/entity/state/entity.hpp"

namespace ilk {

/// What comes with an input.
struct Signal {
    Value value;
    EntityId activator = EntityId::None;  ///< Who began the chain.
    EntityId caller = EntityId::None;     ///< Who fired this link of it.
    UseType use_type = UseType::Toggle;   ///< These two are for the `Use` input.
    float use_value = 0;

    bool operator==(const Signal&) const = default;
};

/// An input on its way. Its target is looked up only when it is due.
struct QueuedInput {
    Tick due = 0;
    std::string target;
    std::string input;
    Signal signal;
    Cause cause;
    std::uint32_t chain = 0;  ///< Shared by all that one stimulus set off, so that a loop can be cut alone.
    float early = 0;          ///< The part of a tick by which its exact time comes before `due`.
    Lineage lineage;          ///< That queued it. Equality ignores it.

    [[nodiscard]] std::size_t text_bytes() const;
    bool operator==(const QueuedInput& other) const;
};

/// Inputs by their exact time, and then first in, first out.
class InputQueue {
public:
    using ByTick = std::multimap<Tick, QueuedInput>;
    using Position = ByTick::const_iterator;

    [[nodiscard]] Position begin() const { return inputs_.begin(); }
    [[nodiscard]] Position end() const { return inputs_.end(); }
    [[nodiscard]] Position upper_bound(Tick due) const { return inputs_.upper_bound(due); }
    [[nodiscard]] bool contains(Tick due) const { return inputs_.contains(due); }
    [[nodiscard]] bool empty() const { return inputs_.empty(); }
    [[nodiscard]] std::size_t size() const { return inputs_.size(); }
    [[nodiscard]] std::size_t text_bytes() const { return text_bytes_; }

    Position add(QueuedInput input);
    /// Behind all that is due on its tick: for inputs that come in their order.
    void append(QueuedInput input);
    QueuedInput take(Position position);

    template <class Test>
    void drop_if(Test test) {
        for (auto next = begin(); next != end();) {
            const auto position = next++;
            if (test(position->second)) take(position);
        }
    }

private:
    Position insert_before(Position later, QueuedInput input);

    ByTick inputs_;
    std::size_t text_bytes_ = 0;
};

/// What is going to happen.
struct EventQueue {
    InputQueue inputs;
    std::set<std::pair<Tick, EntityId>> timers;
    std::uint32_t last_chain = 0;
    /// The work that inputs have caused, less what the room had earned by the tick `work_reckoned_at`.
    std::int64_t work_owed = 0;
    Tick work_reckoned_at = 0;

    /// The first tick with something due, or `never`.
    [[nodiscard]] Tick next_due() const {
        const Tick input = inputs.empty() ? never : inputs.begin()->first;
        return timers.empty() ? input : std::min(input, timers.begin()->first);
    }
};

}  // namespace ilk
