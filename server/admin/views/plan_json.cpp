#include "server/admin/views/plan_json.hpp"

#include "server/admin/views/ground.hpp"
#include "server/admin/views/room_json.hpp"
#include "server/store/timeline.hpp"
#include "shared/entity/query/places.hpp"
#include "shared/entity/query/targets.hpp"
#include "shared/entity/query/usable.hpp"
#include "shared/entity/state/entity_class.hpp"
#include "shared/entity/state/prefab.hpp"

namespace ilk {
namespace {

Json wires_json(const Scene& scene, const Entity& entity) {
    constexpr std::size_t most_ends = 16;
    Json wires = Json::array();
    for (const Connection& connection : entity.connections) {
        std::vector<EntityId> ends = find_targets(scene, connection.target, EntityId::None, entity.id);
        ends.resize(std::min(ends.size(), most_ends));
        wires.emplace_back(connection_json(connection))["to"] = ends;
    }
    return wires;
}

Json slots_on_plan(const Entity& holder, const Transform& place) {
    Json slots = Json::array();
    for (const SlotDef& slot : holder.blueprint->slots) {
        slots.push_back({{"name", slot.name},
                         {"count", slot.count},
                         {"seat", slot.is_seat()},
                         {"at", point_json(place.apply(slot.at.value_or(Vec3{0})))}});
    }
    return slots;
}

void add_holder(Json& json, const Entity& entity) {
    if (!is_held(entity)) return;
    json["holder_id"] = entity.parent;
    json["slot"] = where_is(entity).slot;
}

Json piece_json(const Scene& scene, const Entity& entity) {
    const Transform place = world_transform(scene, entity, scene.now);
    Json json;
    json["id"] = entity.id;
    json["removed"] = entity.removed || entity.is_template;
    json["name"] = entity.name;
    json["class"] = entity.type->name;
    json["state"] = entity.state_name();
    json["at"] = point_json(place.at);
    json["usable"] = !sides_of(scene, entity).empty();
    json["region"] = entity.type->intangible;
    json["locked"] = property_of(entity, "locked") == Value{true};
    json["wires"] = wires_json(scene, entity);
    if (!entity.class_alias.empty()) json["alias"] = entity.class_alias;
    if (!entity.blueprint->slots.empty()) json["slots"] = slots_on_plan(entity, place);
    add_holder(json, entity);
    const PlanAxes axes{scene.settings()};
    if (is_prefab(entity)) {
        json["corners"] = corners_json(axes, solids_of(scene, entity), place);
    } else if (scene.entities.is_stowed(entity)) {
        json["stowed"] = true;
    } else if (entity.has_shape()) {
        json["shape"] = section_json(axes, box_hull(entity.size, place));
    }
    return json;
}

/// The room shares an entity with its world until it changes it.
bool differs_from_level(const RoomView& room, const Entity& entity) {
    const Entity* link = &entity;
    for (int depth = 0; link && depth <= max_parent_depth; ++depth) {
        const bool is_moving = link->motion.from != link->motion.to;
        if (is_moving || link != room.world->scene->entities.find(link->id)) return true;
        link = room.scene.entities.find(link->parent);
    }
    return false;
}

template <class Firings>
Json firings_json(const Scene& scene, const Firings& firings) {
    Json list = Json::array();
    for (std::size_t age = 0; age < firings.size(); ++age) {
        const Firing& firing = firings.latest(age);
        Json& json = list.emplace_back();
        json["tick"] = firing.tick;
        json["entity_id"] = firing.entity;
        json["entity"] = firing.entity == EntityId::None ? "" : entity_label(scene, firing.entity);
        json["name"] = firing.name;
    }
    return list;
}

}  // namespace

Json level_json(const RoomView& room) {
    const Scene& scene = *room.world->scene;
    const Settings& settings = scene.settings();
    const PlanAxes axes{settings};
    Json json;
    json["serial"] = room.serial;
    json["world"] = room.world->source.main;
    json["tick_rate"] = settings.tick_rate;
    json["metre"] = number_json(settings.metre);
    json["eye_height"] = number_json(settings.eye_height);
    json["body_radius"] = number_json(settings.body_radius);
    json["axes"] = Json::array({point_json(axes.east), point_json(axes.north), point_json(axes.up)});

    json["corners"] = corners_json(axes, scene.level->solids(), {});
    json["entities"] = Json::array();
    for (const EntityId id : scene.entities.all()) {
        json["entities"].push_back(piece_json(scene, *scene.entities.find(id)));
    }
    return json;
}

Json frame_json(const RoomView& room) {
    const Scene& scene = room.scene;
    Json json;
    json["serial"] = room.serial;
    json["open"] = room.is_open;
    json["tick"] = scene.now;
    Json& changed = json["entities"] = Json::array();
    for (const EntityId id : scene.entities.all()) {
        const Entity& entity = *scene.entities.find(id);
        if (!is_player(entity) && differs_from_level(room, entity))
            changed.push_back(piece_json(scene, entity));
    }
    json["players"] = players_json(room);
    for (Json& player : json["players"]) {
        add_holder(player, *scene.entities.find(player["id"].get<EntityId>()));
    }
    json["outputs"] = firings_json(scene, room.journal.outputs());
    json["problems"] = firings_json(scene, room.journal.problems());
    return json;
}

Json search_json(const RoomView& room, const std::string& text, std::size_t most) {
    const auto has_text = [&](std::string_view words) {
        const auto is_same = [](char one, char other) { return same_name({&one, 1}, {&other, 1}); };
        return !std::ranges::search(words, text, is_same).empty();
    };
    std::vector<EntityId> ids = room.scene.entities.all();
    std::ranges::stable_partition(ids, [&](EntityId id) { return room.players.contains(id); });

    Json found = Json::array();
    for (const EntityId id : ids) {
        const Entity* entity = room.scene.entities.find_live(id);
        if (!entity || found.size() == most) continue;
        if (!has_text(entity_label(*entity)) && !has_text(entity->type->name) &&
            !has_text(entity->class_alias))
            continue;
        found.push_back(
            {{"id", id}, {"name", entity->name}, {"class", entity->type->name}, {"serial", room.serial}});
    }
    return found;
}

}  // namespace ilk
