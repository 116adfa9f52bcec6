#pragma once

#include "server/admin/http/json.hpp"
#include "server/admin/views/outline_json.hpp"
#include "shared/entity/state/scene.hpp"

namespace ilk {

/// A part of the plan, in pixels.
struct GroundArea {
    float west = 0;
    float north = 0;
    float pixel = 1;  ///< The side of one, in the world's units.
    int width = 0;
    int height = 0;
    float floor = 0;  ///< The height of the feet of somebody who stands there.
};

inline constexpr int max_ground_pixels_across = 4096;

/// The level and its prefabs from above, as that somebody meets them. It is a picture and not a list of
/// outlines, so that the page's work does not grow with the level. Pixels go by rows from the north-west, as
/// pairs of a kind and a count: 0 is nothing, 1 floor, 2 furniture and 3 wall.
[[nodiscard]] Json ground_json(const Scene& scene, const GroundArea& area);

/// Of the box around solids that stand at `place`, on the plan's axes. None if there are no solids.
[[nodiscard]] Json corners_json(const PlanAxes& axes, std::span<const Solid> solids, const Transform& place);

}  // namespace ilk
