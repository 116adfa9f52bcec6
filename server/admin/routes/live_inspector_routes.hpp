#pragma once

#include "server/admin/routes/live_rooms.hpp"

namespace ilk {

/// Adds the inspector's page and all of its own routes, for a running server.
void add_live_inspector_routes(std::vector<Route>& routes, TickThread& tick_thread, LiveRooms& rooms);

}  // namespace ilk
