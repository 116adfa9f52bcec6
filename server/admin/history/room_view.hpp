#pragma once

#include "server/admin/history/journal.hpp"
#include "server/session/hub.hpp"

namespace ilk {

/// A room at one tick, copied so that another thread can take its time over it. The copy holds only the
/// entities that the room has changed.
struct RoomView {
    std::shared_ptr<const World> world;  ///< `scene` lies over it.
    Scene scene;
    /// Differs wherever ids may mean other things: with each room that opens, each world and each process.
    std::string serial;
    bool is_open = false;
    std::map<EntityId, Player> players;
    Journal journal;
    std::vector<SessionInfo> sessions;
    std::span<const SharedUse> earlier_refusals;  ///< In a recording, all up to now. Oldest first.
};

}  // namespace ilk
