#pragma once

#include <optional>

#include "tools/bench/workload.hpp"

namespace ilk {

struct BenchOptions {
    int players = 256;
    double seconds = 8;
    int room_size = 16;
    std::optional<int> entities;  ///< By default four for each player of a room.
    float view_range = 0;
    bool no_pose_relay = false;
    bool record = false;
    bool save = false;
    bool json = false;
};

/// Gives 1 if the server did not serve the full load.
[[nodiscard]] int run_bench(const BenchOptions& options);

}  // namespace ilk
