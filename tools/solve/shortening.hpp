#pragma once

#include "tools/planning/planner.hpp"

namespace ilk {

/// Whether the deeds, which have led to that room, still show what they are meant to.
using StillServes = std::function<bool(const Playthrough&, std::span<const Deed>)>;

/// Leaves out each deed, and each few in a row, that the rest can do without.
[[nodiscard]] std::vector<Deed> shortened(Planner& planner, const Playthrough& start, std::vector<Deed> deeds,
                                          const StillServes& still_serves,
                                          const std::function<bool()>& may_go_on);

}  // namespace ilk
