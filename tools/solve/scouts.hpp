#pragma once

#include <memory>

#include "tools/planning/search.hpp"

namespace ilk {

/// Searches that begin anew wherever one more door stands open than ever before. In a long level, a search
/// from the start spreads its tries over all that it has left behind. Scouts prove nothing, but they get on.
class Scouts {
public:
    explicit Scouts(StateGraph& graph) : graph_{graph}, fewest_zones_{graph[first_state].situation.zones} {}

    /// Sends one out from there, if it is further on.
    void consider(StateId state);
    /// The newest has three turns in four, the one before it three in four of the rest, and so on.
    [[nodiscard]] std::optional<StateId> step();

    [[nodiscard]] bool are_out() const { return !scouts_.empty(); }
    [[nodiscard]] std::size_t turns_since_news() const { return turns_; }

private:
    struct Scout {
        StateId start = first_state;
        std::unique_ptr<Search> search;  ///< Made on its first turn.
    };

    StateGraph& graph_;
    std::size_t fewest_zones_;
    Disappointments tried_;
    std::size_t turns_ = 0;
    std::vector<Scout> scouts_;
};

}  // namespace ilk
