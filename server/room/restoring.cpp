#include "server/room/restoring.hpp"

#include <map>
#include <set>

#include "server/room/movement.hpp"
#include "server/room/players.hpp"
#include "server/room/portable.hpp"
#include "shared/entity/query/places.hpp"
#include "shared/entity/state/entity_class.hpp"
#include "shared/entity/wiring/restowing.hpp"

namespace ilk {
namespace {

/// A save may come from another player's machine.
void mend_fields(const Scene& scene, Entity& entity) {
    const Entity* pattern = scene.entities.find(entity.made_from);
    if (pattern && pattern->type != entity.type) entity.made_from = EntityId::None;
    const Entity* authored = scene.entities.find(entity.id);
    entity.is_template = authored && authored->is_template;
    // She would be removed with anything that she hung from, and her session would not know.
    if (is_player(entity) && !entity.is_template && entity.slot.empty()) entity.parent = EntityId::None;
    entity.body.epoch = std::min(entity.body.epoch, 1 << 30);

    // The time since an earlier moment might not fit in a tick.
    constexpr Tick earliest = -(1 << 27);
    for_each_field(*entity.type, [&](const Field& field) {
        if (field.is_moment && std::get<Tick>(field.get(entity)) < earliest) field.set(entity, earliest);
    });
}

std::optional<Entity> restored_entity(const Scene& scene, const SavedEntity& saved) {
    const Entity* base = scene.entities.find(saved.base);
    const EntityClass* type = base ? base->type : find_class(saved.patch.class_name);
    if (!type || saved.patch.id == EntityId::None) return std::nullopt;
    Entity entity = base ? *base : make_entity(*type);
    apply_patch(entity, saved.patch);
    mend_fields(scene, entity);
    return entity;
}

/// An edit of the world may have turned a parent and its child round. The rules go down through what hangs
/// from an entity, and would never come back.
void break_parent_cycles(const Scene& scene, std::vector<Entity>& restored) {
    std::map<EntityId, const Entity*> by_id;
    for (const Entity& entity : restored) {
        by_id[entity.id] = &entity;
    }
    const auto parent_of = [&](const Entity& child) {
        const auto found = by_id.find(child.parent);
        return found == by_id.end() ? scene.entities.find(child.parent) : found->second;
    };
    // Null if its parents come to an end.
    const auto where_parents_lead = [&](const Entity& entity) {
        const Entity* link = parent_of(entity);
        for (int depth = 0; link && link != &entity && depth < max_parent_depth; ++depth) {
            link = parent_of(*link);
        }
        return link;
    };
    for (Entity& entity : restored) {
        if (where_parents_lead(entity) == &entity) entity.parent = EntityId::None;
    }
    // What only hung from a cycle is sound now. What is left hangs too deep.
    for (Entity& entity : restored) {
        if (where_parents_lead(entity)) entity.parent = EntityId::None;
    }
}

bool has_lost_its_holder(const Entity& entity) {
    const bool is_carried =
        entity.type->loose && entity.state == static_cast<std::int32_t>(CarryState::Carried);
    return entity.parent == EntityId::None && (is_carried || !entity.slot.empty());
}

/// The world may have been edited since the save.
void mend_places(Turn& turn) {
    const Scene& scene = turn.scene;
    std::set<EntityId> holders;
    for (const EntityId id : std::exchange(turn.room.restored, {})) {
        const Entity* entity = scene.entities.find_live(id);
        if (!entity) continue;
        if (entity->body.owner != EntityId::None) turn.room.body_budgets[id] = 0;
        if (is_held(*entity)) holders.insert(entity->parent);
        if (!has_lost_its_holder(*entity)) continue;
        const std::vector<EntityId> spawns = scene.entities.of_class("spawn");
        const Vec3 start =
            spawns.empty() ? Vec3{0} : world_transform(scene, *scene.entities.find(spawns[0]), scene.now).at;
        rescue_orphan(turn.world, id, start + scene.settings().up * (scene.settings().eye_height / 2));
    }
    for (const EntityId holder : holders) {
        if (scene.entities.find(holder)) restow(turn.world, holder);
    }
}

}  // namespace

void restore(RoomState& room, const Save& save) {
    Scene& scene = room.scene;
    scene.now = save.now;
    scene.ticks_before = save.ticks_before;
    scene.random = {save.random};
    scene.last_connection = std::max(scene.last_connection, save.last_connection);
    scene.switches.allow_player_use = save.allow_player_use;

    // All are read before any is put: a template may have been changed itself.
    std::vector<Entity> entities;
    for (const SavedEntity& saved : save.entities) {
        if (std::optional<Entity> entity = restored_entity(scene, saved))
            entities.push_back(std::move(*entity));
    }
    break_parent_cycles(scene, entities);
    for (const Entity& entity : entities) {
        if (const Entity* authored = scene.entities.find(entity.id))
            scene.event_queue.timers.erase({authored->wake_at, entity.id});
        if (entity.wake_at != never) scene.event_queue.timers.emplace(entity.wake_at, entity.id);
        if (is_player(entity) && !entity.removed) room.players_of_last_run.push_back(entity.id);
        scene.entities.put(entity);
        room.restored.push_back(entity.id);
    }
    for (const PlayerPose& standing : save.poses) {
        scene.entities.set_pose(standing.player, standing.pose);
    }

    scene.event_queue.inputs = {};
    for (QueuedInput input : save.inputs) {
        input.chain = ++scene.event_queue.last_chain;
        scene.event_queue.inputs.append(std::move(input));
    }
    room.uses_of_last_run = save.uses;
    for (const StayingPlayer& player : save.staying) {
        if (std::erase(room.players_of_last_run, player.id) > 0) room.players_staying.push_back(player);
    }
}

void clear_up_last_run(Turn& turn) {
    for (const StayingPlayer& stayer : std::exchange(turn.room.players_staying, {})) {
        Player& player = seat_player(
            turn, stayer.id,
            {.on_server = stayer.on_server, .spectator = stayer.spectator, .guest = stayer.guest});
        player.track.top_speed = stayer.top_speed;
        if (const Pose* pose = turn.scene.entities.pose_of(stayer.id)) set_pose(turn, player, Pose{*pose});
    }
    mend_places(turn);
    for (SavedUse& use : std::exchange(turn.room.uses_of_last_run, {})) {
        const Entity* entity = turn.scene.entities.find_live(use.entity);
        const auto plan =
            entity ? plan_use(turn.scene, use.user, *entity, use.side, use.action) : std::nullopt;
        if (plan) {
            affect_on_interrupt(turn.world, *plan, 0, use.effects);
        } else if (entity && use.effects.engaged) {
            turn.world.use(use.entity, {use.user, use.user, UseType::Off});
        }
    }
    for (const EntityId player : std::exchange(turn.room.players_of_last_run, {})) {
        see_out(turn, player);
    }
}

StayingPlayer staying(const Player& player) {
    return {player.id, player.on_server, player.spectator, player.guest, player.track.top_speed};
}

Tick ticks_to_turn_back(Tick now) {
    constexpr Tick old = 1 << 30;
    // More than the longest wait, so that what was long ago still is.
    constexpr Tick kept = 1 << 27;
    return now < old ? 0 : now - kept;
}

bool must_turn_back(const RoomState& room) {
    constexpr Tick due = 3 << 29;
    constexpr Tick overdue = last_tick - (1 << 24);
    if (room.scene.now < due) return false;
    const auto is_busy = [](const auto& entry) { return entry.second.use || !entry.second.waiting.empty(); };
    return room.scene.now >= overdue || std::ranges::none_of(room.players, is_busy);
}

Save turned_back(const RoomState& room, const Scene& world) {
    const Scene& scene = room.scene;
    const Tick back = ticks_to_turn_back(scene.now);
    Save save{.now = scene.now - back,
              .random = scene.random.state,
              .last_connection = scene.last_connection,
              .allow_player_use = scene.switches.allow_player_use,
              .ticks_before = scene.ticks_before + back};
    // The new room may give the id of what is gone to something else.
    const Renumber unless_gone = [&](EntityId id) {
        const Entity* entity = scene.entities.find(id);
        return entity && !(entity->spawned && entity->removed) ? id : EntityId::None;
    };

    for (const EntityId id : scene.entities.all()) {
        const Entity* entity = scene.entities.find(unless_gone(id));
        if (!entity || entity == world.entities.find(id)) continue;
        EntityPatch patch = describe_whole(*entity);
        renumber(patch, unless_gone);
        shift_moments(patch, *entity->type, -back);
        save.entities.push_back({.patch = std::move(patch)});
    }
    for (const auto& [due, input] : scene.event_queue.inputs) {
        QueuedInput& saved = save.inputs.emplace_back(input);
        saved.due -= back;
        saved.cause = {};
        renumber(saved, unless_gone);
    }
    for (const auto& [id, player] : room.players) {
        save.staying.push_back(staying(player));
        if (const Pose* pose = scene.entities.pose_of(id)) save.poses.push_back({id, *pose});
    }
    return save;
}

}  // namespace ilk
