#pragma once

#include <functional>
#include <memory>

#include "platform/sockets/udp_socket.hpp"
#include "protocol/enet/address_book.hpp"
#include "protocol/enet/datagram_seal.hpp"
#include "protocol/enet/passengers.hpp"

// ENet's core reaches its system through a few functions. A program that links protocol/enet_layer has ours
// in their place, and so IPv6, many datagrams to a system call, and a steady clock. A library that shares its
// ENet with a game must leave them alone, and ENet then reads and writes our socket by itself.

namespace ilk {

inline constexpr std::size_t channel_count = 2;
/// What the layer gives ENet for a socket. No system gives one so high.
inline constexpr ENetSocket layer_socket = 0x7ffffff0;

/// Whether the layer is linked, and ENet really calls it.
[[nodiscard]] bool enet_uses_our_layer();

/// An ENet host on a socket of ours.
class EnetHost {
public:
    struct Sizes {
        std::size_t slots = 1;
        std::size_t batch = 1;  ///< Datagrams to a system call.
        int socket_buffer_bytes = 256 << 10;
    };

    /// Hold one around whatever may make ENet send or receive. When it goes, all that ENet sent has left.
    class Turn {
    public:
        explicit Turn(EnetHost& host);
        Turn(const Turn&) = delete;
        Turn& operator=(const Turn&) = delete;
        ~Turn();

    private:
        EnetHost& host_;
        EnetHost* interrupted_;
    };

    /// Throws NetworkError.
    EnetHost(const Endpoint& local, const Sizes& sizes);
    EnetHost(const EnetHost&) = delete;
    EnetHost& operator=(const EnetHost&) = delete;
    ~EnetHost();

    /// ENet's callbacks have no user pointer. This is the host whose turn it is on this thread.
    [[nodiscard]] static EnetHost& current();

    [[nodiscard]] ENetHost& operator*() const { return *host_; }
    ENetHost* operator->() const { return host_.get(); }
    [[nodiscard]] ENetHost* get() const { return host_.get(); }
    [[nodiscard]] Endpoint endpoint() const { return socket_.endpoint(); }

    /// For enet_socket_send().
    int send(const ENetAddress& to, std::span<const ENetBuffer> pieces);
    /// As enet_socket_receive(): the length, 0 if nothing waits, or -1.
    int receive(ENetAddress& from, const ENetBuffer& into);

    /// Sends a datagram that ENet knows nothing of, and does not make it any smaller.
    void send_probe(const ENetPeer& peer, Packet probe);

    /// Without the layer, nothing tells which of several peers a datagram is for.
    [[nodiscard]] bool can_seal() const { return slots_ == 1 || enet_uses_our_layer(); }
    /// From now on, or else from the first sealed datagram that comes. False if ENet holds packets that came
    /// unsealed.
    bool seal(const ENetPeer& peer, std::unique_ptr<DatagramCipher> cipher, bool at_once);
    [[nodiscard]] bool is_sealed(const ENetPeer& peer) const;
    /// Sends what has waited so long for a datagram to ride in.
    void send_passengers(enet_uint32 wait_ms);

    /// For datagrams that are not sealed.
    static inline ENetChecksumCallback checksum = enet_crc32;

    AddressBook addresses;
    /// Sees each datagram before ENet does, and says whether ENet may.
    std::function<bool()> admits;
    std::uint64_t unopened_datagrams = 0;

private:
    struct SealedPeer {
        DatagramSeal seal;
        bool is_in_force = false;
        bool is_waiting = false;  ///< It is among `waiting_`.
        Passengers passengers;
    };

    static int ENET_CALLBACK intercept(ENetHost* host, ENetEvent* event);
    static enet_uint32 ENET_CALLBACK on_checksum(const ENetBuffer* pieces, std::size_t count);

    /// Null unless the link that is in that slot now has a seal.
    [[nodiscard]] SealedPeer* sealed_peer(const ENetPeer& peer);
    [[nodiscard]] bool open_received();
    [[nodiscard]] enet_uint32 finish_for_enet(std::span<const ENetBuffer> pieces);
    /// Adds its checksum or, with its passengers, its seal.
    void finish(Datagram& datagram, const ENetPeer& peer, bool is_probe = false);
    void note_waiting(SealedPeer& sealed, const ENetPeer& peer);
    void post(const ENetPeer& peer);
    void send_batch();

    UdpSocket socket_;
    std::unique_ptr<ENetHost, decltype(&enet_host_destroy)> host_{nullptr, enet_host_destroy};
    ENetSocket enets_own_socket_ = ENET_SOCKET_NULL;
    std::size_t slots_;
    std::size_t most_aliases_;

    std::vector<std::unique_ptr<SealedPeer>> sealed_;  ///< By slot.
    std::vector<const ENetPeer*> waiting_;             ///< Those with passengers.
    bool was_opened_ = false;                          ///< The datagram that ENet is reading was sealed.

    std::vector<Datagram> outgoing_;
    std::size_t unsent_ = 0;
    std::vector<Datagram> incoming_;
    std::span<const Datagram> unread_;
};

}  // namespace ilk
