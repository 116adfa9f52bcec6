#include "server/world/hammer/polygon.hpp"

#include <algorithm>
#include <cmath>

#include "server/world/limits.hpp"

namespace ilk::hammer {
namespace {

Polygon vast_square_on(const Cut& cut) {
    constexpr double reach = 4.0 * world_radius;
    const Point other = std::abs(cut.normal.z) < 0.9 ? Point{0, 0, 1} : Point{1, 0, 0};
    const Point right = glm::normalize(glm::cross(other, cut.normal)) * reach;
    const Point up = glm::cross(cut.normal, right);
    const Point centre = cut.normal * cut.distance;
    return {centre - right + up, centre + right + up, centre + right - up, centre - right - up};
}

/// Leaves in `kept` the part of `polygon` that is behind `cut`.
void clip_behind(const Polygon& polygon, const Cut& cut, Polygon& kept) {
    constexpr double on_plane = 0.01;
    kept.clear();
    Point before = polygon.back();
    double height_before = glm::dot(cut.normal, before) - cut.distance;
    for (const Point& point : polygon) {
        const double height = glm::dot(cut.normal, point) - cut.distance;
        if (std::min(height, height_before) < -on_plane && std::max(height, height_before) > on_plane) {
            kept.push_back(before + (point - before) * (height_before / (height_before - height)));
        }
        if (height <= on_plane) kept.push_back(point);
        before = point;
        height_before = height;
    }
}

}  // namespace

std::optional<Cut> cut_through(const Point& first, const Point& second, const Point& third) {
    const Point across = glm::cross(first - second, third - second);
    const double length = glm::length(across);
    if (!std::isfinite(length) || length < 1e-9) return std::nullopt;
    const Point normal = across / length;
    return Cut{normal, glm::dot(normal, first)};
}

std::vector<Polygon> faces_of(std::span<const Cut> cuts) {
    std::vector<Polygon> faces;
    Polygon kept;
    for (const Cut& own : cuts) {
        Polygon& face = faces.emplace_back(vast_square_on(own));
        for (const Cut& other : cuts) {
            if (&other == &own || face.size() < 3) continue;
            clip_behind(face, other, kept);
            face.swap(kept);
        }
        if (face.size() < 3) face.clear();
    }
    return faces;
}

Box Polyhedron::bounds(const Transform& place) const {
    // Cutting leaves errors far below this, and without them a brush on the grid is exactly on it.
    constexpr double grid = 1024;
    Box box{Vec3{HUGE_VALF}, Vec3{-HUGE_VALF}};
    for (const Point& corner : corners) {
        const Vec3 placed = place.apply(Vec3{glm::round(corner * grid) / grid});
        box = box.joined({placed, placed});
    }
    return box;
}

Hull Polyhedron::hull(const Transform& place) const {
    Hull made{.bounds = bounds(place)};
    for (const Cut& cut : cuts) {
        const Vec3 normal = place.rotation * Vec3{cut.normal};
        const Vec3 lean = glm::abs(normal);
        // The bounds already stand for any plane along the axes.
        if (lean.x + lean.y + lean.z - std::max({lean.x, lean.y, lean.z}) < 1e-6F) continue;
        made.planes.push_back({normal, static_cast<float>(cut.distance) + glm::dot(normal, place.at)});
    }
    return made;
}

}  // namespace ilk::hammer
