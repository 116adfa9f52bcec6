#include "tools/solve/solver.hpp"

#include <algorithm>

#include "tools/planning/routing.hpp"
#include "tools/planning/search.hpp"
#include "tools/planning/walking.hpp"
#include "tools/solve/doubts.hpp"
#include "tools/solve/obstacles.hpp"
#include "tools/solve/proof.hpp"
#include "tools/solve/scouts.hpp"
#include "tools/solve/shortening.hpp"

namespace ilk {
namespace {

/// For a state's first hearing. One that needs more waits until all others have had theirs.
constexpr std::size_t tries_for_one_state = 2000;
constexpr std::size_t any_number_of_tries = std::numeric_limits<std::size_t>::max();

/// Small levels need no scouts, and those who have long had no news get few turns.
bool is_a_scouts_turn(std::size_t turn, std::size_t turns_since_news) {
    constexpr std::size_t first_turn = 500;
    constexpr std::size_t patience = 4000;
    constexpr std::size_t round = 16;
    return turn >= first_turn && (turn % round == 0) == (turns_since_news > patience);
}

/// The wiring's first moves are over, and the clients know of them.
Playthrough opening_of(const Puzzle& puzzle, const Influence& influence) {
    constexpr float opening_seconds = 0.3F;
    Playthrough play{puzzle.world->scene, puzzle.seed, puzzle.players, influence, puzzle.goal};
    play.wait(opening_seconds);
    return play;
}

class Solver {
public:
    Solver(const Puzzle& puzzle, const MayGoOn& may_go_on)
        : puzzle_{puzzle},
          may_go_on_{may_go_on},
          influence_{*puzzle.world->scene, puzzle.goal},
          start_{opening_of(puzzle, influence_)},
          terrain_{start_.feet_of(0), [this](const Entity& trigger) { return influence_.matters(trigger); }},
          planner_{ready_planner()},
          graph_{planner_, start_, puzzle.bytes_for_rooms} {}

    SolveAnswer run() {
        if (!find_way()) {
            answer_.obstacles = obstacles_in(*puzzle_.world, puzzle_.goal, planner_, start_);
            if (!start_.is_over()) doubt_stunts(planner_, start_.scene());
        } else if (puzzle_.seeks_dead_ends) {
            find_dead_end();
            const bool has_found_one = answer_.kind == SolveAnswer::Kind::DeadEnd;
            (has_found_one ? doubt_stunts : doubt_throwing_away)(planner_, start_.scene());
        }
        answer_.doubts = planner_.doubts;
        answer_.progress = {stage_, graph_.size(), graph_.tries()};
        return std::move(answer_);
    }

private:
    enum class Fate : std::uint8_t { Wins, Loses, Unknown };

    Planner ready_planner() {
        constexpr float idle_seconds = 30;
        constexpr float finest_cell_metres = 0.15F;
        Planner planner{*puzzle_.world->scene, influence_, terrain_};
        planner.scripts_read_the_clock = is_in_a_script(*puzzle_.world, ".time");
        terrain_.arrange(start_.scene());
        if (terrain_.mesh().tiles().cell_metres() > finest_cell_metres)
            planner.doubt("the level is so large that narrow ways may have been missed");
        for (std::size_t player = 0; player < puzzle_.players; ++player) {
            find_footing(planner, start_, player);
            if (terrain_.zone_at(start_.feet_of(player)) == 0)
                planner.doubt("there is no room to walk at the spawn point " +
                              point_text(start_.feet_of(player)));
        }
        influence_ = Influence{*puzzle_.world->scene, puzzle_.goal, doors_before_things(planner, start_)};
        doubt_what_is_the_games(*puzzle_.world, planner);
        find_ambient(planner, start_, idle_seconds);
        return planner;
    }

    bool may_go_on() {
        answer_.hit_a_limit = answer_.hit_a_limit || !may_go_on_({stage_, graph_.size(), graph_.tries()});
        return !answer_.hit_a_limit;
    }

    /// False if real clients do not come to the same end.
    bool answer_with(SolveAnswer::Kind kind, std::span<const Deed> deeds) {
        Playthrough play = start_;
        play_out(planner_, play, deeds);
        if (play.goal().is_met() != (kind == SolveAnswer::Kind::Won)) return false;
        std::optional<Scenario> scenario = proof_of(puzzle_, play);
        if (!scenario) return false;
        answer_.kind = kind;
        answer_.plan = play.log.deeds;
        answer_.scenario = std::move(scenario);
        return true;
    }

    bool answer_with_way_to(StateId won) {
        stage_ = "shortening the way";
        const std::vector<Deed> deeds = graph_.deeds_to(won);
        const auto wins = [](const Playthrough& play, std::span<const Deed>) { return play.goal().is_met(); };
        const bool is_proved = answer_with(SolveAnswer::Kind::Won, shortened(planner_, start_, deeds, wins,
                                                                             [&] { return may_go_on(); })) ||
                               answer_with(SolveAnswer::Kind::Won, deeds);
        if (!is_proved) planner_.doubt("a way was found that is too tight for real clients to follow");
        return is_proved;
    }

    bool find_way() {
        Search search{graph_, disappointments_, first_state, Search::Scope::BestPlay};
        if (graph_[first_state].is_won) return answer_with_way_to(first_state);
        Scouts scouts{graph_};
        for (std::size_t turn = 0; !search.is_exhausted(); ++turn) {
            stage_ = "looking for a way";
            if (!may_go_on()) break;
            const bool is_for_scouts = scouts.are_out() && is_a_scouts_turn(turn, scouts.turns_since_news());
            const std::optional<StateId> state = is_for_scouts ? scouts.step() : search.step();
            if (state) scouts.consider(*state);
            if (!state || !graph_[*state].is_won || !answer_with_way_to(*state)) continue;
            if (!is_for_scouts) settle(search.way_back_from(*state), Fate::Wins);
            return true;
        }
        return false;
    }

    void settle(std::span<const StateId> states, Fate fate) {
        for (const StateId state : states) {
            fates_[state] = fate;
        }
    }

    [[nodiscard]] Fate known_fate(StateId state) const {
        if (graph_[state].is_won) return Fate::Wins;
        const auto found = fates_.find(state);
        return found == fates_.end() ? Fate::Unknown : found->second;
    }

    Fate fate_of(StateId start, std::size_t most_tries) {
        if (known_fate(start) != Fate::Unknown) return known_fate(start);
        Search search{graph_, disappointments_, start, Search::Scope::BestPlay};
        for (std::size_t tries = 0; !search.is_exhausted(); ++tries) {
            if (tries == most_tries || !may_go_on()) return Fate::Unknown;
            const std::optional<StateId> state = search.step();
            if (state && known_fate(*state) == Fate::Loses) search.close(*state);
            if (!state || known_fate(*state) != Fate::Wins) continue;
            settle(search.way_back_from(*state), Fate::Wins);
            return Fate::Wins;
        }
        settle(search.visited(), Fate::Loses);
        return Fate::Loses;
    }

    /// What is still under way will come to rest, and is judged then.
    [[nodiscard]] bool can_be_a_dead_end(StateId state) const {
        return !graph_[state].is_over && graph_[state].situation.is_calm;
    }

    bool answer_with_dead_end(StateId lost) {
        stage_ = "shortening the dead end";
        const auto to_the_end = [&](std::span<const Deed> deeds) {
            std::vector<Deed> all{deeds.begin(), deeds.end()};
            const std::optional<StateId> state = graph_.after(all);
            if (state && !graph_[*state].situation.is_calm) all.push_back({.kind = Deed::Kind::Rest});
            return all;
        };
        const auto loses = [&](const Playthrough& /*play*/, std::span<const Deed> deeds) {
            const std::optional<StateId> state = graph_.after(to_the_end(deeds));
            return state && !graph_[*state].is_over && fate_of(*state, tries_for_one_state) == Fate::Loses;
        };
        const std::vector<Deed> deeds = graph_.deeds_to(lost);
        const std::vector<Deed> fewest =
            to_the_end(shortened(planner_, start_, deeds, loses, [&] { return may_go_on(); }));
        const bool is_proved = answer_with(SolveAnswer::Kind::DeadEnd, fewest);
        if (!is_proved && !answer_with(SolveAnswer::Kind::DeadEnd, deeds)) {
            planner_.doubt("a dead end was found that real clients did not come to");
            return false;
        }
        // The limit, if any, came after the proof.
        answer_.hit_a_limit = false;
        answer_.obstacles = obstacles_after(is_proved ? fewest : deeds);
        return true;
    }

    /// A search of its own, so that nothing counts that was possible only before.
    std::vector<std::string> obstacles_after(std::span<const Deed> deeds) {
        Playthrough play = start_;
        play_out(planner_, play, deeds);
        planner_.findings.clear();
        StateGraph graph{planner_, play, puzzle_.bytes_for_rooms};
        Search search{graph, disappointments_, first_state, Search::Scope::BestPlay};
        for (std::size_t tries = 0; tries < tries_for_one_state && !search.is_exhausted(); ++tries) {
            std::ignore = search.step();
        }
        return obstacles_in(*puzzle_.world, puzzle_.goal, planner_, play);
    }

    void find_dead_end() {
        Disappointments of_all_play;
        Search search{graph_, of_all_play, first_state, Search::Scope::AllPlay};
        std::vector<StateId> undecided;
        const auto is_the_answer = [&](StateId state, std::size_t most_tries) {
            stage_ = "looking for dead ends";
            const Fate fate = fate_of(state, most_tries);
            if (fate == Fate::Unknown) undecided.push_back(state);
            return fate == Fate::Loses && answer_with_dead_end(state);
        };
        stage_ = "looking for dead ends";
        while (!search.is_exhausted() && may_go_on()) {
            const std::optional<StateId> state = search.step();
            if (state && can_be_a_dead_end(*state) && is_the_answer(*state, tries_for_one_state)) return;
        }
        for (const StateId state : std::exchange(undecided, {})) {
            if (!may_go_on() || is_the_answer(state, any_number_of_tries)) return;
        }
    }

    const Puzzle& puzzle_;
    const MayGoOn& may_go_on_;
    Influence influence_;
    Playthrough start_;
    Terrain terrain_;
    Planner planner_;
    StateGraph graph_;

    Disappointments disappointments_;
    std::unordered_map<StateId, Fate> fates_;
    std::string_view stage_;
    SolveAnswer answer_;
};

}  // namespace

SolveAnswer solve(const Puzzle& puzzle, const MayGoOn& may_go_on) {
    return Solver{puzzle, may_go_on}.run();
}

}  // namespace ilk
