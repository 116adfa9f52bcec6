#include "server/world/gltf/import.hpp"

#include <algorithm>
#include <glm/gtc/quaternion.hpp>

#include "server/world/gltf/nodes.hpp"
#include "server/world/limits.hpp"
#include "shared/entity/state/entity_class.hpp"
#include "shared/space/mesh_builder.hpp"

namespace ilk {
namespace gltf {
namespace {

/// Takes a point of the file to where the importer of the world's engine puts it.
glm::dmat4 to_world_axes(const Settings& settings) {
    const double metre = settings.metre;
    const double sign = settings.left_handed ? -1 : 1;
    if (settings.up.y != 0) return glm::dmat3{sign * metre, 0, 0, 0, metre, 0, 0, 0, metre};
    return glm::dmat3{metre, 0, 0, 0, 0, metre, 0, -sign * metre, 0};
}

glm::dmat4 matrix_of(const Transform& place) {
    glm::dmat4 matrix = glm::mat4_cast(glm::normalize(glm::dquat{place.rotation}));
    matrix[3] = {place.at, 1};
    return matrix;
}

Vec3 checked_vector(const glm::dvec3& vector, double longest, const FilePlace& place) {
    if (glm::all(glm::lessThanEqual(glm::abs(vector), glm::dvec3{longest}))) return vector;
    throw FileError{place, "it reaches more than 10,000,000 units from the origin"};
}

/// Where the node stands and which way it faces. Any scale, shear or mirroring is left to its mesh.
Transform placement_of(const Node& node, const Settings& settings) {
    const glm::dmat4 axes = to_world_axes(settings);
    const glm::dmat4 matrix = axes * node.matrix * glm::inverse(axes);
    Transform place{.at = checked_vector(matrix[3], world_radius, node.place)};

    const glm::dvec3 up = glm::normalize(glm::dmat3{matrix} * glm::dvec3{settings.up});
    const glm::dvec3 left = glm::normalize(glm::cross(up, glm::dvec3{matrix[0]}));
    const glm::dvec3 ahead = glm::cross(left, up);
    if (!is_finite(ahead)) return place;
    const glm::dmat3 frame = settings.up.y != 0 ? glm::dmat3{ahead, up, -left} : glm::dmat3{ahead, left, up};
    place.rotation = glm::normalize(glm::quat_cast(frame));
    return place;
}

/// A scale of zero cannot be undone, so such a node gets triangles of its own.
std::shared_ptr<const Mesh> baked(Draft& draft, const PlacedMesh& placed, const FilePlace& place) {
    draft.count_triangles_read(placed.mesh->triangles().size(), place);
    MeshBuilder builder;
    const std::vector<Vec3>& vertices = placed.mesh->vertices();
    for (const auto& [a, b, c] : placed.mesh->triangles()) {
        builder.add({placed.apply(vertices[a]), placed.apply(vertices[b]), placed.apply(vertices[c])});
    }
    return builder.finish();
}

/// `from_world` takes the world's space to the one that the solids are wanted in.
std::vector<Solid> solids_of(Draft& draft, const Node& node, const glm::dmat4& from_world) {
    constexpr double largest_scale = 1e15;
    std::vector<Solid> solids;
    for (const glm::dmat4& instance : node.instances) {
        const glm::dmat4 matrix = from_world * to_world_axes(draft.settings) * instance;
        const auto column = [&](int index) {
            return checked_vector(matrix[index], largest_scale, node.place);
        };
        PlacedMesh placed{node.mesh, {column(0), column(1), column(2)}, column(3)};
        const Box bounds = placed.bounds();
        std::ignore = checked_vector(glm::max(-bounds.min, bounds.max), world_radius, node.place);
        if (placed.is_flattened()) placed = {baked(draft, placed, node.place)};
        if (!placed.mesh) continue;
        draft.count_triangles_placed(placed.mesh->triangles().size(), node.place);
        solids.push_back(mesh_solid(std::move(placed)));
    }
    return solids;
}

Box tight_bounds(std::span<const Solid> solids) {
    std::optional<Box> bounds;
    for (const Solid& solid : solids) {
        for (const Vec3& vertex : solid.triangles->mesh->vertices()) {
            const Vec3 point = solid.triangles->apply(vertex);
            bounds = bounds.value_or(Box{point, point}).joined({point, point});
        }
    }
    return *bounds;
}

bool is_just_its_box(const PlacedMesh& placed, const Box& bounds) {
    const Vec3 half = bounds.half();
    const auto is_corner = [&](const Vec3& vertex) {
        const Vec3 off = glm::abs(glm::abs(placed.apply(vertex) - bounds.centre()) - half);
        return glm::all(glm::lessThan(off, half / 1000.0F));
    };
    const Mesh& mesh = *placed.mesh;
    // Six faces make a box, whichever way each of them is wound.
    const bool has_all_faces = mesh.is_closed() || mesh.triangles().size() == 12;
    return mesh.vertices().size() == 8 && has_all_faces && std::ranges::all_of(mesh.vertices(), is_corner);
}

const std::vector<Node>& nodes_of(TomlReading& reading, const std::string& key, const FilePlace& asker) {
    std::shared_ptr<const std::vector<Node>>& nodes = reading.gltf_files[key];
    if (!nodes)
        nodes =
            std::make_shared<const std::vector<Node>>(read_nodes(reading.draft, reading.source, key, asker));
    return *nodes;
}

/// What a node hands down to those under it.
struct Inheritance {
    EntityId entity = EntityId::None;
    bool stops_bodies = true;
    bool stops_sight = true;
};

EntityId add_entity(TomlReading& reading, const Node& node, const EntityClass& type, EntityId parent) {
    Draft& draft = reading.draft;
    DraftEntity drafted{.entity = make_entity(type, draft.settings.metre), .origin = {node.place}};
    drafted.entity.name = node.keys ? read_name_or(*node.keys, "name", node.name) : node.name;
    check_entity_name(drafted.entity.name, node.place);
    drafted.entity.parent = parent;
    drafted.entity.placement = placement_of(node, draft.settings);
    if (type.has_shape) {
        give_shape(draft, drafted, solids_of(draft, node, glm::inverse(matrix_of(drafted.entity.placement))));
    }

    DraftEntity& added = draft.add_entity(std::move(drafted));
    ++draft.written.entities;
    if (node.keys) {
        draft.written.connections += node.keys->list("outputs").size();
        read_entity_keys(reading, *node.keys, added);
    }
    return EntityId{static_cast<std::uint32_t>(draft.entities.size())};
}

void refuse_entity_keys(const TomlNode& keys) {
    for (const std::string_view key : keys_of_any_class()) {
        if (key == "class" || key == "solid" || key == "opaque" || !keys.find(key)) continue;
        keys.fail(in_quotes(key) + " is a key of an entity, so this object needs 'class' too");
    }
}

/// Gives what its children inherit.
Inheritance add_solids(Draft& draft, const Node& node, const Inheritance& inherited) {
    Inheritance own = inherited;
    if (node.keys) {
        refuse_entity_keys(*node.keys);
        node.keys->allow_only({"class", "solid", "opaque"});
        own.stops_bodies = node.keys->flag_or("solid", own.stops_bodies);
        own.stops_sight = node.keys->flag_or("opaque", own.stops_sight);
    }
    if (!node.mesh) return own;
    if (!own.stops_bodies && !own.stops_sight) return inherited;

    for (Solid& solid : solids_of(draft, node, glm::dmat4{1})) {
        solid.stops_bodies = own.stops_bodies;
        solid.stops_sight = own.stops_sight;
        draft.add_solid(std::move(solid), node.place);
    }
    if (own.entity != EntityId::None &&
        draft.entities[static_cast<std::size_t>(own.entity) - 1].entity.type->moves) {
        draft.warnings.push_back(
            {"no_effect", node.place,
             "it is a solid, and stays behind when its parent moves: give it class = \"prop\""});
    }
    return inherited;
}

}  // namespace
}  // namespace gltf

bool is_gltf_file(const std::string& path) {
    return has_extension(path, ".glb") || has_extension(path, ".gltf");
}

void import_gltf(TomlReading& reading, const std::string& key, const FilePlace& asker,
                 const std::map<std::string, const EntityClass*, NameOrder>& classes) {
    reading.file = key;
    if (gltf::nodes_of(reading, key, asker).empty()) {
        throw FileError{{reading.source.shown(key)},
                        "its scene has no objects: in Blender, export it without Limit to Selected Objects"};
    }
    std::vector<gltf::Inheritance> handed_down;
    for (const gltf::Node& node : gltf::nodes_of(reading, key, asker)) {
        reading.draft.count_triangles_placed(1, node.place);
        gltf::Inheritance inherited = node.parent ? handed_down[*node.parent] : gltf::Inheritance{};
        const EntityClass* type = nullptr;
        if (const auto named = classes.find(node.name); named != classes.end()) type = named->second;
        if (node.keys && node.keys->find("class")) type = &read_class(node.keys->at("class"));

        if (type) {
            inherited.entity = gltf::add_entity(reading, node, *type, inherited.entity);
        } else {
            inherited = gltf::add_solids(reading.draft, node, inherited);
        }
        handed_down.push_back(inherited);
    }
}

std::vector<Solid> read_mesh_key(TomlReading& reading, const TomlNode& table, const Transform& place) {
    const TomlNode path = table.at("mesh");
    if (!is_gltf_file(path.text())) path.fail("a mesh must be a .glb or .gltf file");
    glm::dvec3 scale{1};
    if (const auto node = table.find("scale")) {
        scale = node->is_list() ? glm::dvec3{node->vector()} : glm::dvec3{node->number()};
        if (scale.x * scale.y * scale.z == 0) node->fail("a scale cannot be zero");
    }
    const glm::dmat4 matrix =
        gltf::matrix_of(place) * glm::dmat4{glm::dmat3{scale.x, 0, 0, 0, scale.y, 0, 0, 0, scale.z}};

    std::vector<Solid> solids;
    const std::string key = SourceFiles::key_beside(reading.file, path.text());
    for (const gltf::Node& node : gltf::nodes_of(reading, key, path.place())) {
        // Even one with no mesh takes time.
        reading.draft.count_triangles_placed(1, table.place());
        std::ranges::move(gltf::solids_of(reading.draft, node, matrix), std::back_inserter(solids));
    }
    if (solids.empty()) path.fail(in_quotes(path.text()) + " has no triangles");
    return solids;
}

void give_shape(Draft& draft, DraftEntity& drafted, std::vector<Solid> solids) {
    if (solids.empty()) return;
    const Box bounds = gltf::tight_bounds(solids);
    Entity& entity = drafted.entity;
    entity.size = bounds.max - bounds.min;
    entity.placement.at = entity.placement.apply(bounds.centre());
    entity.motion.pivot = -bounds.centre();
    drafted.blueprint.hulls.clear();
    drafted.blueprint.shape = ShapeId::None;
    if (solids.size() == 1 && gltf::is_just_its_box(*solids.front().triangles, bounds)) return;

    for (Solid& solid : solids) {
        solid = mesh_solid(solid.triangles->transformed({.at = -bounds.centre()}));
    }
    draft.count_solids(solids.size(), drafted.origin.place);
    drafted.blueprint.shape = draft.add_shape(std::move(solids));
}

}  // namespace ilk
