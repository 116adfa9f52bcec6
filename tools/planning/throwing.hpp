#pragma once

#include "tools/planning/planner.hpp"

namespace ilk {

/// The velocity of a throw from `feet` that meets nothing on its way into `target`. One to a teammate may
/// also land short of her, on ground that she can walk to.
[[nodiscard]] std::optional<Vec3> aim_at(Planner& planner, const Playthrough& play, const Vec3& feet,
                                         const Entity& target);

/// The nearest place behind the player from which there is such a throw: a lob needs room.
[[nodiscard]] std::optional<Itinerary> way_back_to_throw(Planner& planner, const Playthrough& play,
                                                         std::size_t player, const Entity& target);

}  // namespace ilk
