#pragma once

#include <deque>
#include <list>

#include "tools/planning/gains.hpp"
#include "tools/planning/options.hpp"

namespace ilk {

using StateId = std::uint32_t;
inline constexpr StateId first_state = 0;

struct Transition {
    Option option;
    bool is_tried = false;
    std::optional<StateId> to;  ///< Nothing if the deed came to nothing.
    Gain gain = Gain::Doubtful;
    bool is_a_loss = false;  ///< The way back would be a gain.
    Tick ticks = 0;
};

/// A room that some play has led to.
struct GameState {
    StateId parent = first_state;
    std::vector<Deed> deeds;  ///< From there,
    std::vector<Step> steps;  ///< and what they came to.
    Tick now = 0;
    Situation situation;
    bool is_won = false;
    bool is_over = false;
    bool has_fetched_an_item = false;  ///< By its last deed.
    std::optional<std::vector<Transition>> transitions;
};

/// The states that have been played to, and the deeds between them. It grows as it is asked.
class StateGraph {
public:
    /// It keeps rooms of about `bytes` in all, and plays again to any other that it needs.
    StateGraph(Planner& planner, Playthrough start, std::size_t bytes);

    [[nodiscard]] const GameState& operator[](StateId id) const { return states_[id]; }
    [[nodiscard]] std::size_t size() const { return states_.size(); }
    [[nodiscard]] std::size_t tries() const { return tries_; }

    /// Trying one may add more.
    [[nodiscard]] const std::vector<Transition>& transitions_of(StateId id);
    /// Does the deed, if that has not been done yet.
    [[nodiscard]] Transition follow(StateId from, std::size_t index);
    /// The state that the deeds lead to from the first. Nothing if one of them comes to nothing.
    [[nodiscard]] std::optional<StateId> after(std::span<const Deed> deeds);

    /// From the first state.
    [[nodiscard]] std::vector<Deed> deeds_to(StateId id) const;
    [[nodiscard]] Playthrough playthrough_of(StateId id);

private:
    [[nodiscard]] StateId add(StateId parent, std::vector<Deed> deeds, Playthrough play, Situation situation);
    [[nodiscard]] StateId last_calm_state(StateId id) const;
    [[nodiscard]] bool could_have_prepared(StateId id, std::size_t player) const;
    [[nodiscard]] std::vector<Deed> deeds_for(StateId from, const Deed& deed) const;
    void keep(StateId id, Playthrough play);

    struct KeptRoom {
        StateId state = 0;
        Playthrough play;
        std::size_t bytes = 0;
    };

    Planner& planner_;
    Playthrough start_;
    std::deque<GameState> states_;
    std::unordered_multimap<std::uint64_t, StateId> by_key_;
    std::size_t tries_ = 0;

    std::list<KeptRoom> kept_;  ///< The last used first.
    std::unordered_map<StateId, std::list<KeptRoom>::iterator> kept_by_state_;
    std::size_t spare_bytes_;
    std::size_t kept_bytes_ = 0;
};

/// Does the deeds in turn, and after each waits for what it has set off, if waiting loses nothing. False if
/// one of them takes no time, as nothing could be done.
bool play_out(Planner& planner, Playthrough& play, std::span<const Deed> deeds);

/// The same, but it goes on past a few that come to nothing, and opens any door that is now in the way. It
/// adds those that it did to `done`.
void play_what_can_be(Planner& planner, Playthrough& play, std::span<const Deed> deeds,
                      std::vector<Deed>& done);

}  // namespace ilk
