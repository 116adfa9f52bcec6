#pragma once

#include <interlock/client.hpp>

#include "shared/space/math.hpp"

namespace ilk {

[[nodiscard]] inline Vec3 from_sdk(const interlock::Vec3& vector) {
    return {vector.x, vector.y, vector.z};
}

/// Moves a bot's character, as a game would: straight at its goal, on the level.
class Legs {
public:
    /// The server has put it here, so whatever way it was going is shut.
    void place(const Vec3& feet);
    void go_to(const Vec3& goal) { goal_ = goal; }
    void stop() { goal_.reset(); }

    /// Walks for `seconds`, and tells the client where that leaves it.
    void step(interlock::Client& client, float seconds);

    [[nodiscard]] const Vec3& feet() const { return feet_; }
    /// False once it has arrived, or cannot.
    [[nodiscard]] bool walking() const { return goal_.has_value(); }

private:
    Vec3 feet_{0};
    Vec3 view_{1, 0, 0};
    std::optional<Vec3> goal_;
};

}  // namespace ilk
