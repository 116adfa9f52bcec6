#include "server/admin/views/outline_json.hpp"

#include "server/admin/views/room_json.hpp"

namespace ilk {
namespace {

std::vector<Vec3> clipped(const std::vector<Vec3>& outline, const Plane& plane) {
    constexpr float on_the_plane = 0.001F;
    std::vector<Vec3> kept;
    for (std::size_t index = 0; index < outline.size(); ++index) {
        const Vec3& from = outline[index];
        const Vec3& to = outline[(index + 1) % outline.size()];
        const float from_beyond = glm::dot(plane.normal, from) - plane.distance - on_the_plane;
        const float to_beyond = glm::dot(plane.normal, to) - plane.distance - on_the_plane;
        if (from_beyond <= 0) kept.push_back(from);
        if ((from_beyond <= 0) != (to_beyond <= 0)) {
            kept.push_back(glm::mix(from, to, from_beyond / (from_beyond - to_beyond)));
        }
    }
    return kept;
}

}  // namespace

std::vector<Vec3> section_of(const PlanAxes& axes, const Hull& hull) {
    const Box box = Box::between(axes.turn(hull.bounds.min), axes.turn(hull.bounds.max));
    const float height = box.centre().z;
    std::vector<Vec3> outline{{box.min.x, box.min.y, height},
                              {box.max.x, box.min.y, height},
                              {box.max.x, box.max.y, height},
                              {box.min.x, box.max.y, height}};
    for (const Plane& plane : hull.planes) {
        outline = clipped(outline, {axes.turn(plane.normal), plane.distance});
    }
    return outline;
}

Json section_json(const PlanAxes& axes, const Hull& hull) {
    const Box box = Box::between(axes.turn(hull.bounds.min), axes.turn(hull.bounds.max));
    Json corners = Json::array();
    for (const Vec3& corner : section_of(axes, hull)) {
        corners.push_back(Json::array({number_json(corner.x), number_json(corner.y)}));
    }
    return {
        {"outline", std::move(corners)}, {"low", number_json(box.min.z)}, {"high", number_json(box.max.z)}};
}

}  // namespace ilk
