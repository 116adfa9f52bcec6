#pragma once

#include "tools/planning/situation.hpp"

namespace ilk {

/// One room, and what has been made of it.
struct Standing {
    const Playthrough& play;
    const Situation& situation;
};

enum class Gain : std::uint8_t {
    Doubtful,
    ForAll,  ///< Doors are open for good, and nothing else has changed.
    ForOne,  ///< A player also has more of what is only ever good to have, or has spent a key on its one
             ///< lock.
};

/// Whether all that can be done from `before` can be done from `after` too. The search then need not try
/// anything else first, which spares it every order in which fifty keys could be fetched.
[[nodiscard]] Gain gain_between(Planner& planner, const Standing& before, const Standing& after);

}  // namespace ilk
