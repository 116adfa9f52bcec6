#pragma once

#include "server/world/world.hpp"

namespace ilk {

/// The circles of connections in which each sets off the next with no delay and no end.
[[nodiscard]] std::vector<Warning> zero_delay_loops(const World& world);

}  // namespace ilk
