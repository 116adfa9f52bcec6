#pragma once

#include "server/admin/history/room_view.hpp"
#include "server/admin/http/json.hpp"

namespace ilk {

/// Gives the room that a request is about, or throws HttpError.
using ViewRoom = std::function<std::shared_ptr<const RoomView>(const HttpRequest&)>;

using DescribeRoom = Json (*)(const RoomView&, const HttpRequest&);

void add_looking_route(std::vector<Route>& routes, const ViewRoom& view, const std::string& path,
                       DescribeRoom describe);
/// Adds the API's routes that only look, which a server and a recording share.
void add_room_routes(std::vector<Route>& routes, const ViewRoom& view);

/// Nothing if it was not given. Throws HttpError if it is anything but a whole number.
[[nodiscard]] std::optional<std::int32_t> number_parameter(const HttpRequest& request,
                                                           const std::string& name);

}  // namespace ilk
