#pragma once

#include "server/admin/history/room_view.hpp"
#include "server/admin/http/json.hpp"

// What the inspector's timeline shows.

namespace ilk {

struct TimelineFilter {
    std::string player;  ///< If empty, anybody.
    bool refusals_only = false;
    std::string selected;  ///< The key of a use that is wanted whatever the rest says.
};

/// Tells a use from every other of its room.
[[nodiscard]] std::string key_of(const EndedUse& use);

/// The running uses and then the latest that have ended, newest first; how many more there are; and the
/// selected one, or null if it has not begun by now.
[[nodiscard]] Json timeline_json(const RoomView& room, const TimelineFilter& filter);

}  // namespace ilk
