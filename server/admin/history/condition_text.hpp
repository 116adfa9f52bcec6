#pragma once

#include "shared/entity/state/side.hpp"

namespace ilk {

/// "the player to have at least 1 keycard"
[[nodiscard]] std::string condition_text(const Condition& condition);

}  // namespace ilk
