#pragma once

#include "shared/base/ids.hpp"
#include "shared/base/math.hpp"

namespace ilk {

/// How an entity slides and swings. Its position runs from 0, as authored, to 1, and is a function of time,
/// so a moving door costs nothing per tick, on the wire or off it. Vectors are in the entity's own space.
struct Motion {
    Vec3 travel{0};   ///< The slide at position 1.
    float swing = 0;  ///< The degrees about `axis`, through `pivot`, at position 1.
    Vec3 axis{0, 0, 1};
    Vec3 pivot{0};

    float from = 0;
    float to = 0;
    Tick start = 0;
    Tick duration = 0;

    [[nodiscard]] bool can_move() const { return swing != 0 || travel != Vec3{0}; }
    [[nodiscard]] bool moving_at(double tick) const { return from != to && tick - start < duration; }
    [[nodiscard]] float position_at(double tick) const;
    [[nodiscard]] Transform offset(float position) const;
    /// What a speed is measured against: the length of its slide, or else the degrees of its swing.
    [[nodiscard]] float extent() const;

    /// Holds `box` at every position from 0 to 1, and at those of the current move.
    [[nodiscard]] Box envelope(const Box& box) const;

    bool operator==(const Motion&) const = default;
};

}  // namespace ilk
