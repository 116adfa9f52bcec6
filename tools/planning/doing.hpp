#pragma once

#include "tools/planning/planner.hpp"

namespace ilk {

/// Plays the deed out, and logs it with each door that it opens on the way. False if it could not be done to
/// the end, and the room is then as the attempt has left it.
bool perform(Planner& planner, Playthrough& play, const Deed& deed);

}  // namespace ilk
