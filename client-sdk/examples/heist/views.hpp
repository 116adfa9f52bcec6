// What is drawn: the map, the prompts over it, and the panel beside it.
#pragma once

#include "canvas.hpp"
#include "game.hpp"

namespace heist {

inline constexpr float panel_width = 300;

/// Looks down from a little to the south, so that heights show.
struct Camera {
    static constexpr float pixels_a_metre = 32;
    static constexpr float tilt = 0.24F;

    Vec2 target;
    Vec2 middle;  ///< Where on the screen `target` is.

    [[nodiscard]] Vec2 project(Vec2 point, float height) const {
        const Vec2 offset = point - target;
        return middle + Vec2{offset.x, -offset.y - height * tilt} * pixels_a_metre;
    }
    [[nodiscard]] Vec2 project(const interlock::Vec3& point) const { return project(flat(point), point.z); }
    /// Where a thing is drawn: a player at chest height, and anything else at its centre.
    [[nodiscard]] Vec2 project(const Thing& thing) const {
        return project(flat(thing.at), thing.at.z + (thing.has_body ? 1.0F : 0.0F));
    }
};

/// This player is gold, and the others take colours in turn.
[[nodiscard]] Colour colour_of(const Game& game, const Thing& player);

void draw_map(Canvas& canvas, const Camera& camera, const Game& game);
void draw_figures(Canvas& canvas, const Camera& camera, const Game& game);
void draw_prompts(Canvas& canvas, const Camera& camera, const Game& game);
void draw_panel(Canvas& canvas, const Game& game);

/// Gives its width.
float draw_key(Canvas& canvas, Vec2 left, const std::string& name, Colour colour);
/// The latency under the mouse, if it is on the slider.
[[nodiscard]] std::optional<int> slider_value(const Canvas& canvas, Vec2 mouse);

}  // namespace heist
