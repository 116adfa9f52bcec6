#pragma once

#include "server/admin/routes/room_routes.hpp"

namespace ilk {

/// Adds the inspector's page, and those of its own routes that a server and a recording share.
void add_inspector_routes(std::vector<Route>& routes, const ViewRoom& view);

}  // namespace ilk
