#include "tools/solve/scouts.hpp"

#include <bit>

namespace ilk {

void Scouts::consider(StateId state) {
    const Situation& situation = graph_[state].situation;
    if (graph_[state].is_over || !situation.is_calm || situation.zones >= fewest_zones_) return;
    fewest_zones_ = situation.zones;
    turns_ = 0;
    scouts_.push_back({state});
}

std::optional<StateId> Scouts::step() {
    const auto age = static_cast<std::size_t>(std::countr_zero(++turns_)) / 2;
    Scout& scout = scouts_[scouts_.size() - 1 - std::min(age, scouts_.size() - 1)];
    if (!scout.search)
        scout.search = std::make_unique<Search>(graph_, tried_, scout.start, Search::Scope::Hasty);
    return scout.search->step();
}

}  // namespace ilk
