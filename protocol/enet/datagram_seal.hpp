#pragma once

#include <memory>

#include "platform/sockets/udp_socket.hpp"
#include "protocol/enet/enet_datagram.hpp"

namespace ilk {

/// Turns ENet's datagrams into sealed ones and back, for one end of a link. docs/security.md has the format.
class DatagramSeal {
public:
    /// At most this much is added.
    static constexpr std::size_t added_bytes = 17;

    explicit DatagramSeal(std::unique_ptr<DatagramCipher> cipher) : cipher_(std::move(cipher)) {}

    [[nodiscard]] static bool is_sealed(Packet datagram);

    /// A probe of the path must keep its size. With its counter used up, it leaves nothing to send.
    void seal(Datagram& datagram, enet_uint32 now, bool keeps_size = false);
    /// Puts ENet's datagram in `plain`, with a checksum of 0, and gives its size. Nothing if it is forged,
    /// damaged or repeated. `plain` may be where `sealed` is.
    [[nodiscard]] std::optional<std::size_t> open(Packet sealed, std::span<std::uint8_t> plain,
                                                  enet_uint32 now);

    /// Whether the other end has missed a datagram of late.
    [[nodiscard]] bool is_lossy() const { return is_lossy_; }

private:
    [[nodiscard]] bool is_fresh(std::uint32_t counter) const;
    void note_received(std::uint32_t counter, enet_uint32 now);

    std::unique_ptr<DatagramCipher> cipher_;
    std::uint32_t sent_ = 0;
    std::uint32_t highest_received_ = 0;
    std::uint64_t received_ = 1;  ///< Bit n stands for the counter that is n below the highest.
    std::optional<enet_uint32> last_gap_at_;
    bool is_lossy_ = false;
};

}  // namespace ilk
