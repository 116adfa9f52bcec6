#include "server/world/hammer/displacement.hpp"

#include <algorithm>
#include <array>

#include "server/world/limits.hpp"
#include "shared/base/value.hpp"

namespace ilk::hammer {
namespace {

struct Surface {
    std::size_t cells = 0;  ///< Along each edge.
    std::vector<Point> points;

    [[nodiscard]] const Point& at(std::size_t row, std::size_t column) const {
        return points[row * (cells + 1) + column];
    }
};

/// Padded with zeros to `count`.
std::vector<double> row_of(const Block& info, std::string_view name, std::size_t row, std::size_t count) {
    const Block* rows = info.inner(name);
    std::vector<double> numbers = numbers_in(rows ? rows->text("row" + std::to_string(row)) : "");
    numbers.resize(count);
    return numbers;
}

Surface read_surface(const Block& info, const Polygon& corners, const Point& normal) {
    const auto power = static_cast<unsigned>(std::clamp(truncated(leading_number(info.text("power"))), 2, 4));
    Surface surface{.cells = std::size_t{1} << power};
    const std::size_t width = surface.cells + 1;
    const Point lift = normal * static_cast<double>(leading_number(info.text("elevation")));
    const auto share = [&](std::size_t step) {
        return static_cast<double>(step) / static_cast<double>(surface.cells);
    };
    const auto triple = [](const std::vector<double>& row, std::size_t index) {
        return Point{row[3 * index], row[3 * index + 1], row[3 * index + 2]};
    };

    for (std::size_t row = 0; row < width; ++row) {
        const std::vector<double> directions = row_of(info, "normals", row, 3 * width);
        const std::vector<double> distances = row_of(info, "distances", row, width);
        const std::vector<double> offsets = row_of(info, "offsets", row, 3 * width);
        const Point first = glm::mix(corners[0], corners[1], share(row));
        const Point last = glm::mix(corners[3], corners[2], share(row));
        for (std::size_t column = 0; column < width; ++column) {
            surface.points.push_back(glm::mix(first, last, share(column)) + lift + triple(offsets, column) +
                                     triple(directions, column) * distances[column]);
        }
    }
    return surface;
}

/// A slab that starts behind `corners`, as far as it must for none of `covered` to be in it.
std::optional<Polyhedron> slab_under(const Polygon& corners, std::span<const Point> covered) {
    constexpr double thickness = 8;
    const std::optional<Cut> top = cut_through(corners[0], corners[1], corners[2]);
    if (!top) return std::nullopt;
    double sink = 0;
    for (const Point& point : covered) {
        sink = std::max(sink, top->distance - glm::dot(top->normal, point));
    }

    Polyhedron slab{
        .cuts = {{top->normal, top->distance - sink}, {-top->normal, sink + thickness - top->distance}}};
    Point before = corners.back();
    for (const Point& corner : corners) {
        const std::optional<Cut> edge = cut_through(corner, before, before - top->normal);
        if (edge) slab.cuts.push_back(*edge);
        slab.corners.push_back(corner - top->normal * sink);
        slab.corners.push_back(corner - top->normal * (sink + thickness));
        before = corner;
    }
    return slab;
}

void add_cell(std::vector<Polyhedron>& slabs, const Surface& surface, std::size_t row, std::size_t column,
              std::size_t stride) {
    const Point& near = surface.at(row, column);
    const Point& far = surface.at(row + stride, column + stride);
    std::array<std::vector<Point>, 2> covered;
    for (std::size_t down = 0; down <= stride; ++down) {
        for (std::size_t across = 0; across <= stride; ++across) {
            if (down >= across) covered[0].push_back(surface.at(row + down, column + across));
            if (down <= across) covered[1].push_back(surface.at(row + down, column + across));
        }
    }
    for (auto slab : {slab_under({near, surface.at(row + stride, column), far}, covered[0]),
                      slab_under({near, far, surface.at(row, column + stride)}, covered[1])}) {
        if (slab) slabs.push_back(std::move(*slab));
    }
}

}  // namespace

std::vector<Polyhedron> displaced_slabs(const Block& info, Polygon face, const Point& normal) {
    const std::vector<double> start = numbers_in(info.text("startposition"));
    if (face.size() != 4 || start.size() != 3) return {};
    const auto from_start = [&](const Point& corner) {
        return glm::distance(corner, Point{start[0], start[1], start[2]});
    };
    std::ranges::rotate(face, std::ranges::min_element(face, {}, from_start));

    const Surface surface = read_surface(info, face, normal);
    const auto is_inside = [](const Point& point) { return glm::length(point) < world_radius; };
    if (!std::ranges::all_of(surface.points, is_inside)) return {};

    const auto is_level = [&](const Point& point) {
        return std::abs(glm::dot(point - surface.points[0], normal)) < 1;
    };
    const std::size_t stride =
        std::ranges::all_of(surface.points, is_level) ? surface.cells : surface.cells / 4;
    std::vector<Polyhedron> slabs;
    for (std::size_t row = 0; row < surface.cells; row += stride) {
        for (std::size_t column = 0; column < surface.cells; column += stride) {
            add_cell(slabs, surface, row, column, stride);
        }
    }
    return slabs;
}

}  // namespace ilk::hammer
