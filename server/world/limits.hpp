#pragma once

#include <cstddef>

// What a world may hold. docs/worlds.md lists these.

namespace ilk {

/// For one file, and for all of a world's files together.
inline constexpr std::size_t max_file_bytes = std::size_t{256} << 20U;
inline constexpr std::size_t max_world_files = 4096;
/// Of blocks, tables, includes and instances.
inline constexpr int max_nesting = 64;
inline constexpr int max_prefab_nesting = 16;

/// In all of a world's TOML, and in the JSON of one glTF file. A solid has nine.
inline constexpr std::size_t max_world_values = 12'000'000;
inline constexpr std::size_t max_world_entities = 200'000;
inline constexpr std::size_t max_world_solids = 1'000'000;
/// In the meshes of all files, and then counting each mesh as often as it is placed.
inline constexpr std::size_t max_triangles_read = 16'000'000;
inline constexpr std::size_t max_triangles_placed = 64'000'000;
/// Connections, actions and values, in all the copies of prefabs that a world places.
inline constexpr std::size_t max_copied_entries = 2'000'000;
inline constexpr std::size_t max_entity_connections = 10'000;
/// Of an entity's sides, of a side's actions, and of the conditions of either.
inline constexpr std::size_t max_side_parts = 64;
inline constexpr std::size_t max_authored_name_bytes = 255;
inline constexpr float world_radius = 1e7F;

}  // namespace ilk
