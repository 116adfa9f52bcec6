#include "tools/bots/legs.hpp"

namespace ilk {

void Legs::place(const Vec3& feet) {
    feet_ = feet;
    goal_.reset();
}

void Legs::step(interlock::Client& client, float seconds) {
    constexpr float metres_a_second = 4;
    const interlock::ClientInfo info = client.info();
    if (goal_) {
        const Vec3 way = level_part(*goal_ - feet_, from_sdk(info.up));
        const float stride = std::min(metres_a_second * info.metre, 0.8F * info.top_speed) * seconds;
        view_ = unit_or(way, view_);
        if (glm::length(way) > stride) {
            feet_ += view_ * stride;
        } else {
            place(feet_ + way);
        }
    }
    client.set_pose({{feet_.x, feet_.y, feet_.z}, {view_.x, view_.y, view_.z}});
}

}  // namespace ilk
