#include "tools/planning/search.hpp"

#include <algorithm>
#include <cmath>
#include <ranges>

namespace ilk {
namespace {

// What is added to the cost of a state that has nothing new but how its facts combine, or its timing.
constexpr float old_facts_cost = 6;
constexpr float old_shape_cost = 12;

/// The shares that are for all states: one by their costs, and one by how much they have achieved.
constexpr std::size_t thorough_share = 0;
constexpr std::size_t greedy_share = 1;
constexpr int greedy_distance = 2;
/// Of a try, for each fact of the state that it was made in, beside the one whose turn it was.
constexpr float bystanders_part = 0.25F;

/// A share gets tries in inverse proportion to this.
float weight_at(int distance) {
    const auto steps = static_cast<float>(1 + distance);
    return steps * std::sqrt(steps);
}

/// A count's later values are taken to be further on.
float merit_of(const Fact& fact, int earlier_values) {
    constexpr float worth_of_a_step = 0.7F;
    constexpr int most_counted = 8;
    const int times = fact.is_a_milestone ? 1 + 2 * std::min(earlier_values, most_counted) : 1;
    return worth_of_a_step * static_cast<float>(times * std::max(background_distance - 1 - fact.distance, 0));
}

std::uint64_t own_kind(const Option& option) {
    return option.kind + 1 + option.deed.player + max_crew * static_cast<std::uint64_t>(option.deed.manner);
}

}  // namespace

Search::Search(StateGraph& graph, Disappointments& disappointments, StateId start, Scope scope)
    : graph_{graph}, disappointments_{disappointments}, scope_{scope}, shares_(2) {
    shares_[thorough_share].weight = weight_at(background_distance);
    shares_[greedy_share].weight = weight_at(greedy_distance);
    visit(start, start, 0);
}

bool Search::visit(StateId id, StateId from, float cost) {
    const Situation& situation = graph_[id].situation;
    const std::vector<Fact>& earlier = graph_[from].situation.facts;
    bool is_novel = id == from;
    for (const Fact& fact : situation.facts) {
        if (id != from && std::ranges::binary_search(earlier, fact.id, {}, &Fact::id)) continue;
        for (const Fact& other : situation.facts) {
            is_novel = pairs_.insert(fact.id + other.id).second || is_novel;
        }
    }
    const bool has_new_shape = shapes_.insert(situation.shape).second;
    const float staleness = is_novel ? 0 : has_new_shape ? old_facts_cost : old_shape_cost;
    cost += staleness;

    float merit = 0;
    for (const Fact& fact : situation.facts) {
        const auto [entry, is_new] = share_by_fact_.try_emplace(fact.id, shares_.size());
        if (is_new) {
            // A counter that could be run up for ever must not keep the search to itself.
            const int earlier_values = values_by_family_[fact.family]++;
            shares_.push_back({static_cast<float>(earlier_values), weight_at(fact.distance), earlier_values});
        }
        shares_[entry->second].states.emplace(cost, id);
        merit += merit_of(fact, shares_[entry->second].earlier_values);
    }
    visits_[id] = {from, cost, staleness - merit};
    shares_[greedy_share].states.emplace(staleness - merit, id);
    shares_[thorough_share].states.emplace(cost, id);
    return is_novel;
}

std::optional<Search::Choice> Search::best_in(StateId id) {
    Visit& visit = visits_.at(id);
    if (visit.is_closed) return std::nullopt;
    const std::vector<Transition>& transitions = graph_.transitions_of(id);
    visit.is_done.resize(transitions.size());
    const auto doubt_of = [&](std::uint64_t kind) {
        const auto found = disappointments_.find(kind);
        return found == disappointments_.end() ? 0 : std::log2(1 + static_cast<float>(found->second));
    };

    const float wariness = scope_ == Scope::Hasty ? 1 : 0.3F;
    std::optional<Choice> best;
    for (std::size_t index = 0; index < transitions.size(); ++index) {
        if (visit.is_done[index]) continue;
        const Option& option = transitions[index].option;
        if (option.deed.kind == Deed::Kind::Leave && scope_ != Scope::AllPlay) continue;
        const float cost =
            visit.cost + option.cost + wariness * (doubt_of(option.kind) + doubt_of(own_kind(option)));
        if (!best || cost < best->cost) best = {id, index, cost};
    }
    visit.is_closed = !best;
    return best;
}

std::optional<Search::Choice> Search::choose() {
    while (!shares_[thorough_share].states.empty()) {
        // Of equals, the newest.
        Share* share = &shares_[thorough_share];
        for (Share& other : shares_) {
            if (!other.states.empty() && other.tries * other.weight <= share->tries * share->weight)
                share = &other;
        }
        while (!share->states.empty()) {
            const auto [listed_at, id] = share->states.top();
            const std::optional<Choice> choice = best_in(id);
            const Visit& visit = visits_.at(id);
            const float shift = share == &shares_[greedy_share] ? visit.greedy_cost - visit.cost : 0;
            if (choice && choice->cost + shift <= listed_at + 0.5F) {
                share->tries += 1 - bystanders_part;
                return choice;
            }
            share->states.pop();
            if (choice) share->states.emplace(choice->cost + shift, id);
        }
    }
    return std::nullopt;
}

void Search::pass_over_the_rest(StateId id, const Transition& gain) {
    const std::vector<Transition>& transitions = graph_.transitions_of(id);
    const Situation& situation = graph_[id].situation;
    // It may matter who has the key.
    const bool has_rivals = gain.gain == Gain::ForOne && situation.players.size() > 1;
    const auto is_rival = [&](const Transition& other) {
        return has_rivals && other.option.kind == gain.option.kind &&
               other.option.deed.manner == Deed::Manner::Plain;
    };
    for (std::size_t player = 0; player < situation.players.size() && has_rivals; ++player) {
        const auto is_hers = [&](const Transition& other) {
            return is_rival(other) &&
                   situation.players[other.option.deed.player] == situation.players[player];
        };
        if (std::ranges::none_of(transitions, is_hers)) return;
    }
    for (std::size_t index = 0; index < transitions.size(); ++index) {
        if (!is_rival(transitions[index])) visits_.at(id).is_done[index] = true;
    }
}

std::optional<StateId> Search::step() {
    constexpr float ticks_worth_a_try = 600;
    const std::optional<Choice> choice = choose();
    is_exhausted_ = !choice;
    if (!choice) return std::nullopt;
    visits_.at(choice->state).is_done[choice->transition] = true;
    const Transition transition = graph_.follow(choice->state, choice->transition);
    visits_.at(choice->state).is_done.resize(graph_.transitions_of(choice->state).size());

    const float tries = bystanders_part + static_cast<float>(transition.ticks) / ticks_worth_a_try;
    shares_[thorough_share].tries += tries;
    for (const Fact& fact : graph_[choice->state].situation.facts) {
        shares_[share_by_fact_.at(fact.id)].tries += tries;
    }

    const bool is_choosy = scope_ != Scope::AllPlay;
    if (is_choosy && transition.gain != Gain::Doubtful && transition.to != choice->state)
        pass_over_the_rest(choice->state, transition);
    const bool is_new =
        transition.to && !visits_.contains(*transition.to) && !(is_choosy && transition.is_a_loss);
    const bool is_novel = is_new && visit(*transition.to, choice->state, choice->cost);
    if (!is_novel || scope_ == Scope::Hasty) {
        ++disappointments_[transition.option.kind];
        ++disappointments_[own_kind(transition.option)];
    }
    return is_new ? transition.to : std::nullopt;
}

std::vector<StateId> Search::visited() const {
    const auto ids = std::views::keys(visits_);
    return {ids.begin(), ids.end()};
}

std::vector<StateId> Search::way_back_from(StateId id) const {
    std::vector<StateId> way{id};
    while (visits_.at(way.back()).from != way.back()) {
        way.push_back(visits_.at(way.back()).from);
    }
    return way;
}

}  // namespace ilk
