#pragma once

#include "protocol/seal/handshake.hpp"
#include "protocol/seal/link_cipher.hpp"

namespace ilk {

/// All that the two ends have said in the clear. It goes into the keys, so they agree on it or have no link.
struct ExchangeTranscript {
    Key client_salt{};
    Key server_public{};
    Sealings server_sealings = 0;
    Key client_public{};
    Sealing chosen = Sealing::Packets;
};

struct ExchangedKeys {
    LinkKeys of_packets;
    LinkKeys of_datagrams;
};

/// One end's key pair for one link. It is wiped when it goes, so a token's secret opens no traffic
/// afterwards.
class KeyExchange {
public:
    KeyExchange() : KeyExchange(random_key()) {}
    explicit KeyExchange(Key seed);
    KeyExchange(const KeyExchange&) = delete;
    KeyExchange& operator=(const KeyExchange&) = delete;
    ~KeyExchange();

    [[nodiscard]] const Key& public_key() const { return public_; }
    /// Nothing if the other end's key is of no use.
    [[nodiscard]] std::optional<ExchangedKeys> finish(const Key& token_secret,
                                                      const ExchangeTranscript& said) const;

private:
    Key public_{};
    Key secret_{};
};

}  // namespace ilk
