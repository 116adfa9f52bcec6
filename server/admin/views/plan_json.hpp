#pragma once

#include "server/admin/history/room_view.hpp"
#include "server/admin/http/json.hpp"

// A room from above, for the inspector's page.

namespace ilk {

/// The world as it is written: all that need not be sent again.
[[nodiscard]] Json level_json(const RoomView& room);

/// What differs from the level now, and what has fired of late.
[[nodiscard]] Json frame_json(const RoomView& room);

/// At most `most` of the players and entities whose label or class has `text` in it. Players come first.
[[nodiscard]] Json search_json(const RoomView& room, const std::string& text, std::size_t most);

}  // namespace ilk
