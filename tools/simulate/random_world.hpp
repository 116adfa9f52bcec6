#pragma once

#include <string>

#include "tools/simulate/dice.hpp"

namespace ilk {

/// Only secret entities are given this, so it must never reach a client.
inline constexpr std::string_view planted_secret = "hush-4711";

/// A small, crowded world as TOML. Each key, side and connection has a line to itself, for a shrinker to
/// drop.
[[nodiscard]] std::string random_world(Dice& dice);

}  // namespace ilk
