#include "server/room/players.hpp"

#include <algorithm>
#include <utility>

#include "server/room/luggage.hpp"
#include "server/room/movement.hpp"
#include "server/room/requests.hpp"
#include "server/room/riders.hpp"
#include "shared/entity/query/places.hpp"
#include "shared/entity/state/entity_class.hpp"
#include "shared/entity/state/player.hpp"
#include "shared/entity/wiring/restowing.hpp"
#include "shared/entity/wiring/spawning.hpp"
#include "shared/entity/wiring/touch.hpp"
#include "shared/entity/wiring/transfers.hpp"

namespace ilk {
namespace {

void add_missing(Table& table, const Table& more) {
    for (const auto& [name, value] : more) {
        table.emplace(name, value);
    }
}

/// Players take the spawn points in turn: the preferred ones, if there are any.
std::optional<Pose> next_spawn(RoomState& room) {
    const Scene& scene = room.scene;
    std::vector<EntityId> spawns = scene.entities.of_class("spawn");
    if (spawns.empty()) return std::nullopt;
    const auto is_plain = [&](EntityId id) {
        return property_of(*scene.entities.find(id), "preferred") != Value{true};
    };
    if (!std::ranges::all_of(spawns, is_plain)) std::erase_if(spawns, is_plain);

    const Entity& spawn = *scene.entities.find(spawns[room.spawns_used++ % spawns.size()]);
    const Transform place = world_transform(scene, spawn, scene.now);
    return Pose{.feet = place.at, .view = place.rotation * Pose{}.view};
}

void equip(Entity& body, const Join& join) {
    if (join.belongings) {
        body.items = join.belongings->items;
        body.tags = join.belongings->tags;
        const Table of_this_world = std::exchange(body.variables, join.belongings->variables);
        // Another level's wiring may count on variables that the last did not have.
        if (!join.belongings->carried.empty()) add_missing(body.variables, of_this_world);
        // The ids in these were another room's.
        erase_if(body.tags, [](const auto& tag) { return type_of(tag.second) == ValueType::Entity; });
    }
    for (const auto& [item, count] : join.items) {
        body.items[item] = count;
    }
    add_missing(body.tags, join.tags);
}

/// Drops what the player carries, and takes it out of its seat and every trigger.
void let_go_of_everything(Dispatcher& world, EntityId player) {
    world.begin();
    unseat(world, player);
    world.send(player, "Drop", {});
    end_touches(world, player);
}

/// The same for one who may return. What is in a slot stays, unless the slot says otherwise.
void let_go_while_away(Dispatcher& world, EntityId id) {
    const Entity& player = *world.scene().entities.find(id);
    if (player.blueprint->slots.empty()) return let_go_of_everything(world, id);
    world.begin();
    unseat(world, id);
    for (const Entity* held : contents_of(world.scene(), player)) {
        const SlotDef* slot = find_slot(player, held->slot);
        if (slot && slot->drops_when_away) release(world, held->id);
    }
    end_touches(world, id);
}

}  // namespace

Player& seat_player(Turn& turn, EntityId body, const Join& join) {
    const Scene& scene = turn.scene;
    Player& player = turn.room.players[body];
    player = {.id = body,
              .on_server = join.on_server,
              .spectator = join.spectator,
              .guest = join.guest,
              .last_heard = scene.now,
              .track = {.top_speed = scene.settings().top_speed,
                        .ahead = PathAhead{scene.now},
                        .budgeted_at = -scene.settings().tick_rate},
              .last_request = join.last_request};
    player.exits = scene.entities.find(body)->as<PlayerFields>().exits;
    return player;
}

Player& add_player(Turn& turn, const Join& join) {
    Scene& scene = turn.scene;
    Entity body = make_player(scene, join.name);
    equip(body, join);
    if (join.spectator && !join.on_server) body.as<PlayerFields>().presence = Presence::Spectating;
    const EntityId id = scene.entities.add(std::move(body)).id;
    if (join.belongings) unpack_luggage(scene, id, join.belongings->carried);
    Player& player = seat_player(turn, id, join);
    if (!join.spectator || join.on_server) {
        const std::optional<Pose> start = join.at ? Pose{.feet = *join.at} : next_spawn(turn.room);
        if (start || join.on_server) set_pose(turn, player, start.value_or(Pose{}));
    }
    turn.tell(Joined{join.ticket, id});
    turn.world.begin();
    restow(turn.world, id);
    if (!join.spectator && is_connected(*scene.entities.find(id), "OnSpawned")) {
        turn.world.fire(id, "OnSpawned", id);
    }
    return player;
}

void follow_presence(Turn& turn, const Player& player) {
    const Presence was = presence_of(*turn.scene.entities.find(player.id));
    const Presence is = is_silent(turn.scene, player) ? Presence::Away : Presence::Playing;
    if (was == is || was == Presence::Spectating) return;
    turn.scene.entities.edit(player.id).as<PlayerFields>().presence = is;
    turn.world.begin();
    if (is == Presence::Away) unseat(turn.world, player.id);
    turn.world.fire(player.id, is == Presence::Away ? "OnLinkLost" : "OnLinkRestored", player.id);
}

void lose_player(Turn& turn, Player& player) {
    end_all_requests(turn, player, {Reason::Disconnected});
    let_go_while_away(turn.world, player.id);
    // Silent from this tick on, so that it does not touch again what it has just left.
    player.last_heard = turn.scene.now - turn.scene.settings().ticks_covering(silence_seconds);
    follow_presence(turn, player);
}

void see_out(Turn& turn, EntityId id) {
    let_go_of_everything(turn.world, id);
    if (presence_of(*turn.scene.entities.find(id)) != Presence::Spectating) turn.world.fire(id, "OnLeft", id);
    // What the player's leaving sets off may still name it as the activator.
    turn.settle();
    turn.world.remove(id);
}

void remove_player(Turn& turn, EntityId id, const std::string& reason) {
    end_all_requests(turn, turn.room.players.at(id), {Reason::Disconnected});
    see_out(turn, id);
    turn.room.players.erase(id);
    turn.tell(Left{id, reason});
}

bool is_silent(const Scene& scene, const Player& player) {
    return !player.on_server &&
           scene.now - player.last_heard >= scene.settings().ticks_covering(silence_seconds);
}

}  // namespace ilk
