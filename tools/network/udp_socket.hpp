#pragma once

#include <optional>
#include <span>
#include <vector>

#include "protocol/enet/endpoint.hpp"

namespace ilk {

/// Raises this process's limit on open files as far as it may: each client has a socket.
void allow_many_sockets();

struct Datagram {
    Endpoint from;
    std::vector<std::uint8_t> bytes;
};

/// A UDP socket that never blocks, on a port that the system chooses.
class UdpSocket {
public:
    /// Throws NetworkError.
    explicit UdpSocket(bool loopback_only);
    UdpSocket(const UdpSocket&) = delete;
    UdpSocket& operator=(const UdpSocket&) = delete;
    ~UdpSocket();

    [[nodiscard]] int descriptor() const { return descriptor_; }
    [[nodiscard]] Endpoint endpoint() const;

    void send(Endpoint to, std::span<const std::uint8_t> bytes) const;
    [[nodiscard]] std::optional<Datagram> receive() const;

private:
    int descriptor_;
};

}  // namespace ilk
