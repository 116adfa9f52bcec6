#include "canvas.hpp"

#include <algorithm>
#include <stdexcept>

namespace heist {
namespace {

constexpr std::size_t most_labels = 1000;

template <class Thing>
Thing* made(Thing* thing) {
    if (!thing) throw std::runtime_error{SDL_GetError()};
    return thing;
}

SDL_Color to_sdl(Colour colour) {
    return {static_cast<Uint8>(colour.rgb >> 16U), static_cast<Uint8>(colour.rgb >> 8U),
            static_cast<Uint8>(colour.rgb), static_cast<Uint8>(255 * std::clamp(colour.opacity, 0.0F, 1.0F))};
}

SDL_Vertex vertex(Vec2 at, Colour colour) {
    return {{at.x, at.y}, to_sdl(colour), {}};
}

std::vector<Vec2> arc(Vec2 centre, float radius, float start, float share, int steps = 48) {
    std::vector<Vec2> points;
    for (int step = 0; step <= steps; ++step) {
        const float turns = start + share * static_cast<float>(step) / static_cast<float>(steps);
        points.push_back(centre + heading(turns * full_turn) * radius);
    }
    return points;
}

/// The closed outline of a convex polygon, moved outwards by `pixels`.
std::vector<Vec2> grown(const std::vector<Vec2>& corners, float pixels) {
    const std::size_t count = corners.size();
    float area = 0;
    for (std::size_t index = 0; index < count; ++index) {
        area += corners[index].across().dot(corners[(index + 1) % count]);
    }
    std::vector<Vec2> outline;
    for (std::size_t index = 0; index <= count; ++index) {
        const Vec2 corner = corners[index % count];
        const Vec2 before = (corner - corners[(index + count - 1) % count]).unit().across();
        const Vec2 after = (corners[(index + 1) % count] - corner).unit().across();
        const Vec2 mitre = (before + after) * (1 / std::max(1 + before.dot(after), 0.5F));
        outline.push_back(corner + mitre * (area > 0 ? -pixels : pixels));
    }
    return outline;
}

}  // namespace

Canvas::Canvas(const char* title, int width, int height)
    : window_(made(SDL_CreateWindow(title, SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, width, height,
                                    SDL_WINDOW_RESIZABLE)),
              SDL_DestroyWindow),
      renderer_(made(SDL_CreateRenderer(window_.get(), -1, SDL_RENDERER_PRESENTVSYNC)), SDL_DestroyRenderer) {
    SDL_SetRenderDrawBlendMode(renderer_.get(), SDL_BLENDMODE_BLEND);
}

Vec2 Canvas::size() const {
    int width = 0;
    int height = 0;
    SDL_GetWindowSize(window_.get(), &width, &height);
    return {static_cast<float>(width), static_cast<float>(height)};
}

void Canvas::clear(Colour colour) {
    const SDL_Color parts = to_sdl(colour);
    SDL_SetRenderDrawColor(renderer_.get(), parts.r, parts.g, parts.b, parts.a);
    SDL_RenderClear(renderer_.get());
}

void Canvas::present() {
    SDL_RenderPresent(renderer_.get());
    if (labels_.size() > most_labels) labels_.clear();
}

void Canvas::fill(const std::vector<SDL_Vertex>& triangles) {
    SDL_RenderGeometry(renderer_.get(), nullptr, triangles.data(), static_cast<int>(triangles.size()),
                       nullptr, 0);
}

void Canvas::band(const std::vector<Vec2>& inner, Colour inside, const std::vector<Vec2>& outer,
                  Colour outside) {
    std::vector<SDL_Vertex> triangles;
    for (std::size_t index = 1; index < inner.size(); ++index) {
        const SDL_Vertex first = vertex(inner[index - 1], inside);
        const SDL_Vertex opposite = vertex(outer[index], outside);
        triangles.insert(triangles.end(), {first, vertex(inner[index], inside), opposite});
        triangles.insert(triangles.end(), {first, vertex(outer[index - 1], outside), opposite});
    }
    fill(triangles);
}

/// An edge looks smooth because it fades out over one pixel.
void Canvas::polygon(const std::vector<Vec2>& corners, Colour colour) {
    const std::vector<Vec2> inner = grown(corners, -0.5F);
    band(std::vector(inner.size(), inner.front()), colour, inner, colour);
    band(inner, colour, grown(corners, 0.5F), colour.faded(0));
}

void Canvas::rectangle(Vec2 corner, Vec2 size, Colour colour, float radius) {
    const Vec2 near = corner + Vec2{radius, radius};
    const Vec2 far = corner + size - Vec2{radius, radius};
    std::vector<Vec2> corners;
    float turn = 0;
    for (const Vec2 centre : {far, Vec2{near.x, far.y}, near, Vec2{far.x, near.y}}) {
        const std::vector<Vec2> bend = radius > 0 ? arc(centre, radius, turn, 0.25F, 6) : std::vector{centre};
        corners.insert(corners.end(), bend.begin(), bend.end());
        turn += 0.25F;
    }
    polygon(corners, colour);
}

void Canvas::line(Vec2 from, Vec2 to, float width, Colour colour) {
    const Vec2 side = (to - from).unit().across() * (width / 2);
    polygon({from + side, to + side, to - side, from - side}, colour);
}

void Canvas::disc(Vec2 centre, float radius, Colour colour) {
    std::vector<Vec2> corners = arc(centre, radius, 0, 1, 32);
    corners.pop_back();
    polygon(corners, colour);
}

void Canvas::ring(Vec2 centre, float radius, float width, Colour colour, float share) {
    const auto edge = [&](float offset) { return arc(centre, radius + offset, -0.25F, share); };
    const float half = (width - 1) / 2;
    band(edge(-half - 1), colour.faded(0), edge(-half), colour);
    band(edge(-half), colour, edge(half), colour);
    band(edge(half), colour, edge(half + 1), colour.faded(0));
}

void Canvas::light(Vec2 source, const std::vector<Vec2>& rim, float reach, Colour colour) {
    const auto lit = [&](Vec2 at) { return vertex(at, colour.faded(1 - (at - source).length() / reach)); };
    std::vector<SDL_Vertex> triangles;
    for (std::size_t index = 1; index < rim.size(); ++index) {
        triangles.insert(triangles.end(), {lit(source), lit(rim[index - 1]), lit(rim[index])});
    }
    fill(triangles);
}

void Canvas::glow(Vec2 centre, float radius, Colour colour) {
    light(centre, arc(centre, radius, 0, 1, 24), radius, colour);
}

const Canvas::Label& Canvas::label(const std::string& words, int points) {
    if (const auto known = labels_.find({words, points}); known != labels_.end()) return known->second;
    if (!fonts_.contains(points)) {
        fonts_.emplace(points, Owned<TTF_Font>{made(TTF_OpenFont(HEIST_FONT, points)), TTF_CloseFont});
        TTF_SetFontHinting(fonts_.at(points).get(), TTF_HINTING_LIGHT_SUBPIXEL);
    }
    // Text with no width gives no surface, and so no texture, which draws nothing.
    const Owned<SDL_Surface> drawn{
        TTF_RenderUTF8_Blended(fonts_.at(points).get(), words.c_str(), to_sdl({0xffffff})), SDL_FreeSurface};
    Label fresh{{SDL_CreateTextureFromSurface(renderer_.get(), drawn.get()), SDL_DestroyTexture}, {}};
    if (drawn) fresh.size = {static_cast<float>(drawn->w), static_cast<float>(drawn->h)};
    return labels_.emplace(std::pair{words, points}, std::move(fresh)).first->second;
}

float Canvas::width_of(const std::string& words, int points) {
    return label(words, points).size.x;
}

void Canvas::text(Vec2 at, const std::string& words, int points, Colour colour, Align align) {
    const auto& [texture, size] = label(words, points);
    if (align != Align::Left) at.x -= align == Align::Right ? size.x : size.x / 2;
    const SDL_FRect place{std::round(at.x), std::round(at.y - size.y / 2), size.x, size.y};
    const SDL_Color parts = to_sdl(colour);
    SDL_SetTextureColorMod(texture.get(), parts.r, parts.g, parts.b);
    SDL_SetTextureAlphaMod(texture.get(), parts.a);
    SDL_RenderCopyF(renderer_.get(), texture.get(), nullptr, &place);
}

}  // namespace heist
