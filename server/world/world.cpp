#include "server/world/world.hpp"

#include "server/world/draft_checks.hpp"
#include "server/world/gltf/import.hpp"
#include "server/world/hammer/import.hpp"
#include "server/world/toml_world.hpp"
#include "server/world/world_folder.hpp"

namespace ilk {
namespace {

Draft read_bare_map(SourceFiles& files) {
    Draft draft{.settings = hammer_settings()};
    import_map(draft, files, files.main(), {files.shown(files.main())});
    return draft;
}

Draft read_bare_gltf(SourceFiles& files) {
    TomlReading reading{.source = files, .draft = {.settings = {.up = {0, 1, 0}}}};
    import_gltf(reading, files.main(), {files.shown(files.main())});
    return std::move(reading.draft);
}

Draft read_draft(SourceFiles& files, std::optional<CallerKeys> left_to_caller) {
    if (is_map_file(files.main())) return read_bare_map(files);
    return is_gltf_file(files.main()) ? read_bare_gltf(files) : read_toml_world(files, left_to_caller);
}

World load(SourceFiles files, std::optional<CallerKeys> left_to_caller) {
    Draft draft = read_draft(files, left_to_caller);
    // A recording's or a save's world has run as it is.
    if (left_to_caller) check_entries(draft);
    World world = assemble(std::move(draft));
    const Level& level = *world.scene->level;
    if (!level.solids().empty() || !level.shapes().empty()) world.geometry = pack_geometry(level);
    world.source = files.take_source();
    return world;
}

}  // namespace

FilePlace origin_of(const World& world, EntityId pattern, const std::optional<ConditionPlace>& condition) {
    const auto origin = world.origins.find(pattern);
    if (origin == world.origins.end()) return {world.source.main};
    for (const ConditionOrigin& written : origin->second.conditions) {
        if (written.condition == condition) return written.place;
    }
    return origin->second.place;
}

std::string name_of(const World& world) {
    const std::string& file = world.source.main;
    return world_name(file.substr(file.find_last_of("/\\") + 1));
}

World load_world(const std::filesystem::path& file, CallerKeys left_to_caller) {
    return load(SourceFiles{file}, left_to_caller);
}

World load_world_source(const WorldSource& source) {
    return load(SourceFiles{source}, std::nullopt);
}

World load_world_text(std::string_view text, const std::string& name) {
    return load_packed_world(text, name, {});
}

std::string packed_path(const std::string& path) {
    return SourceFiles::key_beside({}, path);
}

World load_packed_world(std::string_view text, const std::string& name, const PackedFiles& files) {
    return load(SourceFiles{WorldSource{name, {{name, std::string{text}}}}, &files}, CallerKeys{});
}

}  // namespace ilk
