#pragma once

#include "server/room/room_state.hpp"

namespace ilk {

/// Puts a new room where the save left off. What the save names and the world lacks is passed over.
void restore(RoomState& room, const Save& save);

/// Ends the uses of a restored room's last run, and sees its players out.
void clear_up_last_run(Turn& turn);

}  // namespace ilk
