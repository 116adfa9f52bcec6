#include "server/admin/views/selection_json.hpp"

#include <algorithm>
#include <ranges>

#include "server/admin/views/room_json.hpp"
#include "server/store/timeline.hpp"
#include "shared/entity/query/targets.hpp"
#include "shared/entity/query/trace.hpp"
#include "shared/entity/state/entity_class.hpp"

namespace ilk {
namespace {

constexpr std::size_t most_listed = 100;

EntityId marked_id(const RoomView& room, const EntityMark& mark) {
    if (mark.serial == room.serial) return mark.id;
    const std::vector<EntityId> named = room.scene.entities.named(mark.name);
    return named.empty() ? find_player(room.scene, mark.name) : named.front();
}

bool answers_by_name(const Entity& entity, const std::string& target) {
    return (!entity.name.empty() && matches_name(target, entity.name)) ||
           numbered_target(target) == entity.id;
}

bool reaches(const Scene& scene, const Entity& source, const Connection& connection, const Entity& entity) {
    const std::string& target = connection.target;
    // No search finds what has been removed.
    if (entity.removed) return answers_by_name(entity, target);
    const bool could = answers_by_name(entity, target) || matches_name(target, entity.type->name) ||
                       matches_name(target, entity.class_alias) || same_name(target, "!parent");
    return could && std::ranges::count(find_targets(scene, target, EntityId::None, source.id), entity.id) > 0;
}

/// The height of the first solid under it, or of its own underside if there is none.
float floor_under(const Scene& scene, const Entity& entity) {
    constexpr float deepest_metres = 20;
    const Settings& settings = scene.settings();
    const Vec3 at = world_transform(scene, entity, scene.now).at;
    const Sweep down{at + settings.up * (settings.metre / 10),
                     at - settings.up * (deepest_metres * settings.metre)};
    for (const Hit& hit : trace(scene, down, scene.now)) {
        if (hit.solid && hit.crossing.enter > 0) return glm::dot(down.point(hit.crossing.enter), settings.up);
    }
    return glm::dot(at, settings.up) - std::abs(glm::dot(entity.size, settings.up)) / 2;
}

Json end_json(const Scene& scene, EntityId id) {
    return {{"id", id}, {"label", entity_label(scene, id)}, {"removed", !scene.entities.find_live(id)}};
}

Json wires_out(const Scene& scene, const Entity& entity) {
    Json wires = Json::array();
    for (const Connection& connection : entity.connections | std::views::take(most_listed)) {
        std::vector<EntityId> ends = find_targets(scene, connection.target, EntityId::None, entity.id);
        if (ends.empty()) {
            ends = scene.entities.all();
            std::erase_if(ends, [&](EntityId id) {
                const Entity& other = *scene.entities.find(id);
                return !other.removed || other.is_template || !answers_by_name(other, connection.target);
            });
        }
        Json& wire = wires.emplace_back(connection_json(connection));
        wire["count"] = ends.size();
        wire["ends"] = Json::array();
        for (const EntityId id : ends | std::views::take(most_listed)) {
            wire["ends"].push_back(end_json(scene, id));
        }
    }
    return wires;
}

/// One more than the page lists, so that it can say that there are more.
Json wires_in(const Scene& scene, const Entity& entity) {
    Json wires = Json::array();
    for (const EntityId id : scene.entities.all()) {
        const Entity& source = *scene.entities.find(id);
        if (id == entity.id || source.is_template) continue;
        for (const Connection& connection : source.connections) {
            if (!reaches(scene, source, connection, entity)) continue;
            wires.emplace_back(connection_json(connection))["from"] = end_json(scene, id);
            if (wires.size() > most_listed) return wires;
        }
    }
    return wires;
}

}  // namespace

Json lineage_json(const Lineage& lineage) {
    constexpr std::array<std::string_view, 9> kinds{"use",   "touch", "command", "used", "output",
                                                    "input", "timer", "state",   "entry"};
    Json links = Json::array();
    for (const ChainLink* link = lineage.get(); link; link = link->before.get()) {
        links.push_back({{"kind", kinds.at(static_cast<std::size_t>(link->kind))},
                         {"tick", link->tick},
                         {"id", link->entity},
                         {"label", link->label},
                         {"name", link->name},
                         {"request", link->request},
                         {"skips", link->skips}});
    }
    return links;
}

Json selection_json(const RoomView& room, const EntityMark& mark) {
    const Scene& scene = room.scene;
    const EntityId id = marked_id(room, mark);
    const Entity* entity = scene.entities.find(id);
    const std::span<const Lineage> history = room.journal.histories().of(id);
    if (!entity && history.empty()) return {};

    Json json = entity ? entity_json(room, *entity) : Json{{"id", id}, {"name", history.back()->label}};
    if (entity) json["floor"] = number_json(floor_under(scene, *entity));
    json["forgotten"] = entity == nullptr;
    json["wires_out"] = entity ? wires_out(scene, *entity) : Json::array();
    json["wires_in"] = entity ? wires_in(scene, *entity) : Json::array();
    json["history"] = Json::array();
    for (const Lineage& lineage : std::views::reverse(history)) {
        json["history"].push_back(lineage_json(lineage));
    }
    return json;
}

}  // namespace ilk
