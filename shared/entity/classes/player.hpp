#pragma once

#include "shared/entity/entity.hpp"

namespace ilk {

/// False for a player between the inputs ForbidUse and AllowUse: one who is downed, say.
[[nodiscard]] bool can_use(const Entity& user);

}  // namespace ilk
