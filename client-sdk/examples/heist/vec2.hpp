#pragma once

#include <cmath>
#include <interlock/types.hpp>
#include <numbers>

namespace heist {

inline constexpr float full_turn = 2 * std::numbers::pi_v<float>;

/// Metres on the ground, or pixels on the screen.
struct Vec2 {
    float x = 0;
    float y = 0;

    Vec2 operator+(Vec2 other) const { return {x + other.x, y + other.y}; }
    Vec2 operator-(Vec2 other) const { return {x - other.x, y - other.y}; }
    Vec2 operator*(float factor) const { return {x * factor, y * factor}; }

    [[nodiscard]] float dot(Vec2 other) const { return x * other.x + y * other.y; }
    [[nodiscard]] float length() const { return std::hypot(x, y); }
    [[nodiscard]] float angle() const { return std::atan2(y, x); }
    [[nodiscard]] Vec2 unit() const { return length() > 0 ? *this * (1 / length()) : Vec2{}; }
    [[nodiscard]] Vec2 across() const { return {-y, x}; }
};

inline Vec2 heading(float angle) {
    return {std::cos(angle), std::sin(angle)};
}

inline Vec2 flat(const interlock::Vec3& point) {
    return {point.x, point.y};
}

inline interlock::Vec3 raised(Vec2 point, float height) {
    return {point.x, point.y, height};
}

}  // namespace heist
