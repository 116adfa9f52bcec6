#pragma once

#include <set>
#include <string>
#include <vector>

#include "server/world/world.hpp"

namespace ilk {

using ItemNames = std::set<std::string, NameOrder>;

/// Whatever in the world's Lua could be a name.
[[nodiscard]] ItemNames words_in_scripts(const World& world);

/// The items that a condition cannot do without, and that neither the world gives nor `given_elsewhere` has.
[[nodiscard]] std::vector<Warning> items_that_nothing_gives(const World& world, ItemNames given_elsewhere);

}  // namespace ilk
