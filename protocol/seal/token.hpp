#pragma once

#include <array>
#include <stdexcept>
#include <vector>

#include "protocol/transport/transport.hpp"

// docs/security.md gives the layout of a token.

namespace ilk {

using Key = std::array<std::uint8_t, 32>;
using TokenNonce = std::array<std::uint8_t, 24>;

inline constexpr std::size_t max_keys = 16;

/// A key file or a token that cannot be read or made. The text never quotes either.
class SealError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

[[nodiscard]] Key random_key();
[[nodiscard]] std::string key_text(const Key& key);

/// One key a line, in hexadecimal; `#` starts a comment. The first key mints, and all of them verify.
[[nodiscard]] std::vector<Key> parse_keys(std::string_view text, const std::string& file_name);

/// All that a token holds. `secret` and `nonce` must be fresh random bytes for each.
struct TokenContents {
    Grant grant;
    std::uint64_t expires = 0;  ///< In seconds since 1970, UTC.
    Key secret{};
    TokenNonce nonce{};
};

/// Whose a token has become.
struct TokenUse {
    TokenNonce nonce{};
    Key holder{};
    std::uint64_t expires = 0;
};

[[nodiscard]] std::string token_text(const Key& key, const TokenContents& contents);
[[nodiscard]] std::string mint_token(const Key& key, const Grant& grant, std::uint64_t expires);

/// A token as its holder sees it. The ticket is shown to the server; the secret never leaves the client.
struct HeldToken {
    Key secret{};
    std::vector<std::uint8_t> ticket;
};

[[nodiscard]] HeldToken read_token(std::string_view text);

/// Nothing unless one of `keys` sealed it.
[[nodiscard]] std::optional<TokenContents> open_ticket(std::span<const Key> keys, Packet ticket);

}  // namespace ilk
