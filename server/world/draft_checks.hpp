#pragma once

#include "server/world/draft.hpp"

namespace ilk {

/// Refuses what a world file says of names, inputs, outputs, states and sides that cannot work.
/// `scene` holds the draft's entities.
void check_world_files(const Scene& scene, Draft& draft);

[[nodiscard]] std::vector<std::string_view> entity_names(const Draft& draft);

/// Holds variables, tags and items to the limits that they have while the room runs.
void check_entries(const Draft& draft);

}  // namespace ilk
