#pragma once

#include "tools/planning/influence.hpp"

namespace ilk {

/// The values that the game has given the crew, and that it may try as a use's argument. The newest is last.
using Codes = std::vector<Value>;

/// Those that a player has among her own variables.
void learn_own_codes(Codes& codes, const Entity& player);

/// Adds what the room's last step has shown to clients: a cue's parameter, a variable that has changed, and
/// what is written on something that a player has just used. Nothing comes from a secret entity.
void learn_codes(Codes& codes, const Room& room, const Influence& influence);

}  // namespace ilk
