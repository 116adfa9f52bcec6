#pragma once

#include "server/session/hub_state.hpp"

// Rooms opening, stepping and closing.

namespace ilk {

/// Does nothing if the room is open, or its save is still being read.
void try_to_open(HubState& hub, HostedRoom& room);

/// One tick of the room. False if it is then over, and must be forgotten.
[[nodiscard]] bool run_room(HubState& hub, HostedRoom& room);

}  // namespace ilk
