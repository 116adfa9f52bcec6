#include "tools/network/udp_socket.hpp"

#include <netinet/in.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <unistd.h>

#include <array>
#include <system_error>

namespace ilk {
namespace {

struct SocketAddress {
    sockaddr_in fields{.sin_family = AF_INET};
    socklen_t size = sizeof fields;

    SocketAddress() = default;
    explicit SocketAddress(Endpoint endpoint) {
        fields.sin_addr.s_addr = endpoint.address;
        fields.sin_port = htons(endpoint.port);
    }

    sockaddr* raw() { return reinterpret_cast<sockaddr*>(&fields); }
    [[nodiscard]] Endpoint endpoint() const { return {fields.sin_addr.s_addr, ntohs(fields.sin_port)}; }
};

}  // namespace

UdpSocket::UdpSocket(bool loopback_only)
    : descriptor_{socket(AF_INET, SOCK_DGRAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0)} {
    SocketAddress address{{htonl(loopback_only ? INADDR_LOOPBACK : INADDR_ANY), 0}};
    if (descriptor_ < 0 || bind(descriptor_, address.raw(), address.size) != 0) {
        const std::string cause = std::generic_category().message(errno);
        close(descriptor_);
        throw NetworkError{"cannot open a UDP socket: " + cause};
    }
    constexpr int buffer_bytes = 4 << 20;
    setsockopt(descriptor_, SOL_SOCKET, SO_RCVBUF, &buffer_bytes, sizeof buffer_bytes);
}

UdpSocket::~UdpSocket() {
    close(descriptor_);
}

Endpoint UdpSocket::endpoint() const {
    SocketAddress address;
    getsockname(descriptor_, address.raw(), &address.size);
    return address.endpoint();
}

void UdpSocket::send(Endpoint to, std::span<const std::uint8_t> bytes) const {
    SocketAddress address{to};
    sendto(descriptor_, bytes.data(), bytes.size(), 0, address.raw(), address.size);
}

std::optional<Datagram> UdpSocket::receive() const {
    std::array<std::uint8_t, 65535> buffer;
    SocketAddress from;
    const ssize_t size = recvfrom(descriptor_, buffer.data(), buffer.size(), 0, from.raw(), &from.size);
    if (size < 0) return std::nullopt;
    return Datagram{from.endpoint(), {buffer.begin(), buffer.begin() + size}};
}

void allow_many_sockets() {
    rlimit files{};
    getrlimit(RLIMIT_NOFILE, &files);
    files.rlim_cur = files.rlim_max;
    setrlimit(RLIMIT_NOFILE, &files);
}

}  // namespace ilk
