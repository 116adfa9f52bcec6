#include "server/admin/views/ground.hpp"

#include <algorithm>
#include <cmath>

#include "server/admin/views/room_json.hpp"
#include "shared/entity/state/prefab.hpp"

namespace ilk {
namespace {

/// Of two in one pixel, the later shows.
enum class Ground : std::uint8_t { Nothing, Floor, Furniture, Wall };

// In metres above the floor.
constexpr float highest_step = 0.3F;
constexpr float highest_furniture = 1.5F;
constexpr float eye_level = 1.6F;
constexpr float headroom = 2;

template <class Visit>
void for_each_solid(const Scene& scene, Visit visit) {
    for (const Solid& solid : scene.level->solids()) {
        visit(solid, Transform{});
    }
    for (const EntityId id : scene.entities.of_class(prefab_class().name)) {
        const Entity& prefab = *scene.entities.find(id);
        for (const Solid& solid : solids_of(scene, prefab)) {
            visit(solid, world_transform(scene, prefab, scene.now));
        }
    }
}

Box on_plan(const PlanAxes& axes, const Solid& solid, const Transform& place) {
    const Box bounds = solid.hull.bounds.transformed(place);
    return Box::between(axes.turn(bounds.min), axes.turn(bounds.max));
}

/// Its points count x and y in pixels, and z in metres above the floor.
class GroundPicture {
public:
    GroundPicture(const Settings& settings, const GroundArea& area)
        : axes_(settings),
          area_(area),
          metre_(settings.metre),
          frame_{{0, 0, std::numeric_limits<float>::lowest()}, {area.width, area.height, headroom}},
          pixels_(static_cast<std::size_t>(area.width) * static_cast<std::size_t>(area.height)) {}

    void draw(const Solid& solid, const Transform& place) {
        const Box planned = on_plan(axes_, solid, place);
        const Box bounds = Box::between(in_picture(planned.min), in_picture(planned.max));
        if (!bounds.touches(frame_)) return;
        is_opaque_ = solid.stops_sight;
        if (!solid.triangles) return draw_hull(solid.hull.transformed(place), bounds.max.z);

        const PlacedMesh placed = solid.triangles->transformed(place);
        for_each_triangle(placed, in_world(planned), [this](const Triangle& corners) {
            Triangle drawn;
            std::ranges::transform(corners, drawn.begin(),
                                   [this](const Vec3& corner) { return in_picture(axes_.turn(corner)); });
            draw_triangle(drawn);
        });
    }

    [[nodiscard]] Json runs() const {
        Json runs = Json::array();
        for (auto first = pixels_.begin(); first != pixels_.end();) {
            const auto last =
                std::find_if(first, pixels_.end(), [&](Ground other) { return other != *first; });
            runs.push_back(static_cast<int>(*first));
            runs.push_back(last - first);
            first = last;
        }
        return runs;
    }

private:
    [[nodiscard]] Vec3 in_picture(const Vec3& planned) const {
        return {(planned.x - area_.west) / area_.pixel, (area_.north - planned.y) / area_.pixel,
                (planned.z - area_.floor) / metre_};
    }

    /// The space that the picture shows, down to the bottom of `planned`.
    [[nodiscard]] Box in_world(const Box& planned) const {
        const Vec3 least{area_.west, area_.north - frame_.max.y * area_.pixel, planned.min.z};
        const Vec3 most{area_.west + frame_.max.x * area_.pixel, area_.north,
                        area_.floor + headroom * metre_};
        return Box::between(axes_.turn_back(least), axes_.turn_back(most));
    }

    [[nodiscard]] Ground ground_at(float height) const {
        if (height > headroom) return Ground::Nothing;
        if (height <= highest_step) return Ground::Floor;
        return height < highest_furniture || !is_opaque_ ? Ground::Furniture : Ground::Wall;
    }

    void plot(const Vec3& point) {
        const bool is_inside =
            point.x >= 0 && point.y >= 0 && point.x < frame_.max.x && point.y < frame_.max.y;
        if (!is_inside) return;
        Ground& pixel = pixels_[static_cast<std::size_t>(point.y) * static_cast<std::size_t>(area_.width) +
                                static_cast<std::size_t>(point.x)];
        pixel = std::max(pixel, ground_at(point.z));
    }

    void draw_line(const Vec3& from, const Vec3& to) {
        const int along = std::abs(to.x - from.x) > std::abs(to.y - from.y) ? 0 : 1;
        const auto [least, most] = std::minmax(from[along], to[along]);
        plot(from);
        const auto [first, last] = centres_between(least, most, along);
        for (int centre = first; centre < last; ++centre) {
            plot(glm::mix(from, to, (middle_of(centre) - from[along]) / (to[along] - from[along])));
        }
    }

    [[nodiscard]] static float middle_of(int pixel) { return static_cast<float>(pixel) + 0.5F; }

    /// The columns or rows whose middles lie from `least` up to `most`, as first and one past the last.
    [[nodiscard]] std::pair<int, int> centres_between(float least, float most, int axis) const {
        const auto next_from = [&](float place) {
            return static_cast<int>(std::ceil(std::clamp(place, 0.0F, frame_.max[axis]) - 0.5F));
        };
        return {next_from(least), next_from(most)};
    }

    /// Draws the line along which the outline passes through `level` on that axis.
    void draw_cut(std::span<const Vec3> outline, int axis, float level) {
        std::optional<Vec3> first;
        for (std::size_t index = 0; index < outline.size(); ++index) {
            const Vec3& from = outline[index];
            const Vec3& to = outline[(index + 1) % outline.size()];
            if ((from[axis] <= level) == (to[axis] <= level)) continue;
            const Vec3 met = glm::mix(from, to, (level - from[axis]) / (to[axis] - from[axis]));
            if (first) return draw_line(*first, met);
            first = met;
        }
    }

    /// With its edges, or what is thinner than a pixel would not show.
    void draw_convex(std::span<const Vec3> outline) {
        for (std::size_t index = 0; index < outline.size(); ++index) {
            draw_line(outline[index], outline[(index + 1) % outline.size()]);
        }
        const auto [top, bottom] =
            std::ranges::minmax(outline, {}, [](const Vec3& corner) { return corner.y; });
        const auto [first, last] = centres_between(top.y, bottom.y, 1);
        for (int row = first; row < last; ++row) {
            draw_cut(outline, 1, middle_of(row));
        }
    }

    /// A wall has no area from above, and its edges may all be above or below the eye.
    void draw_triangle(const Triangle& corners) {
        draw_convex(corners);
        draw_cut(corners, 2, eye_level);
    }

    void draw_hull(const Hull& hull, float top) {
        std::vector<Vec3> outline = section_of(axes_, hull);
        for (Vec3& corner : outline) {
            corner = in_picture(corner);
            corner.z = std::min(top, eye_level);
        }
        if (!outline.empty()) draw_convex(outline);
    }

    PlanAxes axes_;
    GroundArea area_;
    float metre_;
    Box frame_;
    std::vector<Ground> pixels_;
    bool is_opaque_ = true;
};

}  // namespace

Json ground_json(const Scene& scene, const GroundArea& area) {
    GroundPicture picture{scene.settings(), area};
    for_each_solid(scene, [&](const Solid& solid, const Transform& place) { picture.draw(solid, place); });
    return picture.runs();
}

Json corners_json(const PlanAxes& axes, std::span<const Solid> solids, const Transform& place) {
    if (solids.empty()) return Json::array();
    Box bounds = on_plan(axes, solids.front(), place);
    for (const Solid& solid : solids) {
        bounds = bounds.joined(on_plan(axes, solid, place));
    }
    return Json::array({point_json(bounds.min), point_json(bounds.max)});
}

}  // namespace ilk
