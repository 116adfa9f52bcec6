#pragma once

#include <vector>

#include "platform/sockets/udp_socket.hpp"
#include "protocol/enet/enet_datagram.hpp"

namespace ilk {

/// What waits for the next datagram of a link, to spare one of its own: acknowledgements, which ENet would
/// send at once, and on a lossy link a second copy of each reliable packet, so that its loss costs no
/// timeout.
class Passengers {
public:
    /// The other end must allow for an acknowledgement to wait this long, and a frame more.
    static constexpr enet_uint32 longest_wait_ms = 55;

    /// Takes a datagram that has only acknowledgements, unless many wait. Says whether it did.
    [[nodiscard]] bool hold_back(Packet datagram, enet_uint32 now);
    /// Puts in the datagram those that fit. With `repeats`, its reliable packets become passengers of a later
    /// one.
    void board(Datagram& datagram, const ENetPeer& peer, enet_uint32 now, bool repeats);

    [[nodiscard]] bool empty() const { return acknowledgements_.empty() && repeats_.empty(); }
    /// Whether they should leave without waiting for another datagram.
    [[nodiscard]] bool are_due(const ENetPeer& peer, enet_uint32 now, enet_uint32 wait_ms);

private:
    struct HeldAcknowledgement {
        ENetProtocolAcknowledge command;
        enet_uint32 since;
    };

    [[nodiscard]] bool has_repeats_due(const ENetPeer& peer, enet_uint32 now);
    void keep_reliable(Packet commands, enet_uint32 now);

    std::vector<HeldAcknowledgement> acknowledgements_;
    std::vector<std::uint8_t> repeats_;
    enet_uint32 repeats_since_ = 0;
};

}  // namespace ilk
