#pragma once

#include "shared/entity/state/scene.hpp"

namespace ilk {

/// The highest step or hop that a bot takes, in metres.
inline constexpr float climb_metres = 0.7F;
/// Less than a standing player: a level's designer expects some crouching.
inline constexpr float headroom_metres = 1.2F;

struct Floor {
    Vec3 feet{0};
    const Entity* entity = nullptr;  ///< Null on a solid of the level itself.
};

/// Where somebody at `feet` would come to stand: up a step, or any way down.
[[nodiscard]] std::optional<Floor> floor_under(const Scene& scene, const Vec3& feet, double tick);

/// The entity itself if it can move, or else the nearest parent that can. Null if none does.
[[nodiscard]] const Entity* mover_of(const Scene& scene, const Entity& entity);

}  // namespace ilk
