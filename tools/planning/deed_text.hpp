#pragma once

#include "tools/planning/playthrough.hpp"

namespace ilk {

/// Its name, or else its class and number: "button #12".
[[nodiscard]] std::string entity_text(const Entity& entity);

/// "ana uses keypad, with 4711". Ask before it is done.
[[nodiscard]] std::string deed_text(const Playthrough& play, const Deed& deed);

}  // namespace ilk
