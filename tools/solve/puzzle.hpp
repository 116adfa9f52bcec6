#pragma once

#include "tools/planning/playthrough.hpp"
#include "tools/scenario/scenario.hpp"

namespace ilk {

struct Puzzle {
    std::shared_ptr<const World> world;
    Goal goal;
    std::size_t players = 1;
    bool seeks_dead_ends = false;
    std::uint64_t seed = 1;
    std::size_t bytes_for_rooms = std::size_t{128} << 20U;
};

struct SolveProgress {
    std::string_view stage;
    std::size_t states = 0;
    std::size_t tries = 0;
};

/// Asked before each deed that is tried. False is a limit.
using MayGoOn = std::function<bool(const SolveProgress&)>;

struct SolveAnswer {
    enum class Kind : std::uint8_t { Won, NoWay, DeadEnd };

    Kind kind = Kind::NoWay;
    /// Of the last search: for a way, or else for dead ends.
    bool hit_a_limit = false;
    std::set<std::string> doubts;  ///< What it cannot try.
    SolveProgress progress;

    std::vector<DoneDeed> plan;        ///< To the goal, or into the dead end.
    std::optional<Scenario> scenario;  ///< The same, as real clients have played it.
    std::vector<std::string> obstacles;

    [[nodiscard]] bool is_complete() const { return !hit_a_limit && doubts.empty(); }
};

}  // namespace ilk
