#include "protocol/enet/zero_packing.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <utility>

namespace ilk {
namespace {

constexpr std::size_t group_bytes = 8;

/// Without a branch or a loop, since no processor can guess where the zeros are.
template <std::size_t... Place>
std::uint8_t* pack_group(std::array<std::uint8_t, group_bytes> group, std::uint8_t* out,
                         std::index_sequence<Place...> /*places*/) {
    std::uint8_t* next = out + 1;
    ((*next = group[Place], next += group[Place] != 0 ? 1 : 0), ...);
    *out = static_cast<std::uint8_t>((((group[Place] != 0 ? 1U : 0U) << Place) | ...));
    return next;
}

inline std::uint8_t* pack_group(Packet bytes, std::uint8_t* out) {
    std::array<std::uint8_t, group_bytes> group{};
    std::ranges::copy(bytes, group.begin());
    return pack_group(group, out, std::make_index_sequence<group_bytes>{});
}

}  // namespace

std::size_t pack_zeros(Packet plain, std::uint8_t* out) {
    std::uint8_t* next = out;
    for (; plain.size() >= group_bytes; plain = plain.subspan(group_bytes)) {
        next = pack_group(plain.first(group_bytes), next);
    }
    if (!plain.empty()) next = pack_group(plain, next);
    return static_cast<std::size_t>(next - out);
}

std::optional<std::size_t> unpack_zeros(Packet packed, std::span<std::uint8_t> out) {
    std::size_t size = 0;
    for (std::size_t next = 0; next < packed.size(); size += group_bytes) {
        unsigned present = packed[next++];
        if (size + group_bytes > out.size()) return std::nullopt;
        std::fill_n(&out[size], group_bytes, 0);
        for (; present != 0; present &= present - 1) {
            if (next == packed.size()) return std::nullopt;
            out[size + static_cast<std::size_t>(std::countr_zero(present))] = packed[next++];
        }
    }
    return size;
}

}  // namespace ilk
