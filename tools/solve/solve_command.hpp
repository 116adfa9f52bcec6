#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace ilk {

struct SolveOptions {
    std::string world;
    std::vector<std::string> goal;
    int players = 1;
    bool dead_ends = false;
    std::string out;
    double seconds = 60;
    int memory_mb = 2048;
    std::uint64_t seed = 1;
    bool quiet = false;
};

/// `interlock solve`: 0 for a way and no dead end, and otherwise 1. Throws for a bad file or goal.
int run_solve(const SolveOptions& options);

}  // namespace ilk
