#pragma once

#include "tools/bots/bots.hpp"
#include "tools/scenario/play.hpp"

namespace ilk {

struct LiveResult : PlayResult {
    std::size_t checked = 0;  ///< Of the expectations. The rest are about the server's own trace.
};

/// Takes the steps of the scenario's players on a real server, in real time, from when all are in. Throws if
/// the scenario needs more than clients can do, or if one does not get in.
[[nodiscard]] LiveResult play_live(const Scenario& scenario, const BotsOptions& options);

/// `interlock bots --scenario`: 0 if every expectation that was checked holds.
int run_live_scenario(const BotsOptions& options);

}  // namespace ilk
