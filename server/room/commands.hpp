#pragma once

#include "server/room/room_state.hpp"

namespace ilk {

inline constexpr std::size_t max_players_per_room = 4096;

/// Carries out one trusted command, or changes nothing and says why not.
[[nodiscard]] CommandResult run_command(Turn& turn, const CommandInput& input);

/// Goes on with the use key of a character on the server, from a Press until its Release.
void hold_key(Turn& turn, Player& player);

}  // namespace ilk
