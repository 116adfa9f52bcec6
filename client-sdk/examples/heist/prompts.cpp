// What a HUD asks of Interlock: who is using what, what a press would do, and the server's probes.
#include <algorithm>

#include "views.hpp"

namespace heist {
namespace {

void draw_hold_rings(Canvas& canvas, const Camera& camera, const Game& game) {
    for (const interlock::UseInfo& use : game.client.uses()) {
        const Thing* user = game.level.find(use.user);
        const Thing* used = game.level.find(use.entity);
        if (!user || !used || use.phase != interlock::Phase::Acting) continue;
        const Colour colour = colour_of(game, *user);
        const Vec2 at = camera.project(*used);
        const Vec2 hand = camera.project(*user);
        const Vec2 way = (at - hand).unit();
        if ((at - hand).length() > 45) canvas.line(hand + way * 17, at - way * 28, 2, colour.faded(0.6F));
        canvas.ring(at, 27, 8, colours::night.faded(0.7F));
        canvas.ring(at, 27, 5, colour.faded(0.25F));
        canvas.ring(at, 27, 5, colour, use.progress > 0 ? use.progress : used->position);
    }
}

/// The small line under a prompt: why not, or else how.
std::string remark_on(const Game& game, const interlock::Offer& offer) {
    const Thing* holder = game.level.find(offer.holder);
    if (offer.why.reason == interlock::Reason::Busy && holder)
        return "In use by " + std::string{holder->name};
    if (offer.why) return in_words(offer.why);
    if (game.is_at_keypad()) return game.typed.empty() ? "Type four digits first" : "Code " + game.typed;
    if (offer.step_kind == interlock::StepKind::Continuous) return "Keep holding";
    if (offer.step_kind != interlock::StepKind::Hold) return "";
    const long tenths = std::lround(offer.seconds * 10);
    return "Hold for " + std::to_string(tenths / 10) + '.' + std::to_string(tenths % 10) + " s";
}

/// Gives the card's height. `foot` is the middle of its lower edge.
float draw_offer(Canvas& canvas, Vec2 foot, const Game& game, const interlock::Offer& offer,
                 const char* key) {
    const bool is_greyed = offer.availability == interlock::Availability::Unavailable;
    const std::string prompt = offer.prompt.empty() ? "Use" : std::string{offer.prompt};
    const std::string remark = remark_on(game, offer);
    const Vec2 size{58 + std::max(canvas.width_of(prompt, 16), canvas.width_of(remark, 13)),
                    remark.empty() ? 40.0F : 54.0F};
    const float rightmost = canvas.size().x - panel_width - size.x - 8;
    const Vec2 corner{std::round(std::max(std::min(foot.x - size.x / 2, rightmost), 8.0F)),
                      std::round(foot.y - size.y)};

    canvas.rectangle(corner - Vec2{1, 1}, size + Vec2{2, 2}, is_greyed ? colours::rule : colours::gold, 10);
    canvas.rectangle(corner, size, colours::panel, 9);
    draw_key(canvas, corner + Vec2{11, size.y / 2}, key, is_greyed ? colours::muted : colours::gold);
    canvas.text(corner + Vec2{44, remark.empty() ? 20.0F : 18.0F}, prompt, 16,
                is_greyed ? colours::muted : colours::text);
    canvas.text(corner + Vec2{44, 37}, remark, 13, is_greyed ? colours::red : colours::muted);
    return size.y;
}

void draw_probes(Canvas& canvas, const Camera& camera, const Game& game) {
    for (const interlock::Shape& shape : game.client.shapes()) {
        const Colour colour = shape.hit ? colours::green : colours::red;
        const Vec2 from = camera.project(shape.from);
        const Vec2 to = camera.project(shape.to);
        const Vec2 middle = (from + to) * 0.5F;
        if (shape.kind == interlock::Shape::Kind::Line) {
            canvas.line(from, to, 1.5F, colour);
        } else if (shape.kind == interlock::Shape::Kind::Cross) {
            canvas.line(middle - Vec2{6, 6}, middle + Vec2{6, 6}, 2, colour);
            canvas.line(middle - Vec2{6, -6}, middle + Vec2{6, -6}, 2, colour);
            canvas.text(middle + Vec2{16, 0}, std::string{shape.label}, 12, colours::text);
        } else {
            canvas.rectangle(middle - Vec2{10, 10}, {20, 20}, colour.faded(0.45F));
        }
    }
}

}  // namespace

float draw_key(Canvas& canvas, Vec2 left, const std::string& name, Colour colour) {
    const float width = std::max(22.0F, canvas.width_of(name, 12) + 12);
    canvas.rectangle(left - Vec2{0, 11}, {width, 22}, colour.faded(0.2F), 5);
    canvas.text(left + Vec2{width / 2, 0}, name, 12, colour, Align::Centre);
    return width;
}

void draw_prompts(Canvas& canvas, const Camera& camera, const Game& game) {
    draw_hold_rings(canvas, camera, game);
    if (game.shows_probes) draw_probes(canvas, camera, game);
    const Thing* aimed = game.offers.empty() ? nullptr : game.level.find(game.offers.front().entity);
    if (!aimed) return;

    const Vec2 at = camera.project(*aimed);
    const float top = std::min(at.y, camera.project(game.walker.at, game.walker.height + 1).y);
    Vec2 foot{at.x, top - 40};
    if (game.offers.size() > 1) foot.y -= draw_offer(canvas, foot, game, game.offers[1], "Q") + 6;
    draw_offer(canvas, foot, game, game.offers[0], "E");
}

}  // namespace heist
