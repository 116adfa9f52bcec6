#pragma once

#include <optional>

#include "protocol/transport/transport.hpp"

// More than half of a FlatBuffer is zeros. Each eight bytes become one that says which are not, and then
// those.

namespace ilk {

/// Packing may write this far beyond its result.
inline constexpr std::size_t packing_slack = 9;

[[nodiscard]] constexpr std::size_t room_to_pack(std::size_t bytes) {
    return bytes + bytes / 8 + packing_slack;
}

/// Gives the packed size. `out` must have room_to_pack().
std::size_t pack_zeros(Packet plain, std::uint8_t* out);

/// Gives the size, rounded up to eight, or nothing if `packed` is unsound or `out` too small.
[[nodiscard]] std::optional<std::size_t> unpack_zeros(Packet packed, std::span<std::uint8_t> out);

}  // namespace ilk
