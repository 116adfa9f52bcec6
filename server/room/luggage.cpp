#include "server/room/luggage.hpp"

#include <algorithm>
#include <map>

#include "server/room/portable.hpp"
#include "shared/entity/state/entity_class.hpp"

namespace ilk {
namespace {

/// Longer ago than any wait, and near enough that the time since cannot overflow.
constexpr Tick long_ago = -(1 << 27);

bool names_an_entity(const Table::value_type& entry) {
    return type_of(entry.second) == ValueType::Entity;
}

/// The player's tags and variables that name what it carries.
EntityPatch ties_of(const Entity& body, const std::vector<EntityId>& family) {
    EntityPatch ties{.id = body.id};
    for (const TableField& table : table_fields()) {
        Table entries = body.*table.member;
        erase_if(entries, [&](const Table::value_type& entry) {
            return !names_an_entity(entry) ||
                   std::ranges::count(family, std::get<EntityId>(entry.second)) == 0;
        });
        if (!entries.empty()) ties.tables.push_back({table.id, std::move(entries)});
    }
    return ties;
}

/// A mesh is a part of its level, so a thing that had one goes on as its box.
Entity apart_from_its_level(Entity thing) {
    thing.group.clear();
    if (thing.blueprint->shape == ShapeId::None) return thing;
    const auto blueprint = std::make_shared<Blueprint>(*thing.blueprint);
    blueprint->shape = ShapeId::None;
    thing.blueprint = blueprint;
    return thing;
}

void tie(Entity& body, const EntityPatch& ties) {
    for (const TableValue& given : ties.tables) {
        const auto table = std::ranges::find(table_fields(), given.id, &TableField::id);
        if (table == table_fields().end()) continue;
        for (const auto& [name, value] : given.entries) {
            (body.*table->member)[name] = value;
        }
    }
}

}  // namespace

Belongings plain_belongings(const Entity& body) {
    Belongings belongings = Belongings::of(body);
    erase_if(belongings.tags, names_an_entity);
    erase_if(belongings.variables, names_an_entity);
    return belongings;
}

Belongings pack_luggage(const Scene& scene, const Entity& body) {
    std::vector<EntityId> family{body.id};
    for (std::size_t next = 0; next < family.size(); ++next) {
        for (const EntityId child : scene.entities.children_of(family[next])) {
            if (!is_player(*scene.entities.find(child))) family.push_back(child);
        }
    }

    Belongings belongings = plain_belongings(body);
    belongings.carried.push_back(ties_of(body, family));
    for (const EntityId id : std::span{family}.subspan(1)) {
        const Entity thing = apart_from_its_level(*scene.entities.find(id));
        shift_moments(belongings.carried.emplace_back(describe_whole(thing)), *thing.type, -scene.now,
                      long_ago);
    }
    return belongings;
}

void unpack_luggage(Scene& scene, EntityId player, const std::vector<EntityPatch>& carried) {
    if (carried.empty()) return;
    std::map<EntityId, EntityId> new_ids{{carried.front().id, player}};
    std::vector<EntityPatch> things;
    for (const EntityPatch& thing : std::span{carried}.subspan(1)) {
        const EntityClass* type = find_class(thing.class_name);
        if (!type || type == &player_class() || new_ids.contains(thing.id)) continue;
        new_ids[thing.id] = scene.entities.add(make_entity(*type)).id;
        things.push_back(thing);
    }
    const Renumber in_this_room = [&](EntityId old) {
        const auto found = new_ids.find(old);
        return found == new_ids.end() ? EntityId::None : found->second;
    };

    for (EntityPatch& thing : things) {
        renumber(thing, in_this_room);
        Entity& entity = scene.entities.edit(thing.id);
        shift_moments(thing, *entity.type, scene.now, long_ago);
        apply_patch(entity, thing);
        entity.spawned = true;
        if (entity.wake_at != never) scene.event_queue.timers.emplace(entity.wake_at, entity.id);
        scene.entities.reindex(entity.id);
    }
    EntityPatch ties = carried.front();
    renumber(ties, in_this_room);
    tie(scene.entities.edit(player), ties);
}

}  // namespace ilk
