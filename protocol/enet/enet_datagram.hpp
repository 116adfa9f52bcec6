#pragma once

#include <enet/enet.h>

#include "protocol/transport/transport.hpp"

// A datagram as ENet reads and writes it: two bytes of slot and flags, maybe the time, a checksum, and
// commands.

namespace ilk {

inline constexpr std::size_t address_bytes = 2;
inline constexpr std::size_t time_bytes = 2;
inline constexpr std::size_t checksum_bytes = 4;

[[nodiscard]] inline unsigned address_of(Packet datagram) {
    return static_cast<unsigned>(datagram[0]) << 8U | datagram[1];
}

[[nodiscard]] inline bool has_time(Packet datagram) {
    return (address_of(datagram) & ENET_PROTOCOL_HEADER_FLAG_SENT_TIME) != 0;
}

[[nodiscard]] inline std::size_t head_bytes(Packet datagram) {
    return address_bytes + (has_time(datagram) ? time_bytes : 0) + checksum_bytes;
}

[[nodiscard]] inline enet_uint16 in_network_order(std::size_t number) {
    return ENET_HOST_TO_NET_16(static_cast<enet_uint16>(number));
}

/// The first two bytes of a datagram that has the time, for the other end of `peer`.
[[nodiscard]] inline unsigned timed_address_for(const ENetPeer& peer) {
    const unsigned session = static_cast<unsigned>(peer.outgoingSessionID)
                             << ENET_PROTOCOL_HEADER_SESSION_SHIFT;
    return peer.outgoingPeerID | session | ENET_PROTOCOL_HEADER_FLAG_SENT_TIME;
}

}  // namespace ilk
