#include "tools/bench/report.hpp"

#include <doctest/doctest.h>

#include <cmath>

namespace ilk {
namespace {

/// Sixteen players for ten seconds, with 300 ticks: half within 1 ms, and the rest within 2.
BenchRun full_run() {
    return {.players = 16,
            .before = {.ticks_within = {{0.001, 50}, {0.002, 50}, {INFINITY, 60}}},
            .after = {.ticks_within = {{0.001, 200}, {0.002, 350}, {INFINITY, 360}}},
            .tally = {.committed = 160, .snapshots = 4800},
            .seconds = 10};
}

}  // namespace

TEST_CASE("a bench run says in which way it fell short of the full load") {
    BenchRun run = full_run();
    std::string expected;
    SUBCASE("in none") {}
    SUBCASE("ticks") {
        run.seconds = 11;
        expected = "the server fell short of 30 ticks a second";
    }
    SUBCASE("refusals") {
        run.tally.refused = 1;
        expected = "the server refused uses or poses";
    }
    SUBCASE("uses") {
        run.tally.committed = 150;
        expected = "fewer than one use a second was committed for each player";
    }
    SUBCASE("updates") {
        run.tally.snapshots = 4500;
        expected = "players got fewer than 30 updates a second";
    }
    CHECK(shortfall_of(run) == expected);
}

TEST_CASE("tick percentiles count only the ticks of the measured time") {
    const BenchRun run = full_run();
    CHECK(tick_seconds(run.before, run.after, 0.5) == doctest::Approx(0.001));
    CHECK(tick_seconds(run.before, run.after, 0.75) == doctest::Approx(0.0015));
}

}  // namespace ilk
