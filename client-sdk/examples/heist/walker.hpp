#pragma once

#include "level.hpp"

namespace heist {

/// The game's own character controller. Interlock does not move the player: it checks the poses that it gets.
struct Walker {
    /// `way` has a length of 1 at most.
    void walk(const Level& level, Vec2 way, float seconds);
    /// From above there is no looking up or down, so the eye goes to what is usable and most nearly ahead.
    [[nodiscard]] interlock::Pose pose(const Level& level, const interlock::ClientInfo& info) const;

    Vec2 at;
    float height = 0;  ///< Of the feet.
    Vec2 facing{0, 1};
    interlock::Entity ground = interlock::Entity::None;

private:
    void step(const Level& level, Vec2 way, float seconds);
};

inline constexpr float walking_speed = 4.5F;

}  // namespace heist
