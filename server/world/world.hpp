#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <vector>

#include "protocol/geometry.hpp"
#include "server/world/file_error.hpp"
#include "server/world/limits.hpp"
#include "shared/entity/query/verdict.hpp"
#include "shared/entity/state/scene.hpp"

namespace ilk {

/// Every byte that a world was loaded from, so that a recording can load it again with no disk.
struct WorldSource {
    std::string main;  ///< The key of the first file. Its extension says what kind it is.
    std::map<std::string, std::string> files;  ///< By their paths from the first file's folder.

    bool operator==(const WorldSource&) const = default;
};

/// A game's files in memory, by what packed_path() makes of their paths.
using PackedFiles = std::map<std::string, std::string, NameOrder>;
[[nodiscard]] std::string packed_path(const std::string& path);

/// Something odd in a world that does not stop it from running.
struct Warning {
    std::string kind;  ///< For programs: "missing_instance".
    FilePlace place;
    std::string text;
};

struct ConditionOrigin {
    ConditionPlace condition;
    FilePlace place;
};

/// Where an entity, and each of its connections and conditions, were written.
struct EntityOrigin {
    FilePlace place;
    std::vector<FilePlace> connections;  ///< In the order of the entity's own.
    bool is_from_map = false;
    std::vector<ConditionOrigin> conditions;
};

/// What the files say. An instance counts as one entity, whatever is in it.
struct WrittenCounts {
    std::size_t entities = 0;
    std::size_t connections = 0;
};

struct World {
    WorldSource source;
    std::shared_ptr<const Scene> scene;  ///< Ready for rooms to lie over.

    std::vector<Warning> warnings;
    std::map<EntityId, EntityOrigin> origins;
    WrittenCounts written;
    std::shared_ptr<const PackedGeometry> geometry;  ///< As clients are sent it. Null if there is none.
};

/// What clients, commands and saves call it: its first file's name, less the extension.
[[nodiscard]] std::string name_of(const World& world);

/// Where an entity or a template was written; or, if that is known, its condition.
[[nodiscard]] FilePlace origin_of(const World& world, EntityId pattern,
                                  const std::optional<ConditionPlace>& condition = {});

/// Top-level keys of the first file that the caller reads for itself, as a scenario does.
using CallerKeys = std::span<const std::string_view>;

// Each of these throws FileError, and nothing else, for a bad world.

/// Loads a `.toml` world, a `.glb` or `.gltf` level, a `.vmf` map or an `.ent` dump, with whatever it pulls
/// in.
[[nodiscard]] World load_world(const std::filesystem::path& file, CallerKeys left_to_caller = {});

/// Reads no disk. It passes over unknown top-level keys, so that a scenario's recording loads too.
[[nodiscard]] World load_world_source(const WorldSource& source);

/// A world that is one file. `name` is for messages, and its extension says what kind of file it is.
[[nodiscard]] World load_world_text(std::string_view text, const std::string& name = "world.toml");

/// The same, but whatever it pulls in is among `files`.
[[nodiscard]] World load_packed_world(std::string_view text, const std::string& name,
                                      const PackedFiles& files);

/// The bytes of a file of at most `max_file_bytes`.
[[nodiscard]] std::string read_user_file(const std::filesystem::path& file);

}  // namespace ilk
