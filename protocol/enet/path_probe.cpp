#include "protocol/enet/path_probe.hpp"

#include <algorithm>
#include <cstring>

namespace ilk {
namespace {

/// ENet acknowledges a ping on any channel, and drops data on one that does not exist.
constexpr enet_uint8 probe_channel = 0xfe;
constexpr std::size_t tiny_probe_bytes = 32;

constexpr int quick_rounds = 25;
constexpr enet_uint32 quick_round_ms = 200;
constexpr enet_uint32 slow_round_ms = 10'000;
/// Loss alone does that to one link in 3^10, however heavy it is.
constexpr int tiny_answers_to_give_up = 10;

#pragma pack(push, 1)
struct Probe {
    ENetProtocolHeader header;
    enet_uint32 checksum;
    ENetProtocolPing ping;  ///< Its sequence number is the probe's size.
    ENetProtocolSendUnreliable padding;
    std::array<std::uint8_t, max_datagram_bytes> zeros;
};
#pragma pack(pop)

void send_probe(EnetHost& host, const ENetPeer& peer, std::size_t bytes) {
    const std::size_t unsealed =
        std::max(bytes - (host.is_sealed(peer) ? DatagramSeal::added_bytes : 0), offsetof(Probe, zeros));
    Probe probe{};
    probe.header = {in_network_order(timed_address_for(peer)), in_network_order(host->serviceTime)};
    probe.ping.header = {int{ENET_PROTOCOL_COMMAND_PING} | int{ENET_PROTOCOL_COMMAND_FLAG_ACKNOWLEDGE},
                         probe_channel, in_network_order(bytes)};
    probe.padding.header = {ENET_PROTOCOL_COMMAND_SEND_UNRELIABLE, probe_channel, 0};
    probe.padding.dataLength = in_network_order(unsealed - offsetof(Probe, zeros));

    host.send_probe(peer, {reinterpret_cast<const std::uint8_t*>(&probe), unsealed});
}

}  // namespace

void PathProbe::send(EnetHost& host, const ENetPeer& peer) {
    const enet_uint32 pause = rounds_ < quick_rounds ? quick_round_ms : slow_round_ms;
    if (rounds_ > 0 && host->serviceTime - last_round_at_ < pause) return;
    last_round_at_ = host->serviceTime;
    send_probe(host, peer, max_datagram_bytes);
    if (rounds_++ == 0 || largest_answered_ >= safe_datagram_bytes) return;
    send_probe(host, peer, safe_datagram_bytes);
    send_probe(host, peer, tiny_probe_bytes);
}

/// ENet puts a datagram's acknowledgements first.
void PathProbe::read(Packet datagram) {
    ENetProtocolAcknowledge answer{};
    for (std::size_t offset = head_bytes(datagram); offset + sizeof answer <= datagram.size();
         offset += sizeof answer) {
        std::memcpy(&answer, &datagram[offset], sizeof answer);
        if (answer.header.command != ENET_PROTOCOL_COMMAND_ACKNOWLEDGE) return;
        if (answer.header.channelID != probe_channel) continue;
        const std::size_t bytes = ENET_NET_TO_HOST_16(answer.receivedReliableSequenceNumber);
        if (bytes == tiny_probe_bytes) tiny_answers_ = std::min(tiny_answers_ + 1, rounds_);
        if (bytes == safe_datagram_bytes || bytes == max_datagram_bytes) {
            largest_answered_ = std::max(largest_answered_, bytes);
        }
    }
}

bool PathProbe::is_too_narrow() const {
    return largest_answered_ == 0 && tiny_answers_ >= tiny_answers_to_give_up;
}

}  // namespace ilk
