#pragma once

#include <vector>

#include "server/world/world.hpp"

namespace ilk {

/// The game may supply any tag, variable or input, so one that the world lacks is no fault. One that is a
/// single slip from a name that the world has most likely is.
[[nodiscard]] std::vector<Warning> likely_slips(const World& world);

/// Connections that spawn a template that there is not.
[[nodiscard]] std::vector<Warning> missing_templates(const World& world);

}  // namespace ilk
