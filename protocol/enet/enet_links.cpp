#include "protocol/enet/enet_links.hpp"

#include <algorithm>
#include <utility>

#include "protocol/transport/inbox.hpp"

namespace ilk {
namespace {

constexpr int server_socket_buffer_bytes = 4 << 20;
constexpr std::size_t server_waiting_bytes = std::size_t{256} << 10U;
constexpr std::chrono::seconds goodbye_patience{2};
/// What a goodbye carries when the path is its cause.
constexpr enet_uint32 narrow_path_code = 1;

constexpr std::uint32_t datagrams_per_service = 256;
constexpr std::uint32_t datagrams_per_drain = 64 * datagrams_per_service;
/// Each service walks every slot, so it costs as much as several datagrams even if it read only one.
constexpr std::uint32_t least_service_cost = 16;

/// ENet leaves its checksum out of the count. Any link may come to be sealed, with fragments already cut.
void limit_datagrams(ENetPeer& peer, std::size_t bytes) {
    peer.mtu = static_cast<enet_uint32>(bytes - checksum_bytes - DatagramSeal::added_bytes);
}

void count_as_acknowledged(ENetPacket* packet) {
    *static_cast<std::size_t*>(packet->userData) -= packet->dataLength;
}

/// The throttle would drop poses whenever a long frame delays an acknowledgement. The other end can turn it
/// on again, so this is repeated with each send.
void stop_throttle(ENetPeer& peer) {
    peer.packetThrottleDeceleration = 0;
    peer.packetThrottle = ENET_PEER_PACKET_THROTTLE_SCALE;
}

/// ENet waits for four times the variance, and the other end may hold an acknowledgement back.
void allow_for_held_acknowledgements(ENetPeer& peer) {
    constexpr enet_uint32 frame_ms = 25;
    peer.roundTripTimeVariance =
        std::max(peer.roundTripTimeVariance, (Passengers::longest_wait_ms + frame_ms) / 4);
}

/// ENet has no setting for this.
void limit_resend_waits(ENetPeer& peer, enet_uint32 now) {
    const enet_uint32 longest =
        std::max(longest_resend_wait_ms, peer.roundTripTime + 4 * peer.roundTripTimeVariance);
    ENetList& waiting = peer.sentReliableCommands;
    for (ENetListNode* node = enet_list_begin(&waiting); node != enet_list_end(&waiting); node = node->next) {
        auto& command = *static_cast<ENetOutgoingCommand*>(static_cast<void*>(node));
        if (command.roundTripTimeout <= longest) continue;
        command.roundTripTimeout = longest;
        peer.nextTimeout = now;
    }
}

}  // namespace

EnetLinks::EnetLinks(const Endpoint& listen_on, std::size_t slots, std::function<bool()> admits)
    : is_client_{false},
      local_{listen_on.is_loopback()},
      slots_(slots),
      host_{listen_on, {slots, datagrams_per_call, server_socket_buffer_bytes}} {
    host_->maximumPacketSize = packet_limit(Channel::Reliable, false);
    host_->maximumWaitingData = server_waiting_bytes;
    host_.admits = [this, admits = std::move(admits)] {
        if (!admits()) return false;
        look_for_probe_answers();
        return true;
    };
}

EnetLinks::EnetLinks(const Endpoint& server, LinkId id)
    : is_client_{true},
      local_{server.is_loopback()},
      slots_(1),
      host_{{server.address.any_of_its_kind()}, {}} {
    host_->maximumPacketSize = packet_limit(Channel::Reliable, false);
    host_.admits = [this] {
        // A server that listens on every address may answer from another than the one connected to, as in a
        // container. The checksum, which holds the link's random id, still tells it from a stranger.
        host_->receivedAddress.host = host_->peers[0].address.host;
        look_for_probe_answers();
        return true;
    };

    const EnetHost::Turn turn{host_};
    const ENetAddress address = host_.addresses.for_enet(server);
    ENetPeer* peer = enet_host_connect(host_.get(), &address, channel_count, 0);
    if (!peer) throw NetworkError{"cannot connect to " + server.text()};
    enet_peer_timeout(peer, 0, 0, handshake_timeout_ms);
    slot_of(*peer).link = id;
    peers_[id] = peer;
    enet_host_flush(host_.get());
}

EnetLinks::~EnetLinks() {
    const EnetHost::Turn turn{host_};
    flush();
    for (ENetPeer& peer : std::span{host_->peers, host_->peerCount}) {
        // ENet's own goodbye makes the other end discard what it has not read, which may be our last words.
        const bool has_last_words = peer.state == ENET_PEER_STATE_DISCONNECT_LATER;
        if (!has_last_words) enet_peer_disconnect_now(&peer, 0);
    }
}

void EnetLinks::abandon() {
    enet_peer_reset(host_->peers);
    probing_.clear();
}

/// ENet looks for timeouts before it reads the socket, so after a stall it would end links whose
/// acknowledgements are waiting there.
void EnetLinks::discount_stall() {
    constexpr enet_uint32 stall_ms = 1000;
    const enet_uint32 now = enet_time_get();
    const enet_uint32 gap = now - std::exchange(polled_at_, now);
    if (gap < stall_ms) return;
    for (ENetPeer& peer : std::span{host_->peers, host_->peerCount}) {
        peer.earliestTimeout = 0;
        ENetList& waiting = peer.sentReliableCommands;
        for (ENetListNode* node = enet_list_begin(&waiting); node != enet_list_end(&waiting);
             node = node->next) {
            static_cast<ENetOutgoingCommand*>(static_cast<void*>(node))->sentTime = now;
        }
    }
}

std::optional<LinkEvent> EnetLinks::poll() {
    const EnetHost::Turn turn{host_};
    if (!datagrams_left_) discount_stall();
    polled_.reset();
    ENetEvent event{};
    while (next_event(event)) {
        if (auto translated = translate(event)) return translated;
    }
    if (broken_off_.empty()) break_off_hoarders();
    if (broken_off_.empty()) {
        datagrams_left_.reset();
        return std::nullopt;
    }
    const LinkId link = broken_off_.back();
    broken_off_.pop_back();
    return closing_of(link);
}

LinkEvent EnetLinks::closing_of(LinkId link) const {
    LinkEvent event{LinkEvent::Kind::Closed, link};
    static_assert(safe_datagram_bytes == 580);
    if (path_is_too_narrow_) event.obstacle = "the path to the server drops datagrams of 580 bytes";
    return event;
}

/// Services the host only when no event is waiting, and only while the socket may hold more.
bool EnetLinks::next_event(ENetEvent& event) {
    std::uint32_t& left = datagrams_left_ ? *datagrams_left_ : datagrams_left_.emplace(datagrams_per_drain);
    while (enet_host_check_events(host_.get(), &event) <= 0) {
        if (left == 0) return false;
        const enet_uint32 before = host_->totalReceivedPackets;
        const int result = enet_host_service(host_.get(), &event, 0);
        const std::uint32_t read = host_->totalReceivedPackets - before;

        // An oversized datagram is enough for an error, and the next call works.
        const bool failed = result < 0 && read < datagrams_per_service;
        const bool link_changed = result > 0 && event.type != ENET_EVENT_TYPE_RECEIVE;
        if (failed) ++socket_errors;
        const bool more = failed || link_changed || read >= datagrams_per_service;
        left -= more ? std::min(left, std::max(read, least_service_cost)) : left;
        if (result > 0) return true;
    }
    return true;
}

std::optional<LinkEvent> EnetLinks::translate(const ENetEvent& event) {
    ENetPeer& peer = *event.peer;
    Slot& slot = slot_of(peer);
    if (event.type == ENET_EVENT_TYPE_RECEIVE) {
        polled_.reset(event.packet);
        if (slot.link == LinkId::None) return std::nullopt;
        return LinkEvent{LinkEvent::Kind::Received,
                         slot.link,
                         static_cast<Channel>(event.channelID),
                         {polled_->data, polled_->dataLength}};
    }
    if (event.type == ENET_EVENT_TYPE_CONNECT) {
        if (!is_client_) slot.link = LinkId{++links_opened_};
        if (slot.link == LinkId::None) return std::nullopt;
        peers_[slot.link] = &peer;
        slot.probe = {};
        probing_.push_back(slot.link);
        limit_datagrams(peer, slot.probe.usable_bytes());
        // Time alone ends a link, however many tries went into it.
        enet_peer_timeout(&peer, 1, 0, 0);
        stop_throttle(peer);
        return LinkEvent{LinkEvent::Kind::Opened, slot.link};
    }
    const LinkId link = std::exchange(slot.link, LinkId::None);
    if (!peers_.erase(link)) return std::nullopt;
    if (is_client_ && event.data == narrow_path_code) path_is_too_narrow_ = true;
    return closing_of(link);
}

/// With every event taken, what ENet still holds is out of order, or leaked from its count. At the cap the
/// link can take nothing more, whereas an honest client resumes on a new one.
void EnetLinks::break_off_hoarders() {
    for (ENetPeer& peer : std::span{host_->peers, host_->peerCount}) {
        const LinkId link = slot_of(peer).link;
        if (link == LinkId::None || peer.totalWaitingData < host_->maximumWaitingData) continue;
        ++links_over_memory;
        break_off(link);
    }
}

void EnetLinks::break_off(LinkId link) {
    close(link);
    broken_off_.push_back(link);
}

void EnetLinks::send(LinkId link, Channel channel, Packet packet) {
    ENetPeer* peer = peer_of(link);
    if (!peer) return;
    const bool reliable = channel == Channel::Reliable;
    const bool fits = packet.size() <= packet_limit(channel, is_client_);
    enet_uint32 flags = reliable ? enet_uint32{ENET_PACKET_FLAG_RELIABLE} : 0;
    // Poses that a narrow path splits may still be lost. A server takes no such pieces from a client.
    if (!reliable && !is_client_) flags = ENET_PACKET_FLAG_UNRELIABLE_FRAGMENT;
    ENetPacket* copy = fits ? enet_packet_create(packet.data(), packet.size(), flags) : nullptr;
    if (!copy) {
        if (reliable) break_off(link);
        return;
    }
    if (reliable) {
        std::size_t& unacknowledged = slot_of(*peer).unacknowledged_bytes;
        unacknowledged += packet.size();
        copy->userData = &unacknowledged;
        copy->freeCallback = count_as_acknowledged;
    }
    outbox_.push_back({peer, peer->connectID, channel, copy});
}

void EnetLinks::flush() {
    const EnetHost::Turn turn{host_};
    for (const auto& [peer, connect_id, channel, packet] : outbox_) {
        stop_throttle(*peer);
        if (!is_client_ && channel == Channel::Reliable && host_.is_sealed(*peer))
            allow_for_held_acknowledgements(*peer);
        const bool queued = peer->connectID == connect_id &&
                            enet_peer_send(peer, static_cast<enet_uint8>(channel), packet) == 0;
        if (!queued) enet_packet_destroy(packet);
    }
    outbox_.clear();
    advance_goodbyes();
    hasten_resends();
    enet_host_flush(host_.get());
    // A server's next datagram is a tick away, and a client's no further than its next pose.
    host_.send_passengers(is_client_ ? Passengers::longest_wait_ms : 0);
    probe_paths();
    if (!is_client_) hide_unused_slots();
}

void EnetLinks::probe_paths() {
    std::erase_if(probing_, [&](LinkId link) {
        ENetPeer* peer = peer_of(link);
        if (!peer || slot_of(*peer).probe.is_done()) return true;
        PathProbe& probe = slot_of(*peer).probe;
        if (!probe.is_too_narrow()) {
            probe.send(host_, *peer);
            return false;
        }
        break_off(link);
        goodbyes_.back().is_too_narrow = true;
        path_is_too_narrow_ = is_client_;
        return true;
    });
}

void EnetLinks::look_for_probe_answers() {
    const Packet datagram{host_->receivedData, host_->receivedDataLength};
    if (probing_.empty() || datagram.size() < sizeof(ENetProtocolHeader)) return;
    const std::size_t index = address_of(datagram) & ENET_PROTOCOL_MAXIMUM_PEER_ID;
    if (index >= slots_.size() || slots_[index].link == LinkId::None) return;
    PathProbe& probe = slots_[index].probe;
    probe.read(datagram);
    limit_datagrams(host_->peers[index], probe.usable_bytes());
}

/// ENet walks all its slots several times a tick, and fills them from the first. A connect shows it the rest
/// again.
void EnetLinks::hide_unused_slots() {
    while (host_->peerCount > 0 && host_->peers[host_->peerCount - 1].state == ENET_PEER_STATE_DISCONNECTED) {
        --host_->peerCount;
    }
}

void EnetLinks::hasten_resends() {
    constexpr enet_uint32 interval_ms = 100;
    const enet_uint32 now = host_->serviceTime;
    if (now - resends_hastened_at_ < interval_ms) return;
    resends_hastened_at_ = now;
    for (const auto& [link, peer] : peers_.entries()) {
        if (peer->reliableDataInTransit < quiet_link_bytes) limit_resend_waits(*peer, now);
    }
}

void EnetLinks::close(LinkId link) {
    std::erase(broken_off_, link);
    ENetPeer* peer = peer_of(link);
    if (!peer) return;
    peers_.erase(link);
    slot_of(*peer).link = LinkId::None;
    goodbyes_.push_back({peer, peer->connectID});
}

void EnetLinks::advance_goodbyes() {
    if (goodbyes_.empty()) return;
    const auto now = std::chrono::steady_clock::now();
    std::erase_if(goodbyes_, [&](Goodbye& goodbye) {
        ENetPeer* peer = goodbye.peer;
        if (peer->connectID != goodbye.connect_id || peer->state == ENET_PEER_STATE_DISCONNECTED) return true;
        if (!goodbye.began) {
            goodbye.began = now;
            // On such a path, what is queued would never arrive.
            if (goodbye.is_too_narrow) {
                enet_peer_disconnect(peer, narrow_path_code);
            } else {
                enet_peer_disconnect_later(peer, 0);
            }
        }
        if (now - *goodbye.began < goodbye_patience) return false;
        enet_peer_disconnect_now(peer, 0);
        return true;
    });
}

bool EnetLinks::seal_datagrams(LinkId link, std::unique_ptr<DatagramCipher> cipher) {
    const ENetPeer* peer = peer_of(link);
    return peer && host_.seal(*peer, std::move(cipher), !is_client_);
}

LinkStats EnetLinks::stats(LinkId link) const {
    const ENetPeer* peer = peer_of(link);
    if (!peer) return {};
    return {.round_trip_ms = static_cast<int>(peer->roundTripTime),
            .unacknowledged_bytes = slots_[peer->incomingPeerID].unacknowledged_bytes,
            .local = local_,
            .loss = static_cast<float>(peer->packetLoss) / int{ENET_PEER_PACKET_LOSS_SCALE},
            .throttle = static_cast<float>(peer->packetThrottle) / int{ENET_PEER_PACKET_THROTTLE_SCALE},
            .has_sealed_datagrams = host_.is_sealed(*peer)};
}

ENetPeer* EnetLinks::peer_of(LinkId link) const {
    ENetPeer* const* found = peers_.find(link);
    return found ? *found : nullptr;
}

}  // namespace ilk
