#pragma once

#include "tools/scenario/trace.hpp"

namespace ilk {

struct PlayResult {
    std::vector<TraceLine> trace;
    std::vector<std::string> complaints;  ///< Of expectations that failed, and of invariants that broke.
};

/// Runs a scenario to its end, and judges it. `listener` may watch the hub too.
[[nodiscard]] PlayResult play(const Scenario& scenario, HubListener* listener = nullptr);

}  // namespace ilk
