#include "server/world/hammer/import.hpp"

namespace ilk {

Settings hammer_settings() {
    Settings settings = settings_in_units(hammer_metre);
    settings.use_types = UseTypes::OutputId;
    return settings;
}

bool is_map_file(const std::string& path) {
    return has_extension(path, ".vmf") || has_extension(path, ".ent");
}

void import_map(Draft& /*draft*/, SourceFiles& /*files*/, const std::string& /*key*/, const FilePlace& asker) {
    throw FileError{asker, "this build cannot read Hammer maps"};
}

}  // namespace ilk
