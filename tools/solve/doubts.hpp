#pragma once

// What a world may count on that the search does not try. Each function adds to `planner.doubts`.

#include "tools/planning/planner.hpp"
#include "tools/solve/puzzle.hpp"

namespace ilk {

/// Whether one of the world's Lua files holds `text`.
[[nodiscard]] bool is_in_a_script(const World& world, std::string_view text);

/// Before the search: what only the game does, and what scripts make of where players stand.
void doubt_what_is_the_games(const World& world, Planner& planner);

/// After a search that found no way: the things that it met, and could have climbed or left on the move.
void doubt_stunts(Planner& planner, const Scene& start);

/// After a search that found no dead end.
void doubt_throwing_away(Planner& planner, const Scene& start);

}  // namespace ilk
