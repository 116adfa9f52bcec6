#pragma once

#include "server/world/draft.hpp"
#include "server/world/source_files.hpp"

namespace ilk {

/// With this many units to the metre, eye height, use range and top speed come out as Source's 64, 80 and
/// 320.
inline constexpr float hammer_metre = 40;

[[nodiscard]] Settings hammer_settings();
[[nodiscard]] bool is_map_file(const std::string& path);

/// Adds the solids and entities of a `.vmf` map or an `.ent` dump. `asker` is where the file was named.
void import_map(Draft& draft, SourceFiles& files, const std::string& key, const FilePlace& asker);

}  // namespace ilk
