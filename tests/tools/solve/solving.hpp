#pragma once

#include <doctest/doctest.h>

#include "tests/tools/solve/puzzles.hpp"
#include "tools/scenario/play.hpp"
#include "tools/solve/report.hpp"
#include "tools/solve/solver.hpp"

namespace ilk::test {

/// A puzzle with its answer, and what `interlock solve` would print.
struct Solved {
    Puzzle puzzle;
    SolveAnswer answer;
    std::string report;

    [[nodiscard]] bool says(std::string_view text) const { return report.find(text) != std::string::npos; }
};

struct SolveWith {
    std::vector<std::string> goal{"prize=on"};
    int players = 1;
    bool dead_ends = false;
    std::size_t most_tries = 200'000;
};

/// The scenario as it is written, read back and played with the simulator's referee watching.
inline void check_scenario_passes(const Solved& solved) {
    std::map<std::string, std::string> files = solved.puzzle.world->source.files;
    const std::string text =
        "include = ['" + solved.puzzle.world->source.main + "']\n" + scenario_text(*solved.answer.scenario);
    INFO(text);
    Scenario scenario = read_scenario_text(text, std::move(files));
    scenario.invariants = true;
    CHECK_FALSE(scenario.expectations.empty());
    CHECK(std::ranges::none_of(scenario.steps, &Step::is_by_server));
    for (const std::string& complaint : play(scenario).complaints) {
        FAIL_CHECK(complaint);
    }
}

inline Solved solve_world(World world, const SolveWith& with = {}) {
    Solved solved{{.world = std::make_shared<const World>(std::move(world)),
                   .players = static_cast<std::size_t>(with.players),
                   .seeks_dead_ends = with.dead_ends}};
    for (const std::string& part : with.goal) {
        solved.puzzle.goal.push_back(read_goal_part(*solved.puzzle.world->scene, part));
    }
    solved.answer =
        solve(solved.puzzle, [&](const SolveProgress& progress) { return progress.tries < with.most_tries; });
    std::ostringstream report;
    print_answer(report, solved.puzzle, solved.answer, "its limit of tries");
    solved.report = report.str();
    INFO(solved.report);
    if (solved.answer.scenario) check_scenario_passes(solved);
    return solved;
}

inline Solved solve_plan(const PuzzlePlan& plan, bool dead_ends = false,
                         std::size_t most_tries = SolveWith{}.most_tries) {
    return solve_world(load_world_source({"puzzle.toml", PuzzleFiles{plan}.files()}),
                       {.players = plan.players, .dead_ends = dead_ends, .most_tries = most_tries});
}

inline void check_answer_to(const PuzzlePlan& plan) {
    INFO("seed ", plan.seed, ", ", plan.players, " players\n", PuzzleFiles{plan}.files().at("puzzle.toml"));
    const Solved solved = solve_plan(plan);
    INFO(solved.report);
    CHECK(solved.answer.kind == (plan.broken ? SolveAnswer::Kind::NoWay : SolveAnswer::Kind::Won));
    if (plan.broken) CHECK(solved.answer.is_complete());
}

}  // namespace ilk::test
