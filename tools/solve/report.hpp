#pragma once

#include <iosfwd>

#include "tools/solve/puzzle.hpp"

namespace ilk {

/// `limit` is what stopped the search, if anything did: "its limit of 60 s".
void print_answer(std::ostream& out, const Puzzle& puzzle, const SolveAnswer& answer,
                  const std::string& limit);

/// The answer's scenario, under its plan as a comment. `world` is the path to write.
[[nodiscard]] std::string scenario_file_of(const Puzzle& puzzle, const SolveAnswer& answer,
                                           const std::string& world);

}  // namespace ilk
