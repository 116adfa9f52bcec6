// Players, the guard, and the small things that can be used.
#include <algorithm>
#include <array>

#include "views.hpp"

namespace heist {
namespace {

void draw_person(Canvas& canvas, Vec2 at, Vec2 facing, Colour colour, bool is_down) {
    const Vec2 ahead = Vec2{facing.x, -facing.y}.unit();
    const Colour coat = is_down ? Colour{0x5a6480} : colour;
    canvas.glow(at + Vec2{0, 8}, 26, {0x000000, 0.7F});
    for (const float side : {-1.0F, 1.0F}) {
        canvas.disc(at + ahead.across() * (10 * side) + ahead * 11, 4, colours::text);
    }
    canvas.disc(at, 14.5F, colours::night);
    canvas.disc(at, 13, coat);
    canvas.disc(at + ahead * 2, 7.5F, {0x141a2b});
    if (is_down) {
        canvas.ring(at, 18, 2, colours::red);
    } else {
        canvas.line(at + ahead * 6 - ahead.across() * 4.5F, at + ahead * 6 + ahead.across() * 4.5F, 3,
                    colours::text);
    }
}

void draw_bag(Canvas& canvas, Vec2 at) {
    canvas.glow(at, 36, colours::gold.faded(0.3F));
    canvas.polygon({at + Vec2{-7, -16}, at + Vec2{7, -16}, at + Vec2{0, -5}}, {0xc9922b});
    canvas.disc(at, 11, colours::gold);
    canvas.text(at, "$", 15, {0x5c3f08}, Align::Centre);
}

void draw_card(Canvas& canvas, Vec2 at) {
    canvas.glow(at, 30, colours::cyan.faded(0.4F));
    canvas.rectangle(at - Vec2{10, 7}, {20, 14}, colours::text, 3);
    canvas.line(at + Vec2{-10, -2}, at + Vec2{10, -2}, 3, {0x1f6e8c});
}

bool is_fixture(const Thing& thing) {
    return thing.usable && !thing.solid && thing.class_name != "player" && thing.class_name != "carryable" &&
           thing.class_name != "trigger";
}

/// A button, a panel or a machine: a casing with a lamp in it.
void draw_fixture(Canvas& canvas, Vec2 at, const Thing& thing) {
    Colour lamp = colours::cyan;
    if (thing.state == "in" || thing.state == "done" || thing.class_name == "dispenser")
        lamp = colours::green;
    if (thing.state == "on" || thing.state == "jammed" || thing.state == "empty") lamp = colours::red;
    const float half = thing.extent.x > 0.5F ? 12 : 8;
    canvas.glow(at, 3 * half, lamp.faded(0.3F));
    canvas.rectangle(at - Vec2{half, half}, Vec2{half, half} * 2, lamp.faded(0.8F), 5);
    canvas.rectangle(at - Vec2{half - 1.5F, half - 1.5F}, Vec2{half - 1.5F, half - 1.5F} * 2, colours::panel,
                     4);
    if (thing.class_name == "dispenser") {
        canvas.line(at - Vec2{6, 0}, at + Vec2{6, 0}, 4, lamp);
        canvas.line(at - Vec2{0, 6}, at + Vec2{0, 6}, 4, lamp);
    } else {
        canvas.disc(at, half / 2.4F, lamp);
    }
    if (thing.class_name == "task") {
        canvas.ring(at, 21, 4, colours::text.faded(0.15F));
        canvas.ring(at, 21, 4, lamp, thing.position);
    }
}

}  // namespace

Colour colour_of(const Game& game, const Thing& player) {
    constexpr std::array<Colour, 5> crew{{{0x8b9dff}, {0xf78fd0}, {0x5eead4}, {0xb8e05a}, {0xc89bff}}};
    if (player.entity == game.client.player()) return colours::gold;
    const auto elders = std::ranges::count_if(game.level.things, [&](const Thing& other) {
        return other.has_body && other.number < player.number;
    });
    return crew[static_cast<std::size_t>(elders) % crew.size()];
}

void draw_figures(Canvas& canvas, const Camera& camera, const Game& game) {
    for (const Thing& thing : game.level.things) {
        const Vec2 at = camera.project(thing);
        if (thing.name == "guard") {
            draw_person(canvas, at, {thing.state == "closing" ? -1.0F : 1.0F, 0}, colours::red,
                        game.client.has_tag(thing.entity, "out_cold"));
        } else if (thing.class_name == "pickup") {
            draw_card(canvas, at);
        } else if (is_fixture(thing)) {
            draw_fixture(canvas, at, thing);
        }
    }
    for (const Thing& thing : game.level.things) {
        if (!thing.has_body) continue;
        const bool is_self = thing.entity == game.client.player();
        const Vec2 at = camera.project(thing);
        draw_person(canvas, at, is_self ? game.walker.facing : flat(thing.view), colour_of(game, thing),
                    game.client.has_tag(thing.entity, "downed"));
        canvas.text(at + Vec2{0, 27}, is_self ? "you" : std::string{thing.name}, 12, colour_of(game, thing),
                    Align::Centre);
    }
    for (const Thing& thing : game.level.things) {
        const Vec2 on_the_shoulder = thing.state == "carried" ? Vec2{14, -8} : Vec2{};
        if (thing.class_name == "carryable") draw_bag(canvas, camera.project(thing) + on_the_shoulder);
    }
}

}  // namespace heist
