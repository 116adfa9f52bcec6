#include "shared/entity/state/event_queue.hpp"

namespace ilk {

std::size_t QueuedInput::text_bytes() const {
    const auto* parameter = std::get_if<std::string>(&signal.value);
    return target.size() + input.size() + (parameter ? parameter->size() : 0);
}

bool QueuedInput::operator==(const QueuedInput& other) const {
    return due == other.due && target == other.target && input == other.input && signal == other.signal &&
           cause == other.cause && chain == other.chain && early == other.early;
}

InputQueue::Position InputQueue::insert_before(Position later, QueuedInput input) {
    text_bytes_ += input.text_bytes();
    const Tick due = input.due;
    return inputs_.emplace_hint(later, due, std::move(input));
}

InputQueue::Position InputQueue::add(QueuedInput input) {
    auto later = upper_bound(input.due);
    while (later != begin() && std::prev(later)->first == input.due &&
           std::prev(later)->second.early < input.early) {
        --later;
    }
    return insert_before(later, std::move(input));
}

void InputQueue::append(QueuedInput input) {
    const auto later = upper_bound(input.due);
    insert_before(later, std::move(input));
}

QueuedInput InputQueue::take(Position position) {
    text_bytes_ -= position->second.text_bytes();
    return std::move(inputs_.extract(position).mapped());
}

}  // namespace ilk
