#pragma once

#include <optional>
#include <span>
#include <vector>

#include "shared/space/hull.hpp"

// Brushes are cut in doubles: a face starts larger than the world, and must end exact to a fraction of a
// unit.

namespace ilk::hammer {

using Point = glm::dvec3;
/// Clockwise, seen from outside.
using Polygon = std::vector<Point>;

struct Cut {
    Point normal{0};
    double distance = 0;
};

/// Faces the side from which the points run clockwise. Nothing if they are in line.
[[nodiscard]] std::optional<Cut> cut_through(const Point& first, const Point& second, const Point& third);

/// The face that each cut leaves on the convex shape that they all enclose; empty if it leaves none.
[[nodiscard]] std::vector<Polygon> faces_of(std::span<const Cut> cuts);

/// A convex shape, from which a hull can be made in any space.
struct Polyhedron {
    std::vector<Cut> cuts;
    std::vector<Point> corners;

    [[nodiscard]] Box bounds(const Transform& place = {}) const;
    [[nodiscard]] Hull hull(const Transform& place) const;
};

}  // namespace ilk::hammer
