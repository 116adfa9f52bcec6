#pragma once

#include "server/room/room_io.hpp"

// A room's doings in words, one line each, for a timeline or a log. `scene` is as that step left it.

namespace ilk {

/// Users' text must not start a line of its own, or steer a terminal.
[[nodiscard]] std::string as_one_line(std::string text);

/// Its name, or else its class and number.
[[nodiscard]] std::string entity_label(const Scene& scene, EntityId id);

[[nodiscard]] std::string describe_event(const Scene& scene, const RoomEvent& event);

/// Empty for an input that its events tell of, or that is routine.
[[nodiscard]] std::string describe_input(const Scene& scene, const RoomInput& input);

}  // namespace ilk
