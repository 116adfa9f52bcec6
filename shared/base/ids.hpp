#pragma once

#include <cstdint>
#include <limits>

namespace ilk {

/// Entities, players among them, are numbered from 1 in the order of their creation. A room never reuses an
/// id.
enum class EntityId : std::uint32_t { None = 0 };

/// Steps since the room began.
using Tick = std::int32_t;
inline constexpr Tick never = std::numeric_limits<Tick>::max();

/// A player's requests to use something are numbered from 1.
using RequestNumber = std::uint32_t;

}  // namespace ilk
