#include <algorithm>
#include <array>
#include <utility>

#include "server/world/draft_checks.hpp"
#include "server/world/gltf/import.hpp"
#include "server/world/gltf/nodes.hpp"
#include "server/world/toml_world.hpp"
#include "shared/entity/state/entity_class.hpp"

namespace ilk {
namespace {

std::vector<std::string_view> keys_of(const EntityClass& type) {
    std::vector<std::string_view> keys{
        "name",         "class", "at",       "size", "rotation", "pivot",     "parent",
        "cues",         "data",  "outputs",  "side", "tags",     "variables", "extra_outputs",
        "capabilities", "items", "handlers", "mesh", "scale",    "group",     "slots"};
    if (type.loose) keys.insert(keys.end(), {"amount", "holder", "slot"});
    if (type.moves) keys.insert(keys.end(), {"travel", "swing", "axis"});
    for_each_field(type, [&](const Field& field) {
        if (field.authored) keys.push_back(field.name);
    });
    return keys;
}

bool has_plain_gltf_object(const TomlReading& reading, const std::string& name) {
    const auto is_it = [&](const gltf::Node& node) { return same_name(node.name, name); };
    return !name.empty() && std::ranges::any_of(reading.gltf_files, [&](const auto& file) {
        return std::ranges::any_of(*file.second, is_it);
    });
}

/// Text, or a number as the text that it would be. Source reads "true" as 0, so a truth value is a digit.
std::string read_as_text(const TomlNode& node) {
    const Value value = node.value();
    if (const auto* truth = std::get_if<bool>(&value)) return *truth ? "1" : "0";
    return text_of(value);
}

Value read_field(const TomlReading& reading, const Field& field, const TomlNode& node) {
    if (!field.choices.empty()) return static_cast<std::int32_t>(node.choice(field.choices));
    switch (field.type) {
        case ValueType::Bool:
            return node.flag();
        case ValueType::Int:
            return static_cast<std::int32_t>(node.integer());
        case ValueType::Float:
            return static_cast<float>(node.number());
        case ValueType::Vector:
            return node.vector();
        case ValueType::Rotation:
            return read_rotation(reading, node);
        default:
            return read_as_text(node);
    }
}

void read_fields(const TomlReading& reading, const TomlNode& table, DraftEntity& drafted) {
    for (const TomlNode& node : table.members()) {
        const Field* field = find_field(*drafted.entity.type, node.key());
        if (same_name(node.key(), "parent")) {
            drafted.links.push_back({nullptr, node.text(), node.place()});
        } else if (field && field->authored && field->type == ValueType::Entity) {
            drafted.links.push_back({field, node.text(), node.place()});
        } else if (field && field->authored) {
            field->set(drafted.entity, read_field(reading, *field, node));
        }
    }
    if (table.find("solid") && !table.find("opaque")) drafted.entity.opaque = drafted.entity.solid;
}

/// A file gives directions and points in world space; an entity keeps them in its own.
void read_shape(TomlReading& reading, const TomlNode& table, DraftEntity& drafted) {
    Entity& entity = drafted.entity;
    entity.placement.at = table.vector_or("at", entity.placement.at);
    if (const auto node = table.find("rotation")) entity.placement.rotation = read_rotation(reading, *node);
    if (table.find("mesh")) {
        if (table.find("size")) table.at("size").fail("'size' does not go with 'mesh': give it a 'scale'");
        give_shape(reading.draft, drafted, read_mesh_key(reading, table, {}));
    } else if (table.find("scale")) {
        table.at("scale").fail("'scale' needs 'mesh'; a box has a 'size'");
    }
    if (const auto node = table.find("size")) {
        entity.size = node->vector();
        if (std::min({entity.size.x, entity.size.y, entity.size.z}) < 0)
            node->fail("a size cannot be negative");
        drafted.blueprint.hulls.clear();
        drafted.blueprint.shape = ShapeId::None;
    }

    const Quat inward = glm::conjugate(entity.placement.rotation);
    Motion& motion = entity.motion;
    if (const auto node = table.find("pivot")) motion.pivot = entity.placement.undo(node->vector());
    if (!entity.type->moves) return;
    if (const auto node = table.find("travel")) motion.travel = inward * node->vector();
    motion.swing = table.number_or("swing", motion.swing, {-36'000, 36'000});
    if (const auto node = table.find("axis")) {
        motion.axis = unit_or(inward * node->vector(), Vec3{0});
        if (motion.axis == Vec3{0}) node->fail("an axis needs a direction");
        drafted.has_own_axis = true;
    } else if (!drafted.origin.is_from_map && !drafted.has_own_axis) {
        motion.axis = inward * reading.draft.settings.up;
    }
}

/// Tables and lists inside become dotted keys: `light.colour`, `drops.1`.
void read_data(const TomlNode& node, const std::string& key, Table& data) {
    const Value value = node.value_or_spelling();
    if (type_of(value) != ValueType::None) {
        data[key] = value;
    } else if (node.is_table()) {
        for (const TomlNode& member : node.members()) {
            read_data(member, key + '.' + member.key(), data);
        }
    } else {
        int position = 0;
        for (const TomlNode& item : node.items()) {
            read_data(item, key + '.' + std::to_string(++position), data);
        }
    }
}

void read_lists(const TomlNode& table, DraftEntity& drafted) {
    const auto members_of = [&](std::string_view key) {
        const std::optional<TomlNode> node = table.find(key);
        return node ? node->members() : std::vector<TomlNode>{};
    };
    for (const TomlNode& member : members_of("data")) {
        read_data(member, member.key(), drafted.blueprint.data);
    }
    for (const TomlNode& member : members_of("variables")) {
        drafted.entity.variables[member.key()] = member.value();
    }
    for (const TomlNode& member : members_of("items")) {
        drafted.entity.items[member.key()] = static_cast<std::int32_t>(member.integer({.least = 1}));
    }
    for (const TomlNode& member : members_of("handlers")) {
        if (member.key().empty()) member.fail("a handler needs the name of an input");
        drafted.entity.handlers[member.key()] = read_name(member);
        drafted.functions.push_back({member.text(), member.place()});
    }
    if (const auto node = table.find("use_function"); node && !drafted.entity.use_function.empty()) {
        drafted.functions.push_back({drafted.entity.use_function, node->place(), true});
    }
    for (const TomlNode& item : table.list("tags")) {
        drafted.entity.tags[read_name(item)] = true;
    }
    for (const TomlNode& item : table.list("cues")) {
        drafted.blueprint.cues.push_back(read_name(item));
    }
    for (const TomlNode& item : table.list("extra_outputs")) {
        drafted.blueprint.extra_outputs.push_back(read_name(item));
    }
    // In the order of their bits.
    constexpr std::array<std::string_view, 6> capabilities{"impulse",     "continuous", "on_off",
                                                           "directional", "on_ground",  "in_radius"};
    for (const TomlNode& item : table.list("capabilities")) {
        drafted.entity.capabilities |= static_cast<Capabilities>(1U << item.choice(capabilities));
    }
}

void read_connection(TomlReading& reading, const TomlNode& table, DraftEntity& owner) {
    table.allow_only(
        {"on", "target", "input", "parameter", "delay", "times", "use_type", "value", "predicted"});
    const std::optional<TomlNode> parameter = table.find("parameter");
    Connection connection{
        .output = read_name(table.at("on")),
        .target = read_name(table.at("target")),
        .input = read_name_or(table, "input", "Use"),
        .parameter = parameter ? read_as_text(*parameter) : std::string{},
        .delay = table.number_or("delay", 0, not_negative),
        .times = std::max(0, table.integer_or("times", 0, {.least = -1})),
        .use_type = table.choice_or("use_type", {"off", "on", "set", "toggle"}, UseType::Toggle),
        .use_value = table.number_or("value", 0),
        .predicted = table.flag_or("predicted", true),
    };
    if (table.find("use_type") && reading.draft.settings.use_types == UseTypes::OutputId) {
        reading.draft.warnings.push_back(
            {"no_effect", table.place(),
             "'use_type' has no effect unless the world has use_types = \"explicit\""});
    }
    add_connection(owner, std::move(connection), table.place());
}

/// Keeps where it is, what it is wired to and what it is called.
void change_class(DraftEntity& drafted, const EntityClass& type, float metre) {
    Entity old = std::exchange(drafted.entity, make_entity(type, metre));
    Entity& entity = drafted.entity;
    entity.name = std::move(old.name);
    entity.class_alias = std::move(old.class_alias);
    entity.placement = old.placement;
    entity.parent = old.parent;
    entity.group = std::move(old.group);
    if (old.has_shape()) entity.size = old.size;
    if (type.moves) entity.motion = old.motion;
    entity.connections = std::move(old.connections);
    std::erase_if(drafted.links, [](const NamedLink& link) { return link.field != nullptr; });
}

}  // namespace

std::vector<std::string_view> keys_of_any_class() {
    std::vector<std::string_view> keys;
    for (const EntityClass* type : entity_classes()) {
        std::ranges::copy(keys_of(*type), std::back_inserter(keys));
    }
    return keys;
}

const EntityClass& read_class(const TomlNode& node) {
    const std::string name = node.text();
    const EntityClass* type = find_class(name);
    if (type) return *type;

    std::vector<std::string_view> names;
    for (const EntityClass* known : entity_classes()) {
        names.push_back(known->name);
    }
    node.fail(unknown_name("class", name, names));
}

void read_entity_keys(TomlReading& reading, const TomlNode& table, DraftEntity& drafted) {
    table.allow_only(keys_of(*drafted.entity.type));
    drafted.is_in_world_file = true;
    drafted.entity.group = read_name_or(table, "group", drafted.entity.group);
    read_shape(reading, table, drafted);
    read_fields(reading, table, drafted);
    read_lists(table, drafted);
    read_slots(table, drafted);
    if (is_player(drafted.entity) && !drafted.entity.is_template) {
        table.fail("a world can only have a player as a pattern for them all, with template = true");
    }
    for (const TomlNode& connection : table.list("outputs")) {
        read_connection(reading, connection, drafted);
    }
    for (const TomlNode& side : table.list("side")) {
        read_side(reading, side, drafted);
    }
}

void check_entity_name(const std::string& name, const FilePlace& place) {
    if (name.starts_with('!') || name.find('*') != std::string::npos) {
        throw FileError{place, "a name cannot start with '!' or hold '*': targets give those a meaning"};
    }
    if (name.size() > max_authored_name_bytes) {
        throw FileError{place, "a name is longer than " + std::to_string(max_authored_name_bytes) + " bytes"};
    }
}

void read_entity(TomlReading& reading, const TomlNode& table) {
    const float metre = reading.draft.settings.metre;
    const std::string name = read_name_or(table, "name");
    if (!name.empty()) check_entity_name(name, table.at("name").place());
    const std::optional<TomlNode> class_name = table.find("class");
    reading.draft.written.connections += table.list("outputs").size();

    if (!name.empty() && reading.map_entities.contains(name)) {
        const auto [first, last] = reading.map_entities.equal_range(name);
        for (auto entry = first; entry != last; ++entry) {
            DraftEntity& amended = reading.draft.entities[entry->second];
            const EntityClass& type = class_name ? read_class(*class_name) : *amended.entity.type;
            if (&type != amended.entity.type) change_class(amended, type, metre);
            amended.origin.place = table.place();
            read_entity_keys(reading, table, amended);
        }
        return;
    }

    const bool is_plain_object = !class_name && has_plain_gltf_object(reading, name);
    if (!class_name && !is_plain_object && !name.empty() && !reading.map_entities.empty()) {
        table.fail(unknown_name("map entity", name, entity_names(reading.draft)) +
                   " A new one needs 'class'");
    }
    // A misspelt `class` is better named than missed.
    if (!class_name) table.allow_only(keys_of_any_class());
    if (is_plain_object) {
        table.fail("this 'entity' needs 'class', as the level's " + in_quotes(name) +
                   " has none. If it has one in Blender, export with Include > Custom Properties ticked");
    }
    DraftEntity drafted{.entity = make_entity(read_class(table.at("class")), metre),
                        .origin = {table.place()}};
    drafted.entity.name = name;
    ++reading.draft.written.entities;
    read_entity_keys(reading, table, reading.draft.add_entity(std::move(drafted)));
}

}  // namespace ilk
