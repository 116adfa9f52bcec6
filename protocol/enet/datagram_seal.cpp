#include "protocol/enet/datagram_seal.hpp"

#include <algorithm>
#include <cstring>
#include <limits>

#include "protocol/enet/zero_packing.hpp"

namespace ilk {
namespace {

/// ENet's flag for a compressed datagram, which it is never asked to make.
constexpr std::uint8_t sealed_flag = ENET_PROTOCOL_HEADER_FLAG_COMPRESSED >> 8U;
constexpr std::size_t counter_bytes = 4;
constexpr std::size_t clear_bytes = address_bytes + counter_bytes;
constexpr std::uint32_t replay_window = 64;
constexpr enet_uint32 memory_of_loss_ms = 30'000;

// The first byte inside.
constexpr std::uint8_t padding_mask = 7;  ///< How many zeros the unpacking adds at the end.
constexpr std::uint8_t packed_flag = 8;
constexpr std::uint8_t missed_some_flag = 16;

static_assert(DatagramSeal::added_bytes == counter_bytes + 1 + DatagramCipher::tag_bytes - checksum_bytes);

using Scratch = std::array<std::uint8_t, 1 + room_to_pack(sizeof(Datagram::storage))>;

}  // namespace

bool DatagramSeal::is_sealed(Packet datagram) {
    return !datagram.empty() && (datagram[0] & sealed_flag) != 0;
}

void DatagramSeal::seal(Datagram& datagram, enet_uint32 now, bool keeps_size) {
    if (sent_ == std::numeric_limits<std::uint32_t>::max()) {
        datagram.size = 0;
        return;
    }
    // The time takes the checksum's place, so that all that is sealed lies together.
    std::uint8_t* const bytes = datagram.storage.data();
    std::memmove(&bytes[clear_bytes], &bytes[address_bytes], has_time(datagram.bytes()) ? time_bytes : 0);
    const Packet body = datagram.bytes().subspan(clear_bytes);

    Scratch inside;
    std::size_t size = pack_zeros(body, &inside[1]);
    inside[0] = packed_flag | (-body.size() & padding_mask);
    if (keeps_size || size >= body.size()) {
        size = body.size();
        std::ranges::copy(body, &inside[1]);
        inside[0] = 0;
    }
    if (last_gap_at_ && now - *last_gap_at_ < memory_of_loss_ms) inside[0] |= missed_some_flag;

    bytes[0] |= sealed_flag;
    const enet_uint32 counter = ENET_HOST_TO_NET_32(++sent_);
    std::memcpy(&bytes[address_bytes], &counter, counter_bytes);
    cipher_->seal(sent_, {bytes, clear_bytes}, {inside.data(), 1 + size}, &bytes[clear_bytes]);
    datagram.size = clear_bytes + 1 + size + DatagramCipher::tag_bytes;
}

bool DatagramSeal::is_fresh(std::uint32_t counter) const {
    if (counter > highest_received_) return true;
    const std::uint32_t age = highest_received_ - counter;
    return age < replay_window && (received_ >> age & 1U) == 0;
}

void DatagramSeal::note_received(std::uint32_t counter, enet_uint32 now) {
    if (counter > highest_received_) {
        const std::uint32_t advance = counter - highest_received_;
        if (advance > 1) last_gap_at_ = now;
        received_ = advance < replay_window ? received_ << advance : 0;
        highest_received_ = counter;
    }
    received_ |= std::uint64_t{1} << (highest_received_ - counter);
}

std::optional<std::size_t> DatagramSeal::open(Packet sealed, std::span<std::uint8_t> plain, enet_uint32 now) {
    constexpr std::size_t frame_bytes = clear_bytes + 1 + DatagramCipher::tag_bytes;
    if (sealed.size() <= frame_bytes || sealed.size() > std::min(plain.size(), sizeof(Datagram::storage)))
        return std::nullopt;
    enet_uint32 counter = 0;
    std::memcpy(&counter, &sealed[address_bytes], counter_bytes);
    counter = ENET_NET_TO_HOST_32(counter);

    Scratch inside;
    if (!is_fresh(counter) ||
        !cipher_->open(counter, sealed.first(clear_bytes), sealed.subspan(clear_bytes), inside.data()))
        return std::nullopt;
    note_received(counter, now);
    is_lossy_ = (inside[0] & missed_some_flag) != 0;

    const Packet content{&inside[1], sealed.size() - frame_bytes};
    std::memmove(plain.data(), sealed.data(), address_bytes);
    plain[0] &= static_cast<std::uint8_t>(~sealed_flag);
    std::size_t size = content.size();
    if ((inside[0] & packed_flag) != 0) {
        const std::optional<std::size_t> padded = unpack_zeros(content, plain.subspan(clear_bytes));
        if (!padded) return std::nullopt;
        size = *padded - (inside[0] & padding_mask);
    } else {
        std::ranges::copy(content, &plain[clear_bytes]);
    }
    if (size < time_bytes) return std::nullopt;

    std::memmove(&plain[address_bytes], &plain[clear_bytes], has_time(plain) ? time_bytes : 0);
    std::fill_n(&plain[head_bytes(plain) - checksum_bytes], checksum_bytes, 0);
    return clear_bytes + size;
}

}  // namespace ilk
