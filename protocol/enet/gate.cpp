#include "protocol/enet/gate.hpp"

#include <algorithm>
#include <cstring>

#include "protocol/transport/inbox.hpp"

namespace ilk {
namespace {

constexpr int usual_links_per_address = 256;
/// ENet's memory cap counts only payloads, so tiny ones would slip under it.
constexpr std::size_t least_payload_bytes = 8;
constexpr std::size_t least_fragment_bytes = 512;

/// ENet allocates for the declared length and the declared count on the first fragment, and checks neither
/// against the other.
bool is_sound(const ENetProtocolSendFragment& fragment) {
    const std::size_t total = ENET_NET_TO_HOST_32(fragment.totalLength);
    return total >= least_fragment_bytes && total <= packet_limit(Channel::Reliable, true) &&
           ENET_NET_TO_HOST_32(fragment.fragmentCount) <= total / least_fragment_bytes + 1;
}

/// How many bytes follow the command. Nothing if it is not one that a client of ours sends.
std::optional<std::size_t> payload_bytes(const ENetProtocol& command, bool connecting) {
    const int kind = command.header.command & ENET_PROTOCOL_COMMAND_MASK;
    if (connecting != (kind == ENET_PROTOCOL_COMMAND_CONNECT)) return std::nullopt;
    const auto at_least_minimum = [](std::size_t bytes) {
        return bytes >= least_payload_bytes ? std::optional{bytes} : std::nullopt;
    };
    switch (kind) {
        case ENET_PROTOCOL_COMMAND_CONNECT:
        case ENET_PROTOCOL_COMMAND_ACKNOWLEDGE:
        case ENET_PROTOCOL_COMMAND_DISCONNECT:
        case ENET_PROTOCOL_COMMAND_PING:
        case ENET_PROTOCOL_COMMAND_BANDWIDTH_LIMIT:
        case ENET_PROTOCOL_COMMAND_THROTTLE_CONFIGURE:
            return 0;
        case ENET_PROTOCOL_COMMAND_SEND_RELIABLE:
            return at_least_minimum(ENET_NET_TO_HOST_16(command.sendReliable.dataLength));
        case ENET_PROTOCOL_COMMAND_SEND_UNRELIABLE:
            return at_least_minimum(ENET_NET_TO_HOST_16(command.sendUnreliable.dataLength));
        case ENET_PROTOCOL_COMMAND_SEND_FRAGMENT:
            if (!is_sound(command.sendFragment)) return std::nullopt;
            return ENET_NET_TO_HOST_16(command.sendFragment.dataLength);
        default:
            return std::nullopt;
    }
}

/// The slot that a well-formed datagram is for. A connect has none yet, and names the highest.
std::optional<std::size_t> addressed_slot(Packet datagram) {
    if (datagram.size() < sizeof(ENetProtocolHeader) || datagram.size() > max_datagram_bytes)
        return std::nullopt;
    const std::size_t slot = address_of(datagram) & ENET_PROTOCOL_MAXIMUM_PEER_ID;
    std::size_t offset = head_bytes(datagram);
    do {
        if (offset >= datagram.size()) return std::nullopt;
        ENetProtocol command{};
        std::memcpy(&command, &datagram[offset], std::min(sizeof command, datagram.size() - offset));
        const auto payload = payload_bytes(command, slot == ENET_PROTOCOL_MAXIMUM_PEER_ID);
        if (!payload) return std::nullopt;
        offset += enet_protocol_command_size(command.header.command) + *payload;
    } while (offset != datagram.size());
    return slot;
}

bool refuse(std::uint64_t& count) {
    ++count;
    return false;
}

}  // namespace

IpAddress subscriber_of(IpAddress address) {
    if (!address.is_ipv4()) std::ranges::fill(std::span{address.bytes}.last<8>(), 0);
    return address;
}

Gate::Gate(const ListenerLimits& limits, bool local, ListenerCounts& counts)
    : limits_{limits},
      links_per_address_{limits.links_per_address.value_or(local ? max_enet_links : usual_links_per_address)},
      counts_{counts},
      connect_by_slot_(static_cast<std::size_t>(limits.links)),
      subscriber_by_slot_(static_cast<std::size_t>(limits.links)),
      datagrams_by_slot_(static_cast<std::size_t>(limits.links)) {}

bool Gate::admits(const EnetHost& receiver) {
    ENetHost& host = *receiver;
    ++counts_.datagrams_in;
    if (const enet_uint32 second = host.serviceTime / 1000; second != second_) {
        second_ = second;
        connects_ = 0;
        connects_by_address_.clear();
        std::fill(datagrams_by_slot_.begin(), datagrams_by_slot_.end(), 0);
    }

    const auto slot = addressed_slot({host.receivedData, host.receivedDataLength});
    if (slot == ENET_PROTOCOL_MAXIMUM_PEER_ID) {
        return admits_connect(host,
                              subscriber_of(receiver.addresses.endpoint_of(host.receivedAddress).address));
    }
    if (!slot || *slot >= connect_by_slot_.size()) return refuse(counts_.malformed_datagrams);
    return within_rate(host, *slot);
}

bool Gate::within_rate(const ENetHost& host, std::size_t slot) {
    // A stranger who names the slot must not use up its owner's allowance.
    const ENetAddress& owner = host.peers[slot].address;
    if (owner.host != host.receivedAddress.host || owner.port != host.receivedAddress.port) return false;
    if (++datagrams_by_slot_[slot] <= limits_.datagrams_per_link_per_second) return true;
    return refuse(counts_.datagrams_over_rate);
}

bool Gate::admits_connect(ENetHost& host, const IpAddress& address) {
    if (connects_ >= limits_.connects_per_second) return refuse(counts_.connects_over_rate);
    if (++connects_by_address_[address] > 2 * links_per_address_) return refuse(counts_.connects_over_rate);
    ++connects_;
    host.peerCount = connect_by_slot_.size();

    int taken = 0;
    int from_address = 0;
    int pending = 0;
    ENetPeer* oldest_pending = nullptr;
    for (ENetPeer& peer : std::span{host.peers, host.peerCount}) {
        std::uint64_t& connected = connect_by_slot_[peer.incomingPeerID];
        if (peer.state == ENET_PEER_STATE_DISCONNECTED) {
            connected = counts_.datagrams_in;  // ENet is about to give it one of the free slots.
            subscriber_by_slot_[peer.incomingPeerID] = address;
            continue;
        }
        ++taken;
        if (subscriber_by_slot_[peer.incomingPeerID] == address) ++from_address;
        if (peer.state != ENET_PEER_STATE_ACKNOWLEDGING_CONNECT) continue;
        ++pending;
        enet_peer_timeout(&peer, 0, 0, handshake_timeout_ms);
        if (!oldest_pending || connected < connect_by_slot_[oldest_pending->incomingPeerID])
            oldest_pending = &peer;
    }
    if (from_address >= links_per_address_) return refuse(counts_.connects_over_address_limit);

    // Refusing the newcomer would let forged connects, which are never completed, lock everybody out.
    const bool full = taken == limits_.links;
    if (oldest_pending && (full || pending >= limits_.pending_handshakes)) {
        ++counts_.handshakes_pushed_out;
        connect_by_slot_[oldest_pending->incomingPeerID] = counts_.datagrams_in;
        subscriber_by_slot_[oldest_pending->incomingPeerID] = address;
        enet_peer_reset(oldest_pending);
    } else if (full) {
        return refuse(counts_.connects_when_full);
    }
    return true;
}

}  // namespace ilk
