#pragma once

#include "server/admin/history/room_view.hpp"
#include "server/admin/http/json.hpp"

// A room as the admin API gives it. openapi.yaml has the shapes.

namespace ilk {

/// With no more digits than the float has.
[[nodiscard]] Json number_json(float number);
[[nodiscard]] Json point_json(const Vec3& point);
[[nodiscard]] Json value_json(const Value& value);

[[nodiscard]] Json entity_json(const RoomView& room, const Entity& entity);
[[nodiscard]] Json connection_json(const Connection& connection);
[[nodiscard]] Json players_json(const RoomView& room);
[[nodiscard]] Json running_use_json(const RoomView& room, const UseCourse& course);
[[nodiscard]] Json verdict_json(const RoomView& room, const EndedUse& use);
[[nodiscard]] Json running_uses_json(const RoomView& room);
/// Newest first.
[[nodiscard]] Json verdicts_json(const RoomView& room);

}  // namespace ilk
