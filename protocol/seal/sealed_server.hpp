#pragma once

#include <functional>
#include <memory>

#include "protocol/seal/token.hpp"

namespace ilk {

struct SealLimits {
    std::size_t pending_handshakes = 1024;  ///< One more pushes the oldest out.
    std::uint64_t handshake_seconds = 10;
    /// How long after its last link a token's holder may return, expired or not: a session's 60 s, and time
    /// to connect.
    std::uint64_t return_seconds = 70;
    std::size_t remembered_tokens = 250'000;
};

/// Totals since the server began.
struct SealCounts {
    std::uint64_t accepted = 0;
    std::uint64_t without_token = 0;
    std::uint64_t forged = 0;
    std::uint64_t expired = 0;
    std::uint64_t replayed = 0;
    std::uint64_t dropped_handshakes = 0;
    std::uint64_t over_token_limit = 0;
    std::uint64_t unopened_packets = 0;
};

/// Opens a link only once its client has proved a token, and seals every packet.
class SealedServer : public Transport {
public:
    /// For the handshakes to come. Links that are open stay so.
    virtual void set_keys(std::vector<Key> keys) = 0;
    [[nodiscard]] virtual const SealCounts& counts() const = 0;

    /// Those of an earlier run, before the first poll.
    virtual void recall(std::span<const TokenUse> uses) = 0;
    /// Called as a token is used for the first time.
    std::function<void(const TokenUse&)> on_first_use;
};

/// `carrier` must outlive the result. `clock` gives seconds since 1970, UTC.
[[nodiscard]] std::unique_ptr<SealedServer> make_sealed_server(Transport& carrier, std::vector<Key> keys,
                                                               std::function<std::uint64_t()> clock,
                                                               const SealLimits& limits = {});

}  // namespace ilk
