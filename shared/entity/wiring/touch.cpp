#include "shared/entity/wiring/touch.hpp"

#include <algorithm>

#include "shared/entity/query/trace.hpp"
#include "shared/entity/state/player.hpp"
#include "shared/entity/wiring/actor.hpp"

namespace ilk {
namespace {

/// A game stops its characters a little short of solid things, and that must still be a touch.
constexpr float skin_metres = 0.05F;

std::optional<Box> touch_box(const Scene& scene, const Entity& toucher) {
    if (const Pose* pose = scene.entities.pose_of(toucher.id)) return body_box(scene, *pose, scene.now);
    if (!toucher.has_shape()) return std::nullopt;
    return toucher.box().transformed(world_transform(scene, toucher, scene.now));
}

bool box_meets(const Scene& scene, const Box& box, const Entity& entity) {
    return cross_entity(scene, {box.centre(), box.centre(), box.half()}, entity, scene.now).has_value();
}

Entity posed_at(const Entity& mover, float position) {
    Entity posed{.type = mover.type,
                 .blueprint = mover.blueprint,
                 .parent = mover.parent,
                 .placement = mover.placement,
                 .size = mover.size,
                 .motion = mover.motion};
    posed.motion.from = position;
    posed.motion.to = position;
    return posed;
}

Box with_skin(const Scene& scene, const Box& box) {
    return box.grown(Vec3{skin_metres * scene.settings().metre});
}

bool meets(const Scene& scene, const Box& toucher, const Entity& entity) {
    return box_meets(scene, entity.type->intangible ? toucher : with_skin(scene, toucher), entity);
}

/// Makes what follows the work of the player's touch, and says so, for the client that has predicted it.
void begin_chain(Dispatcher& world, Notice::Kind kind, EntityId player, const Entity& touched) {
    if (touched.secret) {
        world.begin();
    } else {
        world.begin({player, ++world.scene().event_queue.last_chain, Phase::None});
        world.note({.kind = kind, .entity = touched.id, .activator = player});
    }
    if (!world.scene().chain_log) return;
    const std::string verb = kind == Notice::Kind::Touch ? "touched " : "left ";
    world.trace(ChainLink::Kind::Touch, player, verb + entity_label(touched));
}

void end_touch(Dispatcher& world, EntityId toucher, EntityId touched) {
    EntityStore& entities = world.scene().entities;
    entities.edit(toucher).contacts.erase(text_of(touched));
    const Entity* entity = entities.find_live(touched);
    if (entity && entity->type->untouch) entity->type->untouch({world, entities.edit(touched)}, toucher);
}

void run_touch(Dispatcher& world, EntityId toucher, EntityId touched) {
    // A client keeps its player's contacts apart from the scene, which it may throw away.
    if (!world.predicting()) world.set_entry(toucher, &Entity::contacts, text_of(touched), touched);
    Entity& entity = world.scene().entities.edit(touched);
    entity.type->touch({world, entity}, toucher);
}

void touch_one(Dispatcher& world, const Entity& toucher, const Entity& touched) {
    if (!touched.type->heeds_touch(world.scene(), touched, toucher)) return;
    if (!is_in_the_world(toucher)) {
        world.scene().corrected_fault = "the dead touched things";
    } else if (is_player(toucher) && !toucher.contacts.contains(text_of(touched.id))) {
        start_player_touch(world, toucher.id, touched.id);
    } else {
        run_touch(world, toucher.id, touched.id);
    }
}

void end_stale_touches(Dispatcher& world, const Entity& toucher, const Box& box) {
    const Scene& scene = world.scene();
    for (const EntityId id : members_of(toucher.contacts)) {
        const Entity* entity = scene.entities.find_live(id);
        if (entity && meets(scene, box, *entity)) {
            if (is_in_the_world(toucher)) continue;
            scene.corrected_fault = "the dead touched things";
        }
        if (is_player(toucher)) {
            end_player_touch(world, toucher.id, id);
        } else {
            end_touch(world, toucher.id, id);
        }
    }
}

void block_if_in_the_way(Dispatcher& world, const Entity& mover, EntityId player) {
    Scene& scene = world.scene();
    if (!mover.type->block || !mover.motion.moving_at(scene.now)) return;
    if (would_press_on(scene, mover, mover.motion.position_at(scene.now + 1), player)) {
        if (presence_of(*scene.entities.find(player)) == Presence::Away)
            scene.corrected_fault = "a door closed through a player whose link was silent";
        mover.type->block({world, scene.entities.edit(mover.id)}, player);
    }
}

}  // namespace

void start_player_touch(Dispatcher& world, EntityId player, EntityId touched) {
    begin_chain(world, Notice::Kind::Touch, player, *world.scene().entities.find(touched));
    run_touch(world, player, touched);
    world.begin();
}

void end_player_touch(Dispatcher& world, EntityId player, EntityId touched) {
    const Entity* entity = world.scene().entities.find_live(touched);
    if (entity && entity->type->untouch) begin_chain(world, Notice::Kind::Untouch, player, *entity);
    end_touch(world, player, touched);
    world.begin();
}

bool is_touching(const Scene& scene, const Entity& toucher, const Entity& entity) {
    const std::optional<Box> box = touch_box(scene, toucher);
    return box && is_in_the_world(toucher) && meets(scene, *box, entity);
}

NearbyIds entities_at_hand(const Scene& scene, const Entity& toucher) {
    const std::optional<Box> box = touch_box(scene, toucher);
    return box ? scene.entities.near(with_skin(scene, *box)) : NearbyIds{};
}

void touch_entities(Dispatcher& world, EntityId toucher) {
    const Scene& scene = world.scene();
    const Entity* body = scene.entities.find_live(toucher);
    if (world.predicting() || !body || body->type->intangible) return;
    const std::optional<Box> box = touch_box(scene, *body);
    if (!box) return;

    if (is_player(*body)) world.begin();
    // One who is away only stands there.
    const bool acts = presence_of(*body) != Presence::Away;
    if (acts || !is_in_the_world(*body)) end_stale_touches(world, *body, *box);

    // Only regions heed things, so a pile of them costs no more than its parts.
    const Box around = with_skin(scene, *box);
    for (const EntityId id :
         is_player(*body) ? scene.entities.near(around) : scene.entities.regions_near(around)) {
        const Entity* entity = scene.entities.find_live(id);
        if (!entity || id == toucher) continue;
        if (is_player(*body)) block_if_in_the_way(world, *entity, toucher);
        if (acts && entity->type->touch && meets(scene, *box, *entity)) {
            touch_one(world, *scene.entities.find(toucher), *scene.entities.find(id));
        }
    }
    if (!acts) return;
    for (const EntityId child : scene.entities.children_of(toucher)) {
        // A rider touches in her own turn.
        if (!is_player(*scene.entities.find(child))) touch_entities(world, child);
    }
}

void end_touches(Dispatcher& world, EntityId toucher) {
    const Entity* body = world.scene().entities.find(toucher);
    if (world.predicting() || !body || body->type->intangible) return;
    for (const EntityId id : members_of(body->contacts)) {
        end_touch(world, toucher, id);
    }
}

bool is_a_body(const Scene& scene, const Entity& player) {
    if (is_in_the_world(player)) return true;
    scene.corrected_fault = "the dead were in the way";
    return false;
}

bool would_press_on(const Scene& scene, const Entity& mover, float position, EntityId player) {
    const Pose* pose = scene.entities.pose_of(player);
    if (!mover.solid || !pose || !scene.entities.find_live(player)) return false;
    if (descends_from(scene, pose->ground, mover.id)) return false;

    const Box body = body_box(scene, *pose, scene.now);
    const Entity moved = posed_at(mover, position);
    if (!box_meets(scene, body, moved) || !is_a_body(scene, *scene.entities.find(player))) return false;

    const Settings& settings = scene.settings();
    const float slack = 1e-4F * settings.metre;
    const Vec3 before = nearest_point(scene, mover, body.centre(), scene.now) - body.centre();
    const Vec3 after = nearest_point(scene, moved, body.centre(), scene.now) - body.centre();
    const bool from_below = glm::dot(before, settings.up) < 0 &&
                            glm::length(level_part(before, settings.up)) < settings.body_radius;
    return !from_below && glm::length(after) < glm::length(before) - slack;
}

bool anyone_in_the_way(const Scene& scene, const Entity& mover, float from, float to, EntityId except) {
    constexpr int samples = 8;
    if (!mover.solid) return false;
    return std::ranges::any_of(scene.entities.of_class(player_class().name), [&](EntityId player) {
        const Pose* pose = scene.entities.pose_of(player);
        if (player == except || !pose) return false;
        const Box body = body_box(scene, *pose, scene.now);
        for (int sample = 1; sample <= samples; ++sample) {
            const float position = from + (to - from) * static_cast<float>(sample) / samples;
            if (box_meets(scene, body, posed_at(mover, position)))
                return is_a_body(scene, *scene.entities.find(player));
        }
        return false;
    });
}

}  // namespace ilk
