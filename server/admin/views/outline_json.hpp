#pragma once

#include "server/admin/http/json.hpp"
#include "shared/space/level.hpp"

namespace ilk {

/// Turns the world so that up is z.
struct PlanAxes {
    explicit PlanAxes(const Settings& settings)
        : up(settings.up), east(unit_or(level_part({1, 0, 0}, up), {0, 1, 0})), north(glm::cross(up, east)) {}

    [[nodiscard]] Vec3 turn(const Vec3& vector) const {
        return {glm::dot(vector, east), glm::dot(vector, north), glm::dot(vector, up)};
    }

    [[nodiscard]] Vec3 turn_back(const Vec3& planned) const {
        return east * planned.x + north * planned.y + up * planned.z;
    }

    Vec3 up;
    Vec3 east;
    Vec3 north;
};

/// The corners of the hull's section at half its height, on the plan's axes.
[[nodiscard]] std::vector<Vec3> section_of(const PlanAxes& axes, const Hull& hull);
/// That, and how high it reaches.
[[nodiscard]] Json section_json(const PlanAxes& axes, const Hull& hull);

}  // namespace ilk
