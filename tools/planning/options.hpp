#pragma once

#include "tools/planning/situation.hpp"

namespace ilk {

struct Option {
    Deed deed;
    float cost = 0;               ///< A guess at how little it will help.
    std::uint64_t kind = 0;       ///< The same for the same deed in any state, whoever does it.
    bool is_refused_now = false;  ///< She would have to wait there for a condition.
};

[[nodiscard]] bool lacks_an_item_of(const Entity& player, const Entity& other);

/// All that the crew could try next. It notes in the planner's findings what is in reach, and what is
/// refused.
[[nodiscard]] std::vector<Option> options_in(Planner& planner, const Playthrough& play,
                                             const Situation& situation);

}  // namespace ilk
