#pragma once

#include "tools/planning/planner.hpp"

namespace ilk {

/// The longest that a player waits for one door, lift or condition.
inline constexpr float patience_seconds = 30;

/// Where she will stand once her lift has stopped.
[[nodiscard]] Vec3 resting_feet(const Playthrough& play, std::size_t player);

/// Walks a route at her top speed, by a scenario's steps. She waits for what moves, and gives each door a
/// moment to spare, as her client sees it a little late. False if she does not get to the end.
bool walk(Planner& planner, Playthrough& play, std::size_t player, const Itinerary& route);

/// Has her fall if the floor is gone, and ride what she stands on.
void find_footing(Planner& planner, Playthrough& play, std::size_t player);

/// The solid entities that the route runs into once all is at rest, in order.
[[nodiscard]] std::vector<EntityId> in_the_way_of(const Planner& planner, const Scene& scene,
                                                  const Vec3& from, const Itinerary& route);

/// To the centimetre, so that a scenario is fit to read.
[[nodiscard]] Vec3 rounded(const Vec3& vector);
[[nodiscard]] std::string point_text(const Vec3& point);

}  // namespace ilk
