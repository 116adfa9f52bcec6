#include "server/world/toml_files.hpp"

#include <array>

namespace ilk {
namespace {

constexpr int world_format = 1;

constexpr auto world_keys = std::to_array<std::string_view>({
    "format",     "include",    "map",         "solid",          "entity",   "units",      "up",
    "handedness", "tick_rate",  "use_types",   "use_rule",       "movement", "eye_height", "use_range",
    "top_speed",  "fall_speed", "body_radius", "approach_range", "scripts",  "view_range", "relay_poses",
    "prefab",     "place",      "gravity",     "throw_speed",
});

}  // namespace

void TomlFiles::add(const std::string& key, const FilePlace& asker, std::optional<CallerKeys> more_keys) {
    if (std::ranges::count(open_, key) > 0) {
        throw FileError{asker, "includes form a cycle through " + source_.shown(key)};
    }
    if (std::ssize(open_) > max_nesting) {
        throw FileError{asker, "includes are nested more than " + std::to_string(max_nesting) + " deep"};
    }
    if (!seen_.insert(key).second) return;

    const TomlNode root = TomlNode::parse(source_.read(key, asker), source_.shown(key), &source_.toml_counts);
    if (root.integer_or("format", world_format) != world_format) {
        root.at("format").fail("this build reads only format " + std::to_string(world_format));
    }
    // An editor that is cut off leaves such a file. A recording's or a save's world has run as it is.
    if (more_keys && open_.empty() && root.members().empty()) {
        throw FileError{{source_.shown(key)}, "is empty; for a world with nothing in it, write format = 1"};
    }
    if (more_keys) {
        std::vector<std::string_view> keys{world_keys.begin(), world_keys.end()};
        keys.insert(keys.end(), more_keys->begin(), more_keys->end());
        root.allow_only(keys);
    }

    open_.push_back(key);
    for (const TomlNode& path : root.list("include")) {
        add(SourceFiles::key_beside(key, path.text()), path.place(), CallerKeys{});
    }
    open_.pop_back();
    files_.push_back({key, root});
}

}  // namespace ilk
