#pragma once

#include "server/admin/routes/live_rooms.hpp"

namespace ilk {

/// Adds all of a running server's routes under /v1, and the inspector's page.
void add_server_routes(std::vector<Route>& routes, TickThread& tick_thread, LiveRooms& rooms);

}  // namespace ilk
