#pragma once

#include "tools/planning/situation.hpp"

namespace ilk {

/// Finds one player's ways to where deeds are done. It lasts until the terrain is next arranged.
class Router {
public:
    /// It takes no account of the entities `left_out`.
    Router(Planner& planner, const Playthrough& play, std::size_t player,
           const std::set<EntityId>& left_out = {});

    /// One with no waypoints if she can do it from where she is.
    [[nodiscard]] std::optional<Itinerary> route_for(const Deed& deed) const;

private:
    [[nodiscard]] std::optional<Itinerary> route_to_use(const Entity& target, const Deed& deed) const;
    [[nodiscard]] std::optional<Itinerary> route_to_touch(const Entity& target) const;

    const Playthrough& play_;
    std::size_t player_;
    NavMesh* mesh_ = nullptr;  ///< Null while she has a seat.
};

/// A use of it, if it has sides, or else a touch.
[[nodiscard]] Deed visit_to(const Scene& scene, const Entity& entity);

/// Whether she could use it from where she is now, with a little to spare.
[[nodiscard]] bool has_in_reach(const Playthrough& play, std::size_t player, const Entity& target);

/// Uses and touches that she is allowed now, and that may move `door`.
[[nodiscard]] std::vector<Deed> ways_to_move(const Planner& planner, const Playthrough& play,
                                             std::size_t player, const Entity& door);

/// Whether one of the countdowns may move `door`.
[[nodiscard]] bool is_stirring(const Planner& planner, std::span<const Countdown> countdowns,
                               const Entity& door);

/// The solid entities that stand upright, and that wiring or a use could move or remove.
[[nodiscard]] std::set<EntityId> doors_of(const Planner& planner, const Scene& scene);
/// For each thing that players use or touch, the doors on the first player's way to it.
[[nodiscard]] EntityLinks doors_before_things(Planner& planner, const Playthrough& play);
/// The doors that she could get to move now, or that may move by themselves.
[[nodiscard]] std::set<EntityId> hopeful_doors(Planner& planner, const Playthrough& play, std::size_t player);

}  // namespace ilk
