#include <iostream>

#include "tests/benchmarks/timing.hpp"
#include "tests/tools/solve/solving.hpp"

namespace ilk::test {
namespace {

/// The baseline is playing the answer with real clients, as `interlock test` does.
void report_on(const std::string& name, const std::function<Solved()>& solve_it) {
    Solved solved;
    const double solving = best_seconds([&] { solved = solve_it(); }, 1);
    REQUIRE(solved.answer.scenario);
    const double playing = best_seconds([&] { std::ignore = play(*solved.answer.scenario); });
    std::cout << name << ": " << solving << " s, " << solved.answer.progress.tries << " tries, "
              << solved.answer.plan.size() << " deeds; " << solving / playing
              << " times as long as playing the answer\n";
}

PuzzlePlan fifty_locks(std::uint64_t seed) {
    Random random{seed};
    PuzzlePlan plan{.seed = seed};
    while (plan.locks.size() < 50) {
        plan.locks.push_back(std::array{Lock::Key, Lock::Price, Lock::Lever, Lock::Hold}[random.below(4)]);
    }
    return plan;
}

}  // namespace

TEST_CASE("solving the heist, and a level with fifty locks") {
    const auto heist = [](const std::string& goal, int players) {
        report_on(goal + " for " + std::to_string(players), [&] {
            return solve_world(load_world(INTERLOCK_SOURCE_DIR "/server/worlds/heist.toml"),
                               {{goal}, players});
        });
    };
    heist("van.getaways>=1", 1);
    heist("van.getaways>=1", 4);
    heist("vault_door=open", 4);
    for (std::uint64_t seed = 1; seed <= 3; ++seed) {
        report_on("50 locks, seed " + std::to_string(seed), [&] { return solve_plan(fifty_locks(seed)); });
    }
}

TEST_CASE("solving a thousand generated puzzles") {
    int won = 0;
    int proved_lost = 0;
    int cut_short = 0;
    for (std::uint64_t seed = 1; seed <= 1000; ++seed) {
        const PuzzlePlan plan = random_puzzle(seed);
        INFO("seed ", seed);
        const SolveAnswer answer = solve_plan(plan, false, 20'000).answer;
        CHECK(answer.kind == (plan.broken ? SolveAnswer::Kind::NoWay : SolveAnswer::Kind::Won));
        ++(answer.scenario ? won : answer.is_complete() ? proved_lost : cut_short);
    }
    std::cout << won << " won, " << proved_lost << " proved lost, " << cut_short
              << " with no way and no proof\n";
}

}  // namespace ilk::test
