#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>
#include <string_view>

namespace ilk {

inline constexpr std::uint16_t default_port = 7777;

/// An address that cannot be read, found or bound. The text names it and says why.
class NetworkError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// An IPv4 address and a UDP port.
struct Endpoint {
    std::uint32_t address = 0;  ///< In network byte order.
    std::uint16_t port = 0;

    [[nodiscard]] bool is_loopback() const;
    [[nodiscard]] std::string text() const;
    bool operator==(const Endpoint&) const = default;
};

/// Both throw NetworkError, and block while a name is looked up.
[[nodiscard]] Endpoint resolve(const std::string& host, std::uint16_t port);
/// Reads "HOST:PORT", or "HOST" for the default port.
[[nodiscard]] Endpoint resolve(std::string_view host_and_port);

}  // namespace ilk
