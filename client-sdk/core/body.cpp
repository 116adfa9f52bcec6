#include "client-sdk/core/body.hpp"

#include "shared/space/sound_pose.hpp"

namespace ilk {

void Body::move(Pose pose, const Scene& shown, double tick) {
    const Entity* ground = shown.entities.find_live(pose.ground);
    if (ground && ground->has_shape()) {
        pose.feet = world_transform(shown, *ground, tick).undo(pose.feet);
    } else {
        pose.ground = EntityId::None;
    }
    pose_ = pose;
}

void Body::put(const Pose& pose, std::uint32_t epoch) {
    pose_ = pose;
    epoch_ = epoch;
}

void Body::step_off_ground(const Scene& shown, double tick) {
    if (!pose_) return;
    pose_->feet = world_feet(shown, *pose_, tick);
    pose_->ground = EntityId::None;
}

std::optional<PoseReport> Body::report() {
    if (!pose_) return std::nullopt;
    return PoseReport{*pose_, ++sequence_, epoch_};
}

std::optional<Pose> Body::pose(const Settings& settings) const {
    if (!pose_ || !is_sane(*pose_)) return std::nullopt;
    return tidied(*pose_, settings);
}

}  // namespace ilk
