#pragma once

#include <chrono>
#include <memory>
#include <utility>
#include <vector>

#include "protocol/enet/enet_host.hpp"
#include "protocol/enet/path_probe.hpp"
#include "protocol/transport/transport.hpp"
#include "shared/base/flat_map.hpp"

// Only this folder includes this header.

namespace ilk {

/// ENet's own 30 s is long to keep a player waiting, or a slot taken, for a connect that nobody answers.
inline constexpr enet_uint32 handshake_timeout_ms = 5000;

/// One ENet host and its links: all that a server's transport and a client's have in common.
class EnetLinks {
public:
    /// A server's. ENet reads only the datagrams that `admits`. Both throw NetworkError.
    EnetLinks(const Endpoint& listen_on, std::size_t slots, std::function<bool()> admits);
    /// A client's, which starts to connect.
    EnetLinks(const Endpoint& server, LinkId id);
    EnetLinks(const EnetLinks&) = delete;
    EnetLinks& operator=(const EnetLinks&) = delete;
    /// Sends what is queued, and a goodbye, once.
    ~EnetLinks();

    std::optional<LinkEvent> poll();
    void send(LinkId link, Channel channel, Packet packet);
    void flush();
    void close(LinkId link);
    /// Forgets a client's link, without a goodbye.
    void abandon();
    bool seal_datagrams(LinkId link, std::unique_ptr<DatagramCipher> cipher);
    [[nodiscard]] std::uint64_t take_unopened_datagrams() {
        return std::exchange(host_.unopened_datagrams, 0);
    }
    [[nodiscard]] LinkStats stats(LinkId link) const;

    [[nodiscard]] const EnetHost& host() const { return host_; }
    [[nodiscard]] bool saying_goodbye() const { return !goodbyes_.empty(); }

    std::uint64_t socket_errors = 0;
    std::uint64_t links_over_memory = 0;

private:
    /// What we keep for each of ENet's peers, at the same index.
    struct Slot {
        LinkId link = LinkId::None;
        std::size_t unacknowledged_bytes = 0;
        PathProbe probe;
    };

    struct Outgoing {
        ENetPeer* peer;
        enet_uint32 connect_id;  ///< Tells whether the slot has since gone to another link.
        Channel channel;
        ENetPacket* packet;
    };

    struct Goodbye {
        ENetPeer* peer;
        enet_uint32 connect_id;
        bool is_too_narrow = false;
        std::optional<std::chrono::steady_clock::time_point> began;
    };

    [[nodiscard]] ENetPeer* peer_of(LinkId link) const;
    Slot& slot_of(const ENetPeer& peer) { return slots_[peer.incomingPeerID]; }

    bool next_event(ENetEvent& event);
    std::optional<LinkEvent> translate(const ENetEvent& event);
    void break_off(LinkId link);
    void break_off_hoarders();
    void advance_goodbyes();
    void hide_unused_slots();
    void hasten_resends();
    void probe_paths();
    void look_for_probe_answers();
    [[nodiscard]] LinkEvent closing_of(LinkId link) const;
    void discount_stall();

    bool is_client_;
    bool local_;
    std::vector<Slot> slots_;
    EnetHost host_;
    std::unique_ptr<ENetPacket, decltype(&enet_packet_destroy)> polled_{nullptr, enet_packet_destroy};
    FlatMap<LinkId, ENetPeer*> peers_;
    std::uint32_t links_opened_ = 0;
    enet_uint32 resends_hastened_at_ = 0;
    enet_uint32 polled_at_ = enet_time_get();
    std::vector<Outgoing> outbox_;
    std::vector<Goodbye> goodbyes_;
    std::vector<LinkId> broken_off_;
    std::vector<LinkId> probing_;
    bool path_is_too_narrow_ = false;              ///< A client's, in either direction.
    std::optional<std::uint32_t> datagrams_left_;  ///< In the drain that is under way.
};

}  // namespace ilk
