#pragma once

#include <algorithm>
#include <ctime>
#include <limits>

namespace ilk::test {

/// The least processor time that `work` takes in several runs, which other programs disturb the least.
template <class Work>
double best_seconds(Work work, int runs = 5) {
    double best = std::numeric_limits<double>::infinity();
    for (int run = 0; run < runs; ++run) {
        const std::clock_t start = std::clock();
        work();
        best = std::min(best, static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC);
    }
    return best;
}

}  // namespace ilk::test
