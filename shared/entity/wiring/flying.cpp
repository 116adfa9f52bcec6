#include "shared/entity/wiring/flying.hpp"

#include <cmath>

#include "shared/entity/query/arc.hpp"
#include "shared/entity/wiring/touch.hpp"

namespace ilk {
namespace {

using Thing = Self<CarryableFields>;

/// The arc is traced again this often, since doors and lifts may have set off meanwhile.
constexpr float leg_seconds = 0.25F;

/// Looks two legs ahead, so that a machine that hears late of the next one has something to draw.
void start_leg(Thing self, const Vec3& from, const Vec3& velocity_per_tick) {
    const Settings& settings = self.settings();
    const float tick = settings.seconds_in(1);
    const Tick leg = settings.ticks_covering(leg_seconds);
    self.entity.placement.at = from;
    self->flight = {velocity_per_tick, -settings.up * (settings.gravity * tick * tick), self.now()};
    const std::optional<ArcEnd> end = trace_arc(self.scene(), self.entity, 2 * leg);
    self->flight.ticks = end ? end->ticks : static_cast<float>(2 * leg);
    self.world.set_timer(self.entity, self.now() + std::min(leg, truncated(self->flight.ticks) + 1));
    self.scene().entities.reindex(self.entity.id);
    touch_entities(self.world, self.entity.id);
}

void land(Actor self, const Vec3& at, EntityId support = EntityId::None) {
    halt_flight(self);
    self.entity.placement.at = at;
    self.scene().entities.reindex(self.entity.id);
    if (can_carry_things_off(self.scene(), support)) self.world.set_parent(self.entity.id, support);
    self.fire("OnLanded", self.entity.id);
    touch_entities(self.world, self.entity.id);
}

}  // namespace

void launch(Actor thing, const Vec3& from, const Vec3& velocity) {
    const Thing self{thing};
    self.world.set_parent(self.entity.id, EntityId::None);
    self->home = self.entity.placement.at;
    self->left_hands = self.now();
    self->solid_at_rest = std::exchange(self.entity.solid, false);
    const Settings& settings = self.settings();
    const float speed = glm::length(velocity);
    const float share = speed > settings.throw_speed ? settings.throw_speed / speed : 1;
    start_leg(self, from, velocity * (share * settings.seconds_in(1)));
}

void let_fall(Actor thing) {
    const Scene& scene = thing.scene();
    const Entity& entity = thing.entity;
    const bool is_free = as_carryable(entity) && !entity.removed && entity.parent == EntityId::None;
    if (!is_free || scene.carries_as_release_1 || flight_of(entity)) return;
    const Vec3 at = entity.placement.at;
    if (const std::optional<EntityId> support = support_at(scene, entity, at)) {
        if (can_carry_things_off(scene, *support)) thing.world.set_parent(entity.id, *support);
    } else if (has_floor_under(scene, entity, at)) {
        launch(thing, at, Vec3{0});
    }
}

void let_pile_fall(Dispatcher& world, std::vector<EntityId> things) {
    for (std::size_t next = 0; next < things.size(); ++next) {
        const Entity* thing = world.scene().entities.find_live(things[next]);
        if (!thing || flight_of(*thing)) continue;
        const std::vector<EntityId> above = things_lying_on(world.scene(), *thing);
        const Actor falling{world, world.scene().entities.edit(thing->id)};
        let_fall(falling);
        if (flight_of(falling.entity)) things.insert(things.end(), above.begin(), above.end());
    }
}

void fly_on(Actor thing) {
    const Thing self{thing};
    const Flight flight = self->flight;
    if (!flight.is_under_way()) return;
    if (self.settings().seconds_in(self.now() - self->left_hands) >= longest_flight_seconds)
        return land(self, self->home);

    const Tick elapsed = std::clamp(self.now() - flight.start, 1, self.settings().tick_rate);
    const std::optional<ArcEnd> end = trace_arc(self.scene(), self.entity, elapsed);
    const float flown = end ? end->ticks : static_cast<float>(elapsed);
    const Vec3 velocity = flight.velocity + flight.pull * flown;
    if (!end) return start_leg(self, self.entity.placement.at + flight.offset_after(flown), velocity);
    if (end->kind == ArcEnd::Kind::Region) return start_leg(self, end->at, velocity);

    const std::optional<EntityId> support = support_at(self.scene(), self.entity, end->at);
    const Vec3& up = self.settings().up;
    const bool fell_straight = level_part(velocity, up) == Vec3{0} && glm::dot(velocity, up) <= 0;
    if (support || fell_straight || end->kind == ArcEnd::Kind::Level)
        return land(self, end->at, support.value_or(EntityId::None));
    // It has met a wall or a ceiling, and drops from just short of there.
    constexpr float clearance_metres = 0.005F;
    start_leg(self, end->at - unit_or(velocity, Vec3{0}) * (clearance_metres * self.settings().metre),
              Vec3{0});
}

void halt_flight(Actor entity) {
    const Flight* flight = flight_of(entity.entity);
    if (!flight) return;
    const Thing self{entity};
    self.entity.placement.at += flight->offset_at(self.now());
    self.entity.solid = self->solid_at_rest;
    self->flight = {};
    self.stop_timer();
}

}  // namespace ilk
