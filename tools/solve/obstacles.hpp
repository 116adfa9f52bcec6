#pragma once

#include "server/world/world.hpp"
#include "tools/planning/planner.hpp"

namespace ilk {

/// What a search from `start` never reached or did, and why: lines that begin "file:line: ", with what is
/// nearest to the goal first.
[[nodiscard]] std::vector<std::string> obstacles_in(const World& world, const Goal& goal, Planner& planner,
                                                    const Playthrough& start);

}  // namespace ilk
