#pragma once

// What a bot does with things and slots. Each gives the number of the request that it made, or 0.

#include "shared/base/random.hpp"
#include "tools/bots/eyes.hpp"
#include "tools/planning/deed.hpp"

namespace ilk {

/// Mostly it puts in what it has, so chests fill up; or it takes out, splits a stack, or swaps.
[[nodiscard]] std::uint32_t rummage(interlock::Client& client, interlock::Entity container, Random& random);

/// Selects another place, or throws or puts down what it holds.
[[nodiscard]] std::uint32_t fidget(interlock::Client& client, Random& random);

/// For a deed that is a move, and no use or walk.
[[nodiscard]] std::uint32_t make_planned_move(interlock::Client& client, const Deed& deed);

[[nodiscard]] bool is_container(const Entity& entity);

}  // namespace ilk
