#pragma once

#include <SDL.h>
#include <SDL_ttf.h>

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "vec2.hpp"

namespace heist {

struct Colour {
    std::uint32_t rgb = 0;
    float opacity = 1;

    [[nodiscard]] Colour faded(float share) const { return {rgb, opacity * share}; }
};

namespace colours {
inline constexpr Colour night{0x090d16};
inline constexpr Colour panel{0x10172a};
inline constexpr Colour rule{0x26324d};
inline constexpr Colour text{0xe9eef9};
inline constexpr Colour muted{0x8693b0};
inline constexpr Colour gold{0xffc24b};
inline constexpr Colour green{0x4ade9b};
inline constexpr Colour red{0xff5d6c};
inline constexpr Colour cyan{0x4cc9f0};
}  // namespace colours

enum class Align { Left, Centre, Right };

/// A window, with smooth-edged shapes and text. It knows nothing of Interlock.
class Canvas {
public:
    /// Throws std::runtime_error.
    Canvas(const char* title, int width, int height);

    [[nodiscard]] Vec2 size() const;
    void clear(Colour colour);
    void present();

    /// It must be convex.
    void polygon(const std::vector<Vec2>& corners, Colour colour);
    void rectangle(Vec2 corner, Vec2 size, Colour colour, float radius = 0);
    void line(Vec2 from, Vec2 to, float width, Colour colour);
    void disc(Vec2 centre, float radius, Colour colour);
    /// Clockwise from the top, for `share` of a turn.
    void ring(Vec2 centre, float radius, float width, Colour colour, float share = 1);
    /// Light that fades out `reach` from its source, and stops at `rim`.
    void light(Vec2 source, const std::vector<Vec2>& rim, float reach, Colour colour);
    void glow(Vec2 centre, float radius, Colour colour);

    /// `at.y` is the middle of the line.
    void text(Vec2 at, const std::string& words, int points, Colour colour, Align align = Align::Left);
    [[nodiscard]] float width_of(const std::string& words, int points);

private:
    template <class Thing>
    using Owned = std::unique_ptr<Thing, void (*)(Thing*)>;
    struct Label {
        Owned<SDL_Texture> texture;
        Vec2 size;
    };

    const Label& label(const std::string& words, int points);
    void band(const std::vector<Vec2>& inner, Colour inside, const std::vector<Vec2>& outer, Colour outside);
    void fill(const std::vector<SDL_Vertex>& triangles);

    Owned<SDL_Window> window_;
    Owned<SDL_Renderer> renderer_;
    std::map<int, Owned<TTF_Font>> fonts_;
    std::map<std::pair<std::string, int>, Label> labels_;
};

}  // namespace heist
