#pragma once

#include "tools/solve/puzzle.hpp"

namespace ilk {

/// Has real clients take the steps that `play` has logged. If they are never corrected, and meet the goal as
/// it did or else end as it did, this gives the scenario, with expectations that say so.
[[nodiscard]] std::optional<Scenario> proof_of(const Puzzle& puzzle, const Playthrough& play);

}  // namespace ilk
