#pragma once

#include <queue>
#include <unordered_set>

#include "tools/planning/state_graph.hpp"

namespace ilk {

/// How often each kind of deed has led to nothing new. Searches of one graph may share it.
using Disappointments = std::unordered_map<std::uint64_t, int>;

/// Visits every state that can be reached from one, in an order that gets far soon: each fact that has ever
/// been so gets an equal share of the tries, and spends it on the cheapest deeds in the states that have it.
/// A fact that is new has had none, so the search follows it at once.
class Search {
public:
    enum class Scope : std::uint8_t {
        /// It takes each sure gain and no sure loss, which keeps any goal in reach. Nobody leaves the game.
        BestPlay,
        /// That, and each try of a deed counts against it, so that what has never been tried comes first.
        Hasty,
        AllPlay,
    };

    Search(StateGraph& graph, Disappointments& disappointments, StateId start, Scope scope);

    /// Tries one deed. Gives the state that it led to, if this search had not been there.
    [[nodiscard]] std::optional<StateId> step();
    /// It goes no further from that state.
    void close(StateId id) { visits_.at(id).is_closed = true; }

    [[nodiscard]] bool is_exhausted() const { return is_exhausted_; }
    [[nodiscard]] std::vector<StateId> visited() const;
    /// From `id` back to the start.
    [[nodiscard]] std::vector<StateId> way_back_from(StateId id) const;

private:
    struct Visit {
        StateId from = 0;
        float cost = 0;
        float greedy_cost = 0;      ///< The less, the more of what is near the goal it has.
        std::vector<bool> is_done;  ///< For each of its transitions.
        bool is_closed = false;
    };

    struct Share {
        using Entry = std::pair<float, StateId>;

        float tries = 0;
        float weight = 1;
        int earlier_values = 0;  ///< Of its fact's family.
        std::priority_queue<Entry, std::vector<Entry>, std::greater<>> states;
    };

    struct Choice {
        StateId state = 0;
        std::size_t transition = 0;
        float cost = 0;
    };

    [[nodiscard]] std::optional<Choice> choose();
    [[nodiscard]] std::optional<Choice> best_in(StateId id);
    /// Says whether the state has a new fact, or a new pair of them.
    bool visit(StateId id, StateId from, float cost);
    void pass_over_the_rest(StateId id, const Transition& gain);

    StateGraph& graph_;
    Disappointments& disappointments_;
    Scope scope_;
    std::unordered_map<StateId, Visit> visits_;
    std::vector<Share> shares_;
    std::unordered_map<std::uint64_t, std::size_t> share_by_fact_;
    std::unordered_map<std::uint64_t, int> values_by_family_;
    std::unordered_set<std::uint64_t> pairs_;
    std::unordered_set<std::uint64_t> shapes_;
    bool is_exhausted_ = false;
};

}  // namespace ilk
