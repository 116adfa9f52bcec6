#pragma once

#include "tools/scenario/trace.hpp"

namespace ilk {

[[nodiscard]] std::int64_t count_matches(const Expectation& expected, std::span<const TraceLine> trace);

/// Nothing if the expectation holds. Otherwise what was wanted and found, with the nearest lines of the
/// trace.
[[nodiscard]] std::optional<std::string> complaint_of(const Expectation& expected,
                                                      std::span<const TraceLine> trace);

}  // namespace ilk
