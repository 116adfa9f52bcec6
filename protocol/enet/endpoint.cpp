#include "protocol/enet/endpoint.hpp"

#include <array>
#include <charconv>

#include "protocol/enet/enet_links.hpp"

namespace ilk {

bool Endpoint::is_loopback() const {
    return ENET_NET_TO_HOST_32(address) >> 24U == 127;
}

std::string Endpoint::text() const {
    const ENetAddress raw{address, port};
    std::array<char, sizeof "255.255.255.255"> digits{};
    enet_address_get_host_ip(&raw, digits.data(), digits.size());
    return digits.data() + (':' + std::to_string(port));
}

Endpoint resolve(const std::string& host, std::uint16_t port) {
    const EnetLibrary library;
    ENetAddress found{};
    if (host.empty() || enet_address_set_host(&found, host.c_str()) != 0) {
        throw NetworkError{"cannot find an IPv4 address for '" + host + "'"};
    }
    return {found.host, port};
}

Endpoint resolve(std::string_view host_and_port) {
    const std::size_t colon = host_and_port.find(':');
    std::uint16_t port = default_port;
    if (colon != std::string_view::npos) {
        const std::string_view digits = host_and_port.substr(colon + 1);
        const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), port);
        if (error != std::errc{} || end != digits.data() + digits.size() || port == 0) {
            throw NetworkError{"'" + std::string{host_and_port} +
                               "' is not HOST:PORT, with an IPv4 host and a port from 1 to 65535"};
        }
    }
    return resolve(std::string{host_and_port.substr(0, colon)}, port);
}

}  // namespace ilk
