#pragma once

#include "server/script/scripts.hpp"
#include "server/world/draft.hpp"
#include "server/world/prefabs.hpp"
#include "server/world/source_files.hpp"
#include "server/world/toml_files.hpp"
#include "server/world/toml_node.hpp"

namespace ilk {

/// Reads the first file, what it includes and its map.
/// With no `left_to_caller` at all, any unknown top-level key of the first file is passed over.
[[nodiscard]] Draft read_toml_world(SourceFiles& source, std::optional<CallerKeys> left_to_caller);

// The rest is what the readers of its parts share.

namespace gltf {
struct Node;
}

struct NamedPrefab {
    std::shared_ptr<const Prefab> prefab;
    FilePlace place;
};

/// A world while its tables are read. While a prefab's are, the draft has only that one's solids and
/// entities.
struct TomlReading {
    SourceFiles& source;
    Draft draft;
    std::string file;  ///< The key of the one that paths start from.
    std::multimap<std::string, std::size_t, NameOrder> map_entities;  ///< Indexes, by name.
    std::vector<ScriptFile> scripts;
    std::map<std::string, NamedPrefab, NameOrder> prefabs;
    std::size_t bytes_parsed = 0;
    // By their keys, so that each is read once:
    std::map<std::string, std::shared_ptr<const std::vector<gltf::Node>>> gltf_files;
    std::map<std::string, std::shared_ptr<const Prefab>> prefab_files;  ///< Null while it is being read.
};

/// Reads all but the settings.
void read_contents(TomlReading& reading, const TomlFiles& files);
/// Reads the lists `prefab` and `place`.
void read_prefabs(TomlReading& reading, const TomlFiles& files);
/// Makes each prefab a template, once all else has been read.
void add_prefab_templates(TomlReading& reading);
/// Refuses `units`, `up` or `handedness` that are not those of the world that is being read.
void require_same_space(const TomlReading& reading, const TomlFiles& files);

[[nodiscard]] std::vector<std::string_view> keys_of_any_class();
/// Adds the entity, or amends each of the map's that has its name.
void read_entity(TomlReading& reading, const TomlNode& table);
void read_entity_keys(TomlReading& reading, const TomlNode& table, DraftEntity& drafted);
[[nodiscard]] const EntityClass& read_class(const TomlNode& node);
void check_entity_name(const std::string& name, const FilePlace& place);
void read_side(TomlReading& reading, const TomlNode& table, DraftEntity& owner);
void read_slots(const TomlNode& table, DraftEntity& drafted);

/// Degrees about the up axis, three angles as an engine's editor shows them, or a quaternion.
[[nodiscard]] Quat read_rotation(const TomlReading& reading, const TomlNode& node);
/// The keys `at` and `rotation`.
[[nodiscard]] Transform read_placement(const TomlReading& reading, const TomlNode& table);
/// Text that is neither empty nor too long.
[[nodiscard]] std::string read_name(const TomlNode& node);
[[nodiscard]] std::string read_name_or(const TomlNode& table, std::string_view key,
                                       std::string otherwise = {});

}  // namespace ilk
