#include "shared/entity/wiring/releasing.hpp"

#include "shared/entity/query/arc.hpp"
#include "shared/entity/query/exit_spot.hpp"
#include "shared/entity/query/places.hpp"
#include "shared/entity/state/player.hpp"
#include "shared/entity/wiring/bodies.hpp"
#include "shared/entity/wiring/flying.hpp"
#include "shared/entity/wiring/place_record.hpp"

namespace ilk {
namespace {

void take_out(Self<CarryableFields> self, EntityId activator) {
    const EntityId from = self.entity.parent;
    clear_place(self);
    announce(self, from, EntityId::None, activator == EntityId::None ? from : activator);
}

void let_out(Actor rider, const Release& how) {
    Entity& entity = rider.entity;
    const EntityId seat = entity.parent;
    entity.placement = {.at = how.exit ? *how.exit : exit_spot(rider.scene(), entity, rider.now())};
    entity.parent = EntityId::None;
    entity.slot.clear();
    entity.slot_index = 0;
    std::int32_t& exits = entity.as<PlayerFields>().exits;
    if (exits < INT32_MAX) ++exits;
    rider.scene().entities.reindex(entity.id);
    note_place(rider, {});
    announce(rider, seat, EntityId::None, entity.id);
    note_rider_out(rider.world, entity.id, seat);
}

/// Where its centre is when it lies at the feet of `pose`.
Vec3 spot_at_feet(Actor self, const Pose& pose) {
    const Vec3& up = self.settings().up;
    const float height = glm::dot(upright_half(self.scene(), self.entity), glm::abs(up));
    return world_feet(self.scene(), pose, self.now()) + up * height;
}

/// It stays with what its carrier stood on, so one that is left in a lift rides it.
void put_at_feet(Actor self, const Pose& pose) {
    const Scene& scene = self.scene();
    const Entity* ground = scene.entities.find_live(pose.ground);
    if (!ground || is_player(*ground) || scene.entities.is_stowed(*ground) ||
        !self.world.set_parent(self.entity.id, ground->id)) {
        self.world.set_parent(self.entity.id, EntityId::None);
    }
    self.world.place(self.entity.id, spot_at_feet(self, pose));
}

/// A solid container would keep what fell out inside itself, out of everyone's reach.
void put_by_container(Actor self, const Entity& container) {
    const Scene& scene = self.scene();
    self.world.set_parent(self.entity.id, EntityId::None);
    Vec3 at = world_transform(scene, container, self.now()).at;
    const Vec3& up = self.settings().up;
    if (container.solid && !container.removed)
        at += up * glm::dot(upright_half(scene, container) + upright_half(scene, self.entity), glm::abs(up));
    self.world.place(self.entity.id, at);
}

void put_down(Self<CarryableFields> self, const Release& how) {
    const Scene& scene = self.scene();
    const Entity& holder = outermost_holder(scene, self.entity);
    const Pose* present = scene.entities.pose_of(holder.id);
    std::optional<Pose> pose = how.from;
    if (!pose && present) pose = in_seat(holder, *present);
    take_out(self, how.activator);

    if (pose && how.velocity) {
        self.world.set_parent(self.entity.id, EntityId::None);
        self.entity.placement.at = spot_at_feet(self, *pose);
        launch(self, world_eye(scene, *pose, self.now()), *how.velocity);
    } else {
        if (pose) {
            put_at_feet(self, *pose);
        } else if (is_player(holder)) {
            self.world.set_parent(self.entity.id, EntityId::None);
        } else {
            put_by_container(self, holder);
        }
        let_fall(self);
    }
    const Entity* player = scene.entities.find_live(is_player(holder) ? holder.id : how.activator);
    if (self.entity.is_body() && player && is_player(*player) && can_touch(*player))
        set_owner(self.world, self.entity.id, player->id);
}

}  // namespace

void release(Dispatcher& world, EntityId thing, const Release& how) {
    if (!is_held(*world.scene().entities.find(thing))) return;
    const Actor self{world, world.scene().entities.edit(thing)};
    if (is_player(self.entity)) {
        let_out(self, how);
    } else {
        put_down(self, how);
    }
}

void leave_slot(Dispatcher& world, EntityId thing) {
    Scene& scene = world.scene();
    const Entity& entity = *scene.entities.find(thing);
    if (is_player(entity)) return release(world, thing);
    if (!is_held(entity)) return;
    const Actor self{world, scene.entities.edit(thing)};
    if (scene.carries_as_release_1) {
        if (entity.removed) forget_carrier(self);
        return;
    }
    take_out(self, EntityId::None);
    world.set_parent(thing, EntityId::None);
}

bool spill(Dispatcher& world, EntityId holder, EntityId activator) {
    const std::vector<const Entity*> contents =
        contents_of(world.scene(), *world.scene().entities.find(holder));
    for (const Entity* held : contents) {
        release(world, held->id, {.activator = activator});
    }
    return !contents.empty();
}

void drop_part(Actor part, const Entity& stack, const Release& how) {
    const Scene& scene = part.scene();
    const Entity& holder = outermost_holder(scene, stack);
    const Pose* pose = how.from ? &*how.from : scene.entities.pose_of(holder.id);
    if (pose) {
        put_at_feet(part, *pose);
    } else {
        put_by_container(part, holder);
    }
    announce(part, stack.parent, EntityId::None, how.activator);
    let_fall(part);
}

}  // namespace ilk
