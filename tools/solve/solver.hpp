#pragma once

#include "tools/solve/puzzle.hpp"

namespace ilk {

/// Equal puzzles, stopped at the same try, get equal answers.
[[nodiscard]] SolveAnswer solve(const Puzzle& puzzle, const MayGoOn& may_go_on);

}  // namespace ilk
