#include "protocol/enet/passengers.hpp"

#include <algorithm>
#include <cstring>

namespace ilk {
namespace {

/// More than this is a bulk transfer, whose pace its acknowledgements set.
constexpr std::size_t most_held_acknowledgements = 8;
constexpr std::size_t most_repeated_bytes = 500;
/// A copy in the same burst would too often be lost with it.
constexpr enet_uint32 least_gap_before_repeat_ms = 10;
/// ENet ignores an acknowledgement that seems to come from the future, as rounding could make one.
constexpr enet_uint32 rounding_ms = 4;

int kind_of(Packet command) {
    return command[0] & ENET_PROTOCOL_COMMAND_MASK;
}

/// Of the first of the commands, which ENet has written, with its data.
std::size_t size_of_first(Packet commands) {
    ENetProtocol command{};
    std::memcpy(&command, commands.data(), std::min(sizeof command, commands.size()));
    const std::size_t head = enet_protocol_command_size(command.header.command);
    switch (kind_of(commands)) {
        case ENET_PROTOCOL_COMMAND_SEND_RELIABLE:
            return head + ENET_NET_TO_HOST_16(command.sendReliable.dataLength);
        case ENET_PROTOCOL_COMMAND_SEND_UNRELIABLE:
            return head + ENET_NET_TO_HOST_16(command.sendUnreliable.dataLength);
        case ENET_PROTOCOL_COMMAND_SEND_FRAGMENT:
        case ENET_PROTOCOL_COMMAND_SEND_UNRELIABLE_FRAGMENT:
            return head + ENET_NET_TO_HOST_16(command.sendFragment.dataLength);
        default:
            return head;
    }
}

void insert_at(Datagram& datagram, std::size_t place, const void* bytes, std::size_t count) {
    std::memmove(&datagram.storage[place + count], &datagram.storage[place], datagram.size - place);
    std::memcpy(&datagram.storage[place], bytes, count);
    datagram.size += count;
}

/// ENet acknowledges nothing in a datagram that lacks it.
void add_time(Datagram& datagram, enet_uint32 now) {
    if (has_time(datagram.bytes())) return;
    const enet_uint16 time = in_network_order(now);
    insert_at(datagram, address_bytes, &time, time_bytes);
    datagram.storage[0] |= ENET_PROTOCOL_HEADER_FLAG_SENT_TIME >> 8U;
}

}  // namespace

bool Passengers::hold_back(Packet datagram, enet_uint32 now) {
    constexpr std::size_t each = sizeof(ENetProtocolAcknowledge);
    const Packet commands = datagram.subspan(head_bytes(datagram));
    if (commands.empty() || acknowledgements_.size() + commands.size() / each > most_held_acknowledgements)
        return false;
    for (std::size_t place = 0; place < commands.size(); place += each) {
        if (kind_of(commands.subspan(place)) != ENET_PROTOCOL_COMMAND_ACKNOWLEDGE) return false;
    }
    for (std::size_t place = 0; place < commands.size(); place += each) {
        HeldAcknowledgement& held = acknowledgements_.emplace_back(HeldAcknowledgement{.since = now});
        std::memcpy(&held.command, &commands[place], each);
    }
    return true;
}

bool Passengers::has_repeats_due(const ENetPeer& peer, enet_uint32 now) {
    if (repeats_.empty()) return false;
    if (enet_list_empty(&peer.sentReliableCommands)) repeats_.clear();
    return !repeats_.empty() && now - repeats_since_ >= least_gap_before_repeat_ms;
}

bool Passengers::are_due(const ENetPeer& peer, enet_uint32 now, enet_uint32 wait_ms) {
    return has_repeats_due(peer, now) ||
           (!acknowledgements_.empty() && now - acknowledgements_.front().since >= wait_ms);
}

void Passengers::keep_reliable(Packet commands, enet_uint32 now) {
    while (!commands.empty()) {
        const Packet command = commands.first(size_of_first(commands));
        commands = commands.subspan(command.size());
        if (kind_of(command) != ENET_PROTOCOL_COMMAND_SEND_RELIABLE) continue;
        if (repeats_.size() + command.size() > most_repeated_bytes) return;
        if (repeats_.empty()) repeats_since_ = now;
        repeats_.insert(repeats_.end(), command.begin(), command.end());
    }
}

void Passengers::board(Datagram& datagram, const ENetPeer& peer, enet_uint32 now, bool repeats) {
    const std::size_t own_bytes = datagram.size - head_bytes(datagram.bytes());
    const auto has_room_for = [&](std::size_t bytes) { return datagram.size + bytes <= peer.mtu; };
    if (has_repeats_due(peer, now) && has_room_for(time_bytes + repeats_.size())) {
        add_time(datagram, now);
        insert_at(datagram, head_bytes(datagram.bytes()), repeats_.data(), repeats_.size());
        repeats_.clear();
    }
    while (!acknowledgements_.empty() && has_room_for(sizeof(ENetProtocolAcknowledge))) {
        auto [command, since] = acknowledgements_.back();
        acknowledgements_.pop_back();
        // The wait is no part of the round trip.
        const enet_uint32 waited = std::max(now - since, rounding_ms) - rounding_ms;
        command.receivedSentTime = in_network_order(ENET_NET_TO_HOST_16(command.receivedSentTime) + waited);
        insert_at(datagram, head_bytes(datagram.bytes()), &command, sizeof command);
    }
    if (repeats) keep_reliable(datagram.bytes().last(own_bytes), now);
}

}  // namespace ilk
