#pragma once

#include "tools/simulate/trial.hpp"

namespace ilk {

using StillFails = std::function<bool(const Scenario&)>;

/// Drops steps, players, faults, entities and keys for as long as the trial still fails without them.
[[nodiscard]] Trial shrink(Trial trial, const StillFails& still_fails);

}  // namespace ilk
