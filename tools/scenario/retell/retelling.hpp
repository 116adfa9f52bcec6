#pragma once

#include "server/store/replayer.hpp"
#include "tools/scenario/scenario.hpp"

namespace ilk {

/// Runs a recording to its end, and gives the scenario that does as its players and commands did and expects
/// the same verdicts and final states. Throws Malformed.
[[nodiscard]] Scenario retell(Replayer& replayer);

}  // namespace ilk
