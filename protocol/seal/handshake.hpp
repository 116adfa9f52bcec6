#pragma once

#include "protocol/seal/token.hpp"

// A sealed link begins on the reliable channel. docs/security.md has the packets.
//   client: offer, its salt, the ticket
//   server: exchange, its public key, the sealings that it has
//   client: its public key, the sealing that it chose and, sealed, its holder id
//   server: accepted, if the link seals datagrams
// If either end is of release 1, the server sends a challenge with a salt, and the client only its holder id.
// The server may answer either of the client's packets with a refusal and a reason.

namespace ilk {

using HandshakeTag = std::array<std::uint8_t, 4>;

inline constexpr HandshakeTag offer_tag{'I', 'L', 'K', 'O'};
inline constexpr HandshakeTag challenge_tag{'I', 'L', 'K', 'C'};
inline constexpr HandshakeTag exchange_tag{'I', 'L', 'K', 'X'};
inline constexpr HandshakeTag accepted_tag{'I', 'L', 'K', 'A'};
inline constexpr HandshakeTag refusal_tag{'I', 'L', 'K', 'R'};

/// A client that knows the exchange begins its salt so. The salt goes into the keys, so nobody can strike
/// that out.
inline constexpr std::array<std::uint8_t, 8> exchange_mark{'e', 'x', 'c', 'h', 'a', 'n', 'g', 'e'};

enum class TokenRefusal : std::uint8_t { Forged = 1, Expired, Replayed };

/// From the least to the most preferred.
enum class Sealing : std::uint8_t { Packets, ChaChaDatagrams, AesDatagrams };
using Sealings = std::uint8_t;

[[nodiscard]] constexpr Sealings bit_of(Sealing sealing) {
    return sealing <= Sealing::AesDatagrams ? static_cast<Sealings>(1U << static_cast<unsigned>(sealing)) : 0;
}

}  // namespace ilk
