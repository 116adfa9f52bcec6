// The floor, the light on it, and all that is solid.
#include <algorithm>
#include <array>
#include <set>

#include "views.hpp"

namespace heist {
namespace {

/// The game's own art. The server knows walls, and nothing of rooms.
struct Room {
    const char* name;
    Vec2 low;
    Vec2 high;
    Colour floor;
    float height = 0;
};
constexpr std::array rooms{
    Room{"", {0, -7}, {30, 0}, {0x11151f}},
    Room{"L O B B Y", {0, 0}, {20, 4.6F}, {0x1d2b4a}},
    Room{"T E L L E R S", {0, 4.6F}, {20, 8}, {0x1d2b4a}},
    Room{"C O R R I D O R", {0, 8}, {30, 13}, {0x172036}},
    Room{"O F F I C E", {0, 13}, {8, 21}, {0x33223f}},
    Room{"V A U L T", {8, 13}, {20, 21}, {0x352d22}},
    Room{"D E P O S I T", {20, 13}, {30, 21}, {0x153842}},
};
constexpr Room gallery{"G A L L E R Y", {20.2F, 0.2F}, {29.8F, 5.2F}, {0x27345a}, 3};

struct Paint {
    Colour top;
    Colour side;
};

Paint paint_of(const Level& level, const Block& block) {
    const Thing* thing = level.find(block.entity);
    if (thing && thing->class_name == "door") {
        if (thing->state != "closed") return {colours::green, {0x1f7a55}};
        return thing->usable ? Paint{colours::cyan, {0x1f6e8c}} : Paint{colours::gold, {0x96691c}};
    }
    if (thing && thing->class_name == "mover") return {{0x55638a}, {0x1a2238}};
    if (thing) return {{0xc9d2e6}, {0x67738f}};
    if (block.top - block.bottom < 1.5F && block.bottom < 1) return {{0x8a6644}, {0x4d3725}};
    if (std::min(block.half.x, block.half.y) > 1) return {gallery.floor, {0x1c2640}};
    return {{0x62739f}, {0x2a3554}};
}

std::vector<Vec2> outline(const Camera& camera, const Block& block, float height) {
    std::vector<Vec2> corners = block.corners();
    for (Vec2& corner : corners) {
        corner = camera.project(corner, height);
    }
    return corners;
}

void draw_room(Canvas& canvas, const Camera& camera, const Room& room) {
    const auto at = [&](float x, float y) { return camera.project({x, y}, room.height); };
    canvas.rectangle(at(room.low.x, room.high.y), (room.high - room.low) * Camera::pixels_a_metre,
                     room.floor);
    if (*room.name == '\0') return;

    const Colour joint{0xffffff, 0.035F};
    for (float x = std::ceil(room.low.x); x < room.high.x; ++x) {
        canvas.line(at(x, room.low.y), at(x, room.high.y), 1, joint);
    }
    for (float y = std::ceil(room.low.y); y < room.high.y; ++y) {
        canvas.line(at(room.low.x, y), at(room.high.x, y), 1, joint);
    }
    const Vec2 middle = (room.low + room.high) * 0.5F;
    canvas.text(at(middle.x, middle.y + 0.3F), room.name, 16, colours::text.faded(0.22F), Align::Centre);
}

void draw_inlays(Canvas& canvas, const Camera& camera) {
    const Vec2 seal = camera.project({14, 17.3F}, 0);
    canvas.glow(seal, 170, colours::gold.faded(0.12F));
    canvas.ring(seal, 92, 3, colours::gold.faded(0.16F));
    canvas.ring(seal, 84, 1.5F, colours::gold.faded(0.16F));

    const auto rug = [&](Vec2 top_left, Vec2 metres, Colour colour) {
        const Vec2 corner = camera.project(top_left, 0);
        const Vec2 size = metres * Camera::pixels_a_metre;
        canvas.rectangle(corner, size, colour, 4);
        canvas.rectangle(corner + Vec2{5, 5}, size - Vec2{10, 10}, colour, 2);
    };
    rug({1, 20}, {5.6F, 4.2F}, {0xa8385a, 0.14F});
    rug({7, 4}, {6, 2.8F}, {0x4c7cf0, 0.09F});
    for (float x = 20.8F; x < 29; x += 1.08F) {
        rug({x, 20.5F}, {0.9F, 0.9F}, colours::cyan.faded(0.09F));
    }
}

void draw_shadows(Canvas& canvas, const Camera& camera, const Level& level) {
    for (Block block : level.blocks) {
        if (block.top < 0.5F || block.bottom > 0.5F) continue;
        for (int layer = 0; layer < 3; ++layer) {
            block.half = block.half + Vec2{0.11F, 0.11F};
            canvas.polygon(outline(camera, block, -0.3F), {0x000000, 0.11F});
        }
    }
}

void draw_street(Canvas& canvas, const Camera& camera) {
    canvas.rectangle(camera.project({0, 0}, 0), Vec2{30, 1.6F} * Camera::pixels_a_metre, {0x1c2230});
    canvas.line(camera.project({0, -1.6F}, 0), camera.project({30, -1.6F}, 0), 3, {0x323b50});
    for (float x = 0.8F; x < 20; x += 2.6F) {
        canvas.line(camera.project({x, -4.2F}, 0), camera.project({x + 1.3F, -4.2F}, 0), 4,
                    colours::gold.faded(0.22F));
    }
}

/// A beam `spread` of a turn wide, which walls and doors cut short.
void draw_beam(Canvas& canvas, const Camera& camera, const Level& level, const interlock::Vec3& feet,
               Vec2 facing, float spread, float metres, Colour colour) {
    const int rays = static_cast<int>(spread * 480);
    std::vector<Vec2> rim;
    for (int ray = 0; ray <= rays; ++ray) {
        const float share = static_cast<float>(ray) / static_cast<float>(rays) - 0.5F;
        const Vec2 direction = heading(facing.angle() + share * spread * full_turn);
        float reach = metres;
        for (const Block& block : level.blocks) {
            if (block.top < feet.z + 1.05F || block.bottom > feet.z + 1.05F) continue;
            reach = block.distance_along(flat(feet), direction, reach);
        }
        rim.push_back(camera.project(flat(feet) + direction * reach, feet.z));
    }
    canvas.light(camera.project(feet), rim, metres * Camera::pixels_a_metre, colour);
}

/// The light of everyone who stands between two heights.
void draw_lights(Canvas& canvas, const Camera& camera, const Game& game, float lowest, float highest) {
    const interlock::Entity self = game.client.player();
    for (const Thing& thing : game.level.things) {
        if (thing.at.z < lowest || thing.at.z >= highest) continue;
        if (thing.entity == self) {
            draw_beam(canvas, camera, game.level, thing.at, game.walker.facing, 1, 10, {0xffb347, 0.24F});
            draw_beam(canvas, camera, game.level, thing.at, game.walker.facing, 0.16F, 6, {0xffd98a, 0.22F});
        } else if (thing.has_body) {
            draw_beam(canvas, camera, game.level, thing.at, flat(thing.view), 0.14F, 4,
                      colour_of(game, thing).faded(0.22F));
        } else if (thing.name == "guard" && !game.client.has_tag(thing.entity, "out_cold")) {
            const Vec2 facing{thing.state == "closing" ? -1.0F : 1.0F, 0};
            draw_beam(canvas, camera, game.level, raised(flat(thing.at), 0), facing, 0.17F, 5,
                      colours::red.faded(0.45F));
        }
    }
}

void draw_zones(Canvas& canvas, const Camera& camera, const Level& level) {
    for (const Thing& thing : level.things) {
        if (thing.class_name != "trigger" || thing.parent != interlock::Entity::None) continue;
        const std::vector<Vec2> corners = outline(camera, thing.block(), thing.block().bottom);
        canvas.polygon(corners, colours::green.faded(0.05F));
        for (std::size_t index = 0; index < corners.size(); ++index) {
            canvas.line(corners[index], corners[(index + 1) % corners.size()], 2, colours::green.faded(0.3F));
        }
    }
}

void draw_sides(Canvas& canvas, const Camera& camera, const Block& block, float from, float to,
                Colour colour) {
    const std::vector<Vec2> low = outline(camera, block, from);
    const std::vector<Vec2> high = outline(camera, block, to);
    for (std::size_t index = 0; index < low.size(); ++index) {
        const std::size_t next = (index + 1) % low.size();
        const bool faces_south = low[next].x > low[index].x + 1;
        if (faces_south) canvas.polygon({low[index], low[next], high[next], high[index]}, colour);
    }
}

/// What is higher is nearer the camera, so the blocks are drawn in slices from the ground up, north first.
void draw_blocks(Canvas& canvas, const Camera& camera, const Level& level) {
    constexpr float overlap = 0.15F;
    std::vector<Block> blocks = level.blocks;
    std::ranges::sort(blocks, std::greater{},
                      [](const Block& block) { return block.centre.y - block.half.y; });
    std::set<float> heights;
    for (const Block& block : level.blocks) {
        if (block.top > 0) heights.insert(block.top);
    }
    float below = 0;
    for (const float height : heights) {
        for (const Block& block : blocks) {
            if (block.top < height || block.bottom >= height) continue;
            const float from = std::max({block.bottom, below - overlap, 0.0F});
            draw_sides(canvas, camera, block, from, height, paint_of(level, block).side);
        }
        for (const Block& block : level.blocks) {
            if (block.top == height)
                canvas.polygon(outline(camera, block, height), paint_of(level, block).top);
        }
        below = height;
    }
}

void draw_van(Canvas& canvas, const Camera& camera, const Block& van) {
    const auto roof = [&](float x, float y) {
        return camera.project(van.centre + Vec2{x * van.half.x, y * van.half.y}, van.top);
    };
    canvas.polygon({roof(0.45F, 0.8F), roof(0.72F, 0.9F), roof(0.72F, -0.9F), roof(0.45F, -0.8F)},
                   {0x22304f});
    for (const float y : {-0.5F, 0.0F, 0.5F}) {
        canvas.line(roof(-0.88F, y), roof(0.28F, y), 3, {0xaab5cf});
    }
    for (const float x : {-0.6F, 0.6F}) {
        const Vec2 wheel = camera.project(van.centre + Vec2{x * van.half.x, -van.half.y}, 0);
        canvas.rectangle(wheel - Vec2{17, 9}, {34, 14}, colours::night, 6);
    }
}

}  // namespace

void draw_map(Canvas& canvas, const Camera& camera, const Game& game) {
    const Thing* van = game.level.find("van");
    if (van) {
        for (const Room& room : rooms) {
            draw_room(canvas, camera, room);
        }
        draw_inlays(canvas, camera);
        draw_street(canvas, camera);
    }
    draw_zones(canvas, camera, game.level);
    draw_lights(canvas, camera, game, -1, 2.5F);
    draw_shadows(canvas, camera, game.level);
    draw_blocks(canvas, camera, game.level);
    if (van) {
        draw_van(canvas, camera, van->block());
        const Vec2 middle = (gallery.low + gallery.high) * 0.5F;
        canvas.text(camera.project(middle, gallery.height), gallery.name, 16, colours::text.faded(0.22F),
                    Align::Centre);
    }
    draw_lights(canvas, camera, game, 2.5F, 10);
}

}  // namespace heist
