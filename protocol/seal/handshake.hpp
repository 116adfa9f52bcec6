#pragma once

#include "protocol/seal/token.hpp"

// A sealed link begins on the reliable channel:
//   client: offer, its salt, the ticket      server: challenge, its salt      client, sealed: its holder id
// The server may answer either of the client's packets with a refusal and a reason.

namespace ilk {

using HandshakeTag = std::array<std::uint8_t, 4>;

inline constexpr HandshakeTag offer_tag{'I', 'L', 'K', 'O'};
inline constexpr HandshakeTag challenge_tag{'I', 'L', 'K', 'C'};
inline constexpr HandshakeTag refusal_tag{'I', 'L', 'K', 'R'};

enum class TokenRefusal : std::uint8_t { Forged = 1, Expired, Replayed };

}  // namespace ilk
