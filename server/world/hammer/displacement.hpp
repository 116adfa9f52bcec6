#pragma once

#include "server/world/hammer/blocks.hpp"
#include "server/world/hammer/polygon.hpp"

namespace ilk::hammer {

/// Thin slabs under the surface that a `dispinfo` block makes of `face`: at most 32, and none above the true
/// surface, so that nobody who stands on it is inside one. Empty if the block does not fit the face.
[[nodiscard]] std::vector<Polyhedron> displaced_slabs(const Block& info, Polygon face, const Point& normal);

}  // namespace ilk::hammer
