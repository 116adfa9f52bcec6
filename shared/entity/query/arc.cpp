#include "shared/entity/query/arc.hpp"

#include <algorithm>

#include "shared/entity/query/trace.hpp"

namespace ilk {
namespace {

constexpr float support_metres = 0.05F;
constexpr float deepest_floor_metres = 250;
/// So that the next stretch starts inside the region.
constexpr float nudge_metres = 0.01F;

struct Contact {
    float fraction = 0;
    Vec3 at{0};
    const Entity* entity = nullptr;
    bool is_region = false;
};

bool can_meet(const Scene& scene, const Entity& thing, const Entity* other) {
    return !other ||
           (!descends_from(scene, other->id, thing.id) && carrier_of(scene, *other) == EntityId::None);
}

/// How far along `sweep` a solid stops it. A box may start in the wall beside its thrower, or in the floor,
/// so what it overlaps already stops only the point of it that leads.
std::optional<float> stop_at(const Scene& scene, const Sweep& sweep, const Hit& hit, double tick) {
    if (hit.crossing.enter > 0) return hit.crossing.enter;
    if (!stops_walker(scene, hit, sweep.from, tick)) return std::nullopt;
    const float length = glm::distance(sweep.from, sweep.to);
    const Vec3 along = unit_or(sweep.to - sweep.from, Vec3{0});
    const float lead = glm::dot(sweep.half, glm::abs(along));
    const auto crossing = cross_hit(scene, {sweep.from, sweep.to + along * lead}, hit, tick);
    if (!crossing || length == 0) return std::nullopt;
    return std::max(crossing->enter * (length + lead) - lead, 0.0F) / length;
}

void consider(std::optional<Contact>& first, const Scene& scene, const Sweep& sweep, const Hit& hit,
              double tick) {
    const bool is_region = !hit.solid && hit.entity->type->intangible && hit.crossing.enter > 0;
    std::optional<float> fraction;
    if (is_region) {
        fraction = hit.crossing.enter;
    } else if (hit.stops_bodies()) {
        fraction = stop_at(scene, sweep, hit, tick);
    }
    if (!fraction || (first && first->fraction <= *fraction)) return;
    const Vec3 nudge = unit_or(sweep.to - sweep.from, Vec3{0}) * (nudge_metres * scene.settings().metre);
    first = {*fraction, sweep.point(*fraction) + (is_region ? nudge : Vec3{0}), hit.entity, is_region};
}

/// Where a point would be at `to` if it went with the entity from `from`.
Vec3 carried_along(const Scene& scene, const Entity& entity, const Vec3& point, Tick from, Tick to) {
    return world_transform(scene, entity, to).apply(world_transform(scene, entity, from).undo(point));
}

/// For the tick that ends at `tick`.
std::optional<Contact> first_contact(const Scene& scene, const Entity& thing, const Sweep& sweep, Tick tick) {
    const auto moves = [&](const Entity* entity) {
        return entity && moves_between(scene, *entity, tick - 1, tick);
    };
    std::optional<Contact> first;
    for (const Hit& hit : trace(scene, sweep, tick)) {
        if (can_meet(scene, thing, hit.entity) && (hit.solid || !moves(hit.entity)))
            consider(first, scene, sweep, hit, tick);
    }
    // A lift that comes up to meet it would otherwise pass it between two ticks.
    for (const EntityId id : scene.entities.near(sweep.bounds())) {
        const Entity* mover = scene.entities.find(id);
        if (!moves(mover) || !can_meet(scene, thing, mover)) continue;
        const Sweep relative{carried_along(scene, *mover, sweep.from, tick - 1, tick), sweep.to, sweep.half};
        if (const auto crossing = cross_entity(scene, relative, *mover, tick))
            consider(first, scene, relative, {*crossing, nullptr, mover}, tick);
    }
    return first;
}

/// How far along `sweep` it sinks through the height of its home, if that is all the floor there is.
std::optional<float> missing_floor_at(const Scene& scene, const Entity& thing, const Sweep& sweep) {
    const Vec3& home = as_carryable(thing)->home;
    const float above = glm::dot(sweep.from - home, scene.settings().up);
    const float below = glm::dot(home - sweep.to, scene.settings().up);
    if (above < 0 || below <= 0) return std::nullopt;
    if (has_floor_under(scene, thing, home) || has_floor_under(scene, thing, sweep.from)) return std::nullopt;
    return above / (above + below);
}

}  // namespace

Vec3 upright_half(const Scene& scene, const Entity& thing) {
    return thing.box().transformed(world_transform(scene, thing, scene.now)).half();
}

std::optional<ArcEnd> trace_arc(const Scene& scene, const Entity& thing, Tick ticks) {
    const Flight& flight = as_carryable(thing)->flight;
    const Vec3 half = upright_half(scene, thing);
    for (Tick step = 0; step < ticks; ++step) {
        const auto elapsed = static_cast<float>(step);
        const Tick tick = std::min(flight.start, never - ticks) + step + 1;
        const Sweep sweep{thing.placement.at + flight.offset_after(elapsed),
                          thing.placement.at + flight.offset_after(elapsed + 1), half};
        if (const std::optional<Contact> met = first_contact(scene, thing, sweep, tick)) {
            return ArcEnd{
                met->is_region ? ArcEnd::Kind::Region : ArcEnd::Kind::Solid, elapsed + met->fraction,
                met->entity ? carried_along(scene, *met->entity, met->at, tick, scene.now) : met->at};
        }
        if (const std::optional<float> fraction = missing_floor_at(scene, thing, sweep))
            return ArcEnd{ArcEnd::Kind::Level, elapsed + *fraction, sweep.point(*fraction)};
    }
    return std::nullopt;
}

std::optional<EntityId> support_at(const Scene& scene, const Entity& thing, const Vec3& at) {
    const Settings& settings = scene.settings();
    // From a little above, since what it lies on it only touches.
    const Vec3 play = settings.up * (support_metres * settings.metre);
    const Sweep down{at + play, at - play, upright_half(scene, thing)};
    std::optional<EntityId> support;
    for (const Hit& hit : trace(scene, down, scene.now)) {
        if (!hit.stops_bodies() || !can_meet(scene, thing, hit.entity) ||
            !stop_at(scene, down, hit, scene.now))
            continue;
        const EntityId id = hit.entity ? hit.entity->id : EntityId::None;
        // A lift that is flush with the floor must not rise through what lies on both.
        if (can_carry_things_off(scene, id)) return id;
        if (!support) support = id;
    }
    return support;
}

bool can_carry_things_off(const Scene& scene, EntityId support) {
    const Entity* link = scene.entities.find_live(support);
    for (int depth = 0; link && depth < max_parent_depth; ++depth) {
        if (link->motion.can_move() || link->is_body()) return true;
        link = scene.entities.find_live(link->parent);
    }
    return false;
}

std::vector<EntityId> things_lying_on(const Scene& scene, const Entity& support) {
    std::vector<EntityId> things;
    if (!support.solid || !support.has_shape() || scene.carries_as_release_1) return things;
    if (support.spawned && scene.entities.is_in_a_heap(support.id)) return things;
    const Box box = support.box().transformed(world_transform(scene, support, scene.now));
    const Vec3 play{2 * support_metres * scene.settings().metre};
    for (const EntityId id : scene.entities.near(Box::between(box.min - play, box.max + play))) {
        const Entity& thing = *scene.entities.find(id);
        const bool lies_free = as_carryable(thing) && thing.parent == EntityId::None && !flight_of(thing) &&
                               thing.body.owner == EntityId::None;
        if (!lies_free || thing.placement.at == support.placement.at) continue;
        if (support_at(scene, thing, thing.placement.at) == support.id) things.push_back(id);
    }
    std::ranges::sort(things);
    return things;
}

bool has_floor_under(const Scene& scene, const Entity& thing, const Vec3& at) {
    const Settings& settings = scene.settings();
    const Sweep down{at, at - settings.up * (deepest_floor_metres * settings.metre)};
    return std::ranges::any_of(trace(scene, down, scene.now), [&](const Hit& hit) {
        return hit.stops_bodies() && can_meet(scene, thing, hit.entity);
    });
}

}  // namespace ilk
