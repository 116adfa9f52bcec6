#include "server/world/world.hpp"

#include "server/world/hammer/import.hpp"
#include "server/world/toml_world.hpp"

namespace ilk {
namespace {

Draft read_bare_map(SourceFiles& files) {
    Draft draft{.settings = hammer_settings()};
    import_map(draft, files, files.main(), {files.shown(files.main())});
    return draft;
}

World load(SourceFiles files, std::optional<CallerKeys> left_to_caller) {
    World world =
        assemble(is_map_file(files.main()) ? read_bare_map(files) : read_toml_world(files, left_to_caller));
    world.source = files.take_source();
    return world;
}

}  // namespace

World load_world(const std::filesystem::path& file, CallerKeys left_to_caller) {
    return load(SourceFiles{file}, left_to_caller);
}

World load_world_source(const WorldSource& source) {
    return load(SourceFiles{source}, std::nullopt);
}

World load_world_text(std::string_view text, const std::string& name) {
    return load(SourceFiles{WorldSource{name, {{name, std::string{text}}}}}, CallerKeys{});
}

}  // namespace ilk
