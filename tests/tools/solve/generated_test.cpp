#include "tests/tools/solve/solving.hpp"

namespace ilk::test {
namespace {

TEST_CASE("generated puzzles are won if they were built whole, and proved lost if a lock was broken") {
    for (std::uint64_t seed = 1; seed <= 60; ++seed) {
        check_answer_to(random_puzzle(seed));
    }
}

TEST_CASE("each kind of lock is passed when whole, and stops the player when broken") {
    for (std::size_t kind = 0; kind < static_cast<std::size_t>(Lock::Count); ++kind) {
        PuzzlePlan plan{.seed = kind, .locks = {static_cast<Lock>(kind)}};
        check_answer_to(plan);
        plan.broken = 0;
        check_answer_to(plan);
        check_answer_to({.seed = kind, .players = 2, .locks = plan.locks});
    }
}

TEST_CASE("a dead end is found in each puzzle that was given a trap, and in no other") {
    for (std::uint64_t seed = 1; seed <= 16; ++seed) {
        const auto trap = static_cast<Trap>(seed % static_cast<std::size_t>(Trap::Count));
        const Solved solved =
            solve_plan({.seed = seed, .locks = {Lock::Key, Lock::Lever, Lock::Hold}, .trap = trap}, true);
        INFO("seed ", seed, "\n", solved.report);
        CHECK(solved.answer.kind ==
              (trap == Trap::None ? SolveAnswer::Kind::Won : SolveAnswer::Kind::DeadEnd));
        CHECK(solved.answer.is_complete());
        if (trap != Trap::None) CHECK(solved.answer.plan.size() <= 3);
    }
}

TEST_CASE("a level that is long enough for scouts to set out is won") {
    PuzzlePlan plan;
    for (int round = 0; round < 3; ++round) {
        plan.locks.insert(plan.locks.end(), {Lock::Chest, Lock::Script, Lock::Plate, Lock::Code});
    }
    const Solved solved = solve_plan(plan, false, 8000);
    INFO(solved.report);
    CHECK(solved.answer.kind == SolveAnswer::Kind::Won);
    CHECK(solved.answer.progress.tries > 500);
}

TEST_CASE("twenty keys are not tried in every order before a level is called lost") {
    const Solved solved = solve_plan({.locks = std::vector(20, Lock::Key), .broken = 19});
    CHECK(solved.answer.is_complete());
    CHECK(solved.answer.progress.tries < 200);
}

}  // namespace
}  // namespace ilk::test
