#include "server/world/draft.hpp"

#include <algorithm>

#include "server/world/draft_checks.hpp"
#include "shared/entity/query/places.hpp"
#include "shared/entity/state/entity_class.hpp"
#include "shared/entity/wiring/transfers.hpp"
#include "shared/entity/wiring/world.hpp"

namespace ilk {
namespace {

EntityId id_at(std::size_t index) {
    return EntityId{static_cast<std::uint32_t>(index + 1)};
}

std::size_t index_of(EntityId id) {
    return static_cast<std::size_t>(id) - 1;
}

void hang_parts_from_their_prefabs(Draft& draft) {
    for (DraftEntity& drafted : draft.entities) {
        Entity& entity = drafted.entity;
        if (entity.parent == EntityId::None && !entity.is_template) entity.parent = entity.prefab;
    }
}

void count_up_to(std::size_t limit, std::size_t& count, std::size_t more, const FilePlace& place,
                 const char* things) {
    if (more > limit - count) refuse_more(place, limit, things);
    count += more;
}

void resolve_links(Draft& draft) {
    // In the world, and in each copy of a prefab.
    std::map<EntityId, std::map<std::string_view, EntityId, NameOrder>> first_called;
    for (std::size_t index = 0; index < draft.entities.size(); ++index) {
        const Entity& entity = draft.entities[index].entity;
        if (!entity.name.empty()) first_called[entity.prefab].try_emplace(entity.name, id_at(index));
    }

    for (DraftEntity& drafted : draft.entities) {
        for (const NamedLink& link : drafted.links) {
            const std::string_view above = drafted.first_slot ? "holder" : "parent";
            const std::string role{link.field ? link.field->name : above};
            const auto& neighbours = first_called[drafted.entity.prefab];
            const auto found = neighbours.find(link.name);
            const EntityId id = found == neighbours.end() ? EntityId::None : found->second;
            if (link.field) {
                link.field->set(drafted.entity, id);
            } else {
                drafted.entity.parent = id;
            }
            if (id != EntityId::None || link.name.empty()) continue;
            if (!link.is_from_map && !link.field && drafted.entity.prefab != EntityId::None) {
                throw FileError{link.place, "a parent must be in the same prefab, and " +
                                                in_quotes(link.name) + " is not"};
            }
            if (!link.is_from_map)
                throw FileError{link.place, unknown_name(role, link.name, entity_names(draft))};
            draft.warnings.push_back({"dangling_target", link.place,
                                      "nothing is called " + in_quotes(link.name) + " to be its " + role});
        }
    }
}

/// What is wrong with the entity's line of parents, or nothing.
std::string parent_fault(const Draft& draft, std::size_t index) {
    std::string line = in_quotes(draft.entities[index].entity.name);
    EntityId above = draft.entities[index].entity.parent;
    std::vector<EntityId> passed;
    for (; above != EntityId::None; above = draft.entities[index_of(above)].entity.parent) {
        // It hangs from a cycle, which is cut when the turn of one of its members comes.
        if (std::ranges::count(passed, above) > 0) return {};
        line += " -> " + in_quotes(draft.entities[index_of(above)].entity.name);
        if (above == id_at(index)) return "parents form a cycle: " + line;
        passed.push_back(above);
        if (std::ssize(passed) > max_parent_depth) {
            throw FileError{draft.entities[index].origin.place,
                            "parents are nested more than " + std::to_string(max_parent_depth) + " deep"};
        }
    }
    return {};
}

void cut_parent_cycles(Draft& draft) {
    for (std::size_t index = 0; index < draft.entities.size(); ++index) {
        DraftEntity& drafted = draft.entities[index];
        if (drafted.entity.parent == EntityId::None) continue;
        const std::string fault = parent_fault(draft, index);
        if (fault.empty()) continue;
        if (!drafted.origin.is_from_map) throw FileError{drafted.origin.place, fault};
        draft.warnings.push_back(
            {"parent_cycle", drafted.origin.place, fault + "; it is left without a parent"});
        drafted.entity.parent = EntityId::None;
    }
}

/// Entities that are alike tend to be written together, so a short memory finds most of them.
std::shared_ptr<const Blueprint> shared_among(std::vector<std::shared_ptr<const Blueprint>>& recent,
                                              Blueprint blueprint) {
    constexpr std::size_t most_remembered = 16;
    const auto same = std::ranges::find_if(recent, [&](const auto& other) { return *other == blueprint; });
    if (same != recent.end()) return *same;
    if (recent.size() == most_remembered) recent.erase(recent.begin());
    return recent.emplace_back(std::make_shared<const Blueprint>(std::move(blueprint)));
}

void fill_scene(Scene& scene, Draft& draft) {
    std::vector<std::shared_ptr<const Blueprint>> recent_blueprints;
    for (DraftEntity& drafted : draft.entities) {
        Entity entity = drafted.entity;
        // A parent may come later than its child.
        entity.parent = EntityId::None;
        entity.placement = entity.placement * drafted.shift_at_start;
        entity.blueprint = shared_among(recent_blueprints, std::move(drafted.blueprint));
        for (Connection& connection : entity.connections) {
            number_connection(scene, connection);
        }
        const auto reversed = static_cast<std::ptrdiff_t>(drafted.map_connections);
        std::reverse(entity.connections.begin(), entity.connections.begin() + reversed);
        std::reverse(drafted.origin.connections.begin(), drafted.origin.connections.begin() + reversed);
        if (!drafted.corrected_fault.empty()) scene.corrected_fault = drafted.corrected_fault;
        scene.entities.add(std::move(entity));
    }
}

void hang_from_parents(Scene& scene, const Draft& draft) {
    for (std::size_t index = 0; index < draft.entities.size(); ++index) {
        const Entity& drafted = draft.entities[index].entity;
        if (drafted.parent == EntityId::None) continue;
        Entity& child = scene.entities.edit(id_at(index));
        child.parent = drafted.parent;
        child.placement =
            draft.entities[index_of(drafted.parent)].entity.placement.inverse() * child.placement;
        scene.entities.reindex(child.id);
    }
}

void put_in_first_slots(Scene& scene, const Draft& draft) {
    Notices unheard;
    // In this mode outputs go nowhere: that a thing starts in a chest is no event.
    Dispatcher world{scene, unheard, Dispatcher::Mode::Prediction};
    for (std::size_t index = 0; index < draft.entities.size(); ++index) {
        const std::optional<FirstSlot>& slot = draft.entities[index].first_slot;
        if (!slot) continue;
        const Entity& thing = *scene.entities.find(id_at(index));
        const Entity& holder = *scene.entities.find(thing.parent);
        if (is_player(holder))
            throw FileError{slot->place,
                            "a player starts with empty slots: spawn the thing from its OnSpawned"};
        if (thing.is_template && !holder.is_template)
            throw FileError{slot->place, "a template is in no slot: spawn it, and then move the copy"};
        std::vector<std::string_view> names;
        std::ranges::transform(holder.blueprint->slots, std::back_inserter(names),
                               [](const SlotDef& one) { return std::string_view{one.name}; });
        if (!slot->name.empty() && !find_slot(holder, slot->name))
            throw FileError{slot->place, unknown_name("slot", slot->name, names)};
        // Each stack as written stays one of its own.
        const std::string kind = std::exchange(scene.entities.edit(thing.id).as<CarryableFields>().stack, {});
        Transfer transfer = plan_transfer(scene, thing, {holder.id, slot->name, any_index});
        scene.entities.edit(thing.id).as<CarryableFields>().stack = kind;
        if (!transfer.refusal) transfer = plan_transfer(scene, thing, transfer.to);
        if (transfer.refusal)
            throw FileError{slot->place,
                            "it does not go into " + in_quotes(holder.name) + ": " + transfer.refusal.fail};
        // An output that fires only so often must not be spent on this.
        const std::vector<Connection> wiring = holder.connections;
        carry_out(world, transfer, {});
        scene.entities.edit(holder.id).connections = wiring;
    }
}

}  // namespace

DraftEntity& Draft::add_entity(DraftEntity entity) {
    count_up_to(max_world_entities, entities_made, 1, entity.origin.place, "entities");
    return entities.emplace_back(std::move(entity));
}

void Draft::add_solid(Solid solid, const FilePlace& place) {
    count_solids(1, place);
    solids.push_back(std::move(solid));
}

ShapeId Draft::add_shape(std::vector<Solid> shape) {
    shapes.push_back(std::move(shape));
    return ShapeId{static_cast<std::uint32_t>(shapes.size())};
}

void Draft::count_solids(std::size_t more, const FilePlace& place) {
    count_up_to(max_world_solids, solids_made, more, place, "solids");
}

void Draft::count_triangles_read(std::size_t more, const FilePlace& place) {
    count_up_to(max_triangles_read, triangles_read, more, place, "triangles");
}

void Draft::count_triangles_placed(std::size_t more, const FilePlace& place) {
    count_up_to(max_triangles_placed, triangles_placed, more, place,
                "triangles, counting every copy of a mesh");
}

void add_connection(DraftEntity& owner, Connection connection, const FilePlace& place) {
    if (owner.entity.connections.size() >= max_entity_connections) {
        refuse_more(place, max_entity_connections, "connections on one entity");
    }
    owner.entity.connections.push_back(std::move(connection));
    owner.origin.connections.push_back(place);
}

Settings settings_in_units(float metre) {
    Settings settings{.metre = metre};
    for (float* length :
         {&settings.eye_height, &settings.use_range, &settings.approach_range, &settings.top_speed,
          &settings.fall_speed, &settings.body_radius, &settings.gravity, &settings.throw_speed}) {
        *length *= metre;
    }
    return settings;
}

World assemble(Draft draft) {
    resolve_links(draft);
    cut_parent_cycles(draft);
    hang_parts_from_their_prefabs(draft);

    auto scene = std::make_shared<Scene>(empty_scene(
        std::make_shared<Level>(draft.settings, Geometry{std::move(draft.solids), std::move(draft.shapes)})));
    scene->scripts = draft.scripts;
    fill_scene(*scene, draft);
    hang_from_parents(*scene, draft);
    check_world_files(*scene, draft);
    put_in_first_slots(*scene, draft);
    finish_world(*scene);

    World world{.scene = std::move(scene), .warnings = std::move(draft.warnings), .written = draft.written};
    for (std::size_t index = 0; index < draft.entities.size(); ++index) {
        world.origins.emplace_hint(world.origins.end(), id_at(index),
                                   std::move(draft.entities[index].origin));
    }
    return world;
}

}  // namespace ilk
