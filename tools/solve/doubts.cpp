#include "tools/solve/doubts.hpp"

#include <algorithm>

#include "server/world/source_files.hpp"
#include "shared/entity/state/entity_class.hpp"
#include "tools/check/review.hpp"
#include "tools/planning/deed_text.hpp"

namespace ilk {
namespace {

/// The zones that one could step into from the deck, were it at `position` on its way.
std::set<ZoneId> zones_beside(Terrain& terrain, const Scene& scene, Entity deck, float position) {
    constexpr float step_metres = 0.6F;
    const Settings& settings = scene.settings();
    const float step = step_metres * settings.metre;
    deck.motion.from = position;
    deck.motion.to = position;
    const Box box = deck.box().transformed(world_transform(scene, deck, once_at_rest));
    const Vec3 top = box.centre() + settings.up * std::abs(glm::dot(box.half(), settings.up));

    std::set<ZoneId> zones;
    for (const Vec3& axis : {Vec3{1, 0, 0}, Vec3{0, 1, 0}, Vec3{0, 0, 1}}) {
        const Vec3 out = level_part(axis * (box.half() + step), settings.up);
        for (const Vec3& beside : {top + out, top - out}) {
            const std::optional<Floor> floor = terrain.floor_at(scene, beside);
            if (floor && !floor->entity && glm::distance(floor->feet, beside) <= step)
                zones.insert(terrain.zone_at(floor->feet));
        }
    }
    zones.erase(0);
    return zones;
}

/// Whether it passes ground that it does not end at.
bool passes_a_landing(Terrain& terrain, const Scene& scene, const Entity& deck) {
    constexpr int samples = 32;
    std::set<ZoneId> at_its_ends = zones_beside(terrain, scene, deck, 0);
    at_its_ends.merge(zones_beside(terrain, scene, deck, 1));
    for (int sample = 1; sample < samples; ++sample) {
        const float position = static_cast<float>(sample) / samples;
        if (!std::ranges::includes(at_its_ends, zones_beside(terrain, scene, deck, position))) return true;
    }
    return false;
}

}  // namespace

bool is_in_a_script(const World& world, std::string_view text) {
    return std::ranges::any_of(world.source.files, [&](const auto& file) {
        return has_extension(file.first, ".lua") && file.second.find(text) != std::string::npos;
    });
}

void doubt_what_is_the_games(const World& world, Planner& planner) {
    const auto is_a_map = [](const auto& file) {
        return has_extension(file.first, ".vmf") || has_extension(file.first, ".ent");
    };
    if (std::ranges::any_of(world.source.files, is_a_map))
        planner.doubt("a Hammer map may count on jumps, ladders, teleports and things that break");
    if (is_in_a_script(world, ":position"))
        planner.doubt("a script reads positions, and players did not stand everywhere");

    const EntityStore& entities = world.scene->entities;
    std::set<std::string, NameOrder> fired_by_wiring;
    for (const EntityId id : entities.all()) {
        for (const Connection& connection : entities.find(id)->connections) {
            if (same_name(connection.input, "FireOutput"))
                fired_by_wiring.insert(connection.parameter.substr(0, connection.parameter.find(' ')));
        }
    }
    for (const EntityId id : entities.all()) {
        const Entity& entity = *entities.find(id);
        if (planner.influence.bearing_of(entity).distance.value_or(background_distance) ==
            background_distance)
            continue;
        for (std::size_t index = 0; index < entity.connections.size(); ++index) {
            const std::string& output = entity.connections[index].output;
            const bool is_its_own = has_output(entity, output) && !same_name(output, "OnDamaged");
            if (is_its_own || fired_by_wiring.contains(output) || is_in_a_script(world, output)) continue;
            planner.doubt("only the game fires " + in_quotes(output) + " of " + entity_text(entity) + " (" +
                          place_of(world, entity, index).text() + ')');
        }
    }
}

void doubt_stunts(Planner& planner, const Scene& start) {
    planner.terrain.arrange(start);
    for (const auto& [id, findings] : planner.findings) {
        const Entity* entity = start.entities.find(id);
        if (!entity || !entity->solid) continue;
        if (entity->type->loose && findings.was_reached)
            planner.doubt("nobody sets " + entity_text(*entity) + " down to climb on it");
        if (findings.has_given_way && planner.terrain.is_deck(start, *entity) &&
            passes_a_landing(planner.terrain, start, *entity))
            planner.doubt("nobody steps on or off " + entity_text(*entity) + " while it moves");
    }
}

void doubt_throwing_away(Planner& planner, const Scene& start) {
    for (const auto& [id, findings] : planner.findings) {
        const Entity* entity = start.entities.find(id);
        if (entity && entity->type->loose && findings.was_reached && start.settings().throw_speed > 0)
            planner.doubt("nobody throws " + entity_text(*entity) + " away, to where it cannot be fetched");
    }
}

}  // namespace ilk
