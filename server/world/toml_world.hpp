#pragma once

#include "server/world/draft.hpp"
#include "server/world/source_files.hpp"
#include "server/world/toml_node.hpp"

namespace ilk {

/// Reads the first file, what it includes and its map.
/// With no `left_to_caller` at all, any unknown top-level key of the first file is passed over.
[[nodiscard]] Draft read_toml_world(SourceFiles& source, std::optional<CallerKeys> left_to_caller);

// The rest is what the readers of its parts share.

/// A world while its tables are read.
struct TomlReading {
    Draft draft;
    bool is_left_handed = false;
    std::multimap<std::string, std::size_t, NameOrder> map_entities;  ///< Indexes, by name.
};

/// Adds the entity, or amends each of the map's that has its name.
void read_entity(TomlReading& reading, const TomlNode& table);
void read_side(TomlReading& reading, const TomlNode& table, DraftEntity& owner);

/// Degrees about the up axis, three angles as an engine's editor shows them, or a quaternion.
[[nodiscard]] Quat read_rotation(const TomlReading& reading, const TomlNode& node);
/// Text that is neither empty nor too long.
[[nodiscard]] std::string read_name(const TomlNode& node);
[[nodiscard]] std::string read_name_or(const TomlNode& table, std::string_view key,
                                       std::string otherwise = {});

}  // namespace ilk
