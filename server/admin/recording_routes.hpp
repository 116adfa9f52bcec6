#pragma once

#include "server/admin/http.hpp"
#include "server/admin/playback.hpp"

namespace ilk {

/// The inspector's page and the routes that only look. Each takes `?tick=`, and otherwise shows the end.
[[nodiscard]] std::vector<Route> recording_routes(Playback& playback);

}  // namespace ilk
