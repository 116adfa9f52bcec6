#include "protocol/batching/batched_datagrams.hpp"

#include <enet/enet.h>
#include <libdeflate.h>
#include <netinet/in.h>
#include <sys/socket.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdint>
#include <cstring>
#include <span>

namespace ilk {
namespace {

constexpr unsigned datagrams_per_call = 64;

struct DatagramBatch {
    struct Slot {
        sockaddr_in address{};
        iovec extent{};
        std::array<std::uint8_t, ENET_PROTOCOL_MAXIMUM_MTU> bytes{};
    };

    DatagramBatch() {
        for (unsigned index = 0; index < datagrams_per_call; ++index) {
            Slot& slot = slots[index];
            slot.extent = {slot.bytes.data(), slot.bytes.size()};
            headers[index].msg_hdr = {.msg_name = &slot.address,
                                      .msg_namelen = sizeof slot.address,
                                      .msg_iov = &slot.extent,
                                      .msg_iovlen = 1};
        }
    }

    std::array<Slot, datagrams_per_call> slots;
    std::array<mmsghdr, datagrams_per_call> headers{};
    unsigned count = 0;
};

class Outgoing {
public:
    int add(int socket, const ENetAddress& to, std::span<const ENetBuffer> pieces) {
        socket_ = socket;
        DatagramBatch::Slot& slot = batch_.slots[batch_.count];
        std::size_t size = 0;
        for (const ENetBuffer& piece : pieces) {
            if (size + piece.dataLength > slot.bytes.size()) return -1;
            std::memcpy(&slot.bytes[size], piece.data, piece.dataLength);
            size += piece.dataLength;
        }
        slot.address = {.sin_family = AF_INET, .sin_port = htons(to.port), .sin_addr = {to.host}};
        slot.extent.iov_len = size;
        if (++batch_.count == datagrams_per_call || !holds_) send_all();
        return static_cast<int>(size);
    }

    void hold() { holds_ = true; }
    void let_go() {
        holds_ = false;
        send_all();
    }

private:
    /// One that the system refuses is lost, as any datagram may be, and does not hold up the rest.
    void send_all() {
        for (unsigned done = 0; done < batch_.count;) {
            done += std::max(sendmmsg(socket_, &batch_.headers[done], batch_.count - done, MSG_NOSIGNAL), 1);
        }
        batch_.count = 0;
    }

    DatagramBatch batch_;
    int socket_ = -1;
    bool holds_ = false;
};

class Incoming {
public:
    /// As ENet's own: the length, 0 if nothing waits, or -1.
    int take(int socket, ENetAddress& from, const ENetBuffer& into) {
        if (next_ == batch_.count) {
            const int count =
                recvmmsg(socket, batch_.headers.data(), datagrams_per_call, MSG_DONTWAIT, nullptr);
            if (count <= 0) return count == 0 || errno == EWOULDBLOCK ? 0 : -1;
            batch_.count = static_cast<unsigned>(count);
            next_ = 0;
        }
        const DatagramBatch::Slot& slot = batch_.slots[next_];
        const mmsghdr& header = batch_.headers[next_++];
        // An empty datagram must not pass for the end of those that wait.
        const bool is_whole =
            (header.msg_hdr.msg_flags & MSG_TRUNC) == 0 && header.msg_len <= into.dataLength;
        if (!is_whole || header.msg_len == 0) return -1;
        from = {slot.address.sin_addr.s_addr, ntohs(slot.address.sin_port)};
        std::memcpy(into.data, slot.bytes.data(), header.msg_len);
        return static_cast<int>(header.msg_len);
    }

private:
    DatagramBatch batch_;
    unsigned next_ = 0;
};

Outgoing outgoing;
Incoming incoming;

}  // namespace

BatchedSends::BatchedSends() {
    outgoing.hold();
}

BatchedSends::~BatchedSends() {
    outgoing.let_go();
}

}  // namespace ilk

[[gnu::visibility("default")]] int enet_socket_send(ENetSocket socket, const ENetAddress* to,
                                                    const ENetBuffer* pieces, size_t count) {
    return ilk::outgoing.add(socket, *to, {pieces, count});
}

[[gnu::visibility("default")]] int enet_socket_receive(ENetSocket socket, ENetAddress* from, ENetBuffer* into,
                                                       size_t /*count*/) {
    return ilk::incoming.take(socket, *from, *into);
}

enet_uint32 enet_crc32(const ENetBuffer* pieces, size_t count) {
    std::uint32_t sum = 0;
    for (const ENetBuffer& piece : std::span{pieces, count}) {
        sum = libdeflate_crc32(sum, piece.data, piece.dataLength);
    }
    return htonl(sum);
}
