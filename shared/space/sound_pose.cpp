#include "shared/space/sound_pose.hpp"

#include <algorithm>
#include <cmath>

namespace ilk {

bool is_sane(const Pose& pose) {
    const Vec3 size = glm::abs(pose.feet);
    return is_finite(pose.feet) && is_finite(pose.view) && std::isfinite(pose.eye_height) &&
           std::max({size.x, size.y, size.z}) <= max_coordinate;
}

Pose tidied(Pose pose, const Settings& settings) {
    constexpr float lowest_eye = 0.1F;
    constexpr float highest_eye = 1.25F;
    pose.view = unit_or(pose.view, Pose{}.view);
    if (pose.eye_height <= 0) pose.eye_height = settings.eye_height;
    pose.eye_height =
        std::clamp(pose.eye_height, settings.eye_height * lowest_eye, settings.eye_height * highest_eye);
    return pose;
}

}  // namespace ilk
