#pragma once

#include "protocol/seal/token.hpp"

namespace ilk {

/// What each end draws for each link. Both go into the link's keys, so no two links have the same keys,
/// whatever the other end replays and however often either restarts.
struct LinkSalts {
    Key client{};
    Key server{};
};

struct LinkKeys {
    Key to_server{};
    Key to_client{};
};

[[nodiscard]] LinkKeys keys_from(const Key& token_secret, Packet input);
/// As release 1 does, without an exchange.
[[nodiscard]] LinkKeys derive_link_keys(const Key& token_secret, const LinkSalts& salts);

/// Makes `sealed` the packet as the `counter`th of its channel. No counter may be used twice with a key.
void seal_packet(const Key& key, Channel channel, std::uint64_t counter, Packet plain,
                 std::vector<std::uint8_t>& sealed);

/// Seals what one end of a link sends, and opens what it receives.
class LinkCipher {
public:
    LinkCipher(const Key& sending, const Key& receiving) : sending_{sending}, receiving_{receiving} {}

    void seal(Channel channel, Packet plain, std::vector<std::uint8_t>& sealed);
    /// False, and as if the packet had never come, if it is forged, damaged, repeated or out of order.
    [[nodiscard]] bool open(Channel channel, Packet sealed, std::vector<std::uint8_t>& plain);

private:
    Key sending_;
    Key receiving_;
    // The latest counter of each channel.
    std::array<std::uint64_t, 2> sent_{};
    std::array<std::uint64_t, 2> received_{};
};

}  // namespace ilk
