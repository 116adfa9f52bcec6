#pragma once

#include "server/admin/json.hpp"
#include "server/admin/room_view.hpp"

// A room from above, for the inspector's page.

namespace ilk {

/// The world as it is written: all that need not be sent again.
[[nodiscard]] Json level_json(const RoomView& room);

/// What differs from the level now, with the recent past and, unless it is `None`, all about `selected`.
[[nodiscard]] Json frame_json(const RoomView& room, EntityId selected);

}  // namespace ilk
