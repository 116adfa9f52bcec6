#include "protocol/enet/enet_host.hpp"

#include <algorithm>
#include <cstring>
#include <utility>

namespace ilk {
namespace {

thread_local EnetHost* current_host = nullptr;

/// A slot that is being given to another link has none of the last one's keys.
bool is_linked(const ENetPeer& peer) {
    return peer.state >= ENET_PEER_STATE_CONNECTED;
}

bool holds_packets(const ENetPeer& peer) {
    const auto holds_any = [](const ENetChannel& channel) {
        return !enet_list_empty(&channel.incomingReliableCommands) ||
               !enet_list_empty(&channel.incomingUnreliableCommands);
    };
    return !enet_list_empty(&peer.dispatchedCommands) ||
           std::ranges::any_of(std::span{peer.channels, peer.channelCount}, holds_any);
}

/// ENet makes none that is too large.
void gather(std::span<const ENetBuffer> pieces, Datagram& datagram) {
    datagram.size = 0;
    for (const ENetBuffer& piece : pieces) {
        const std::size_t size = std::min<std::size_t>(
            piece.dataLength, datagram.storage.size() - DatagramSeal::added_bytes - datagram.size);
        std::memcpy(&datagram.storage[datagram.size], piece.data, size);
        datagram.size += size;
    }
}

ENetBuffer buffer_of(Datagram& datagram) {
    ENetBuffer whole{};
    whole.data = datagram.storage.data();
    whole.dataLength = datagram.size;
    return whole;
}

}  // namespace

bool enet_uses_our_layer() {
    static const bool it_does = [] {
        enet_initialize();
        ENetHost* trial = enet_host_create(nullptr, 1, 1, 0, 0);
        const bool has_our_socket = trial && trial->socket == layer_socket;
        enet_host_destroy(trial);
        return has_our_socket;
    }();
    return it_does;
}

EnetHost::Turn::Turn(EnetHost& host) : host_{host}, interrupted_{std::exchange(current_host, &host)} {}

EnetHost::Turn::~Turn() {
    host_.send_batch();
    current_host = interrupted_;
}

EnetHost::EnetHost(const Endpoint& local, const Sizes& sizes)
    : socket_{local, sizes.socket_buffer_bytes},
      slots_{sizes.slots},
      most_aliases_{2 * sizes.slots + datagrams_per_call},
      sealed_(sizes.slots),
      outgoing_(sizes.batch),
      incoming_(sizes.batch) {
    if (!local.address.is_ipv4() && !enet_uses_our_layer()) {
        throw NetworkError{"cannot listen on " + local.text() + ": this build's ENet has no IPv6"};
    }
    host_.reset(enet_host_create(nullptr, sizes.slots, channel_count, 0, 0));
    if (!host_) throw NetworkError{"cannot open a UDP socket for ENet"};
    enets_own_socket_ = std::exchange(host_->socket, static_cast<ENetSocket>(socket_.descriptor()));
    host_->intercept = intercept;
    host_->checksum = on_checksum;
}

EnetHost::~EnetHost() {
    host_->socket = enets_own_socket_;
}

EnetHost& EnetHost::current() {
    return *current_host;
}

int ENET_CALLBACK EnetHost::intercept(ENetHost* /*host*/, ENetEvent* /*event*/) {
    EnetHost& host = current();
    return host.open_received() && (!host.admits || host.admits()) ? 0 : 1;
}

enet_uint32 ENET_CALLBACK EnetHost::on_checksum(const ENetBuffer* pieces, std::size_t count) {
    EnetHost& host = current();
    if (pieces == host->buffers) return host.finish_for_enet({pieces, count});
    return host.was_opened_ ? 0 : checksum(pieces, count);
}

auto EnetHost::sealed_peer(const ENetPeer& peer) -> SealedPeer* {
    std::unique_ptr<SealedPeer>& sealed = sealed_[peer.incomingPeerID];
    if (sealed && !is_linked(peer)) sealed.reset();
    return sealed.get();
}

bool EnetHost::is_sealed(const ENetPeer& peer) const {
    const SealedPeer* sealed = sealed_[peer.incomingPeerID].get();
    return sealed && sealed->is_in_force && is_linked(peer);
}

bool EnetHost::seal(const ENetPeer& peer, std::unique_ptr<DatagramCipher> cipher, bool at_once) {
    if (!can_seal() || !is_linked(peer) || (at_once && holds_packets(peer))) return false;
    sealed_[peer.incomingPeerID] =
        std::make_unique<SealedPeer>(SealedPeer{DatagramSeal{std::move(cipher)}, at_once});
    return true;
}

bool EnetHost::open_received() {
    was_opened_ = false;
    const Packet datagram{host_->receivedData, host_->receivedDataLength};
    const std::size_t slot =
        datagram.size() < address_bytes ? slots_ : address_of(datagram) & ENET_PROTOCOL_MAXIMUM_PEER_ID;
    SealedPeer* sealed = slot < slots_ ? sealed_peer(host_->peers[slot]) : nullptr;
    const bool is_sealed = DatagramSeal::is_sealed(datagram);
    if (!is_sealed && !(sealed && sealed->is_in_force)) return true;

    const bool may_open = is_sealed && sealed && (sealed->is_in_force || !holds_packets(host_->peers[slot]));
    const std::optional<std::size_t> size =
        may_open ? sealed->seal.open(datagram, host_->packetData[0], host_->serviceTime) : std::nullopt;
    if (!size) {
        ++unopened_datagrams;
        return false;
    }
    host_->receivedDataLength = *size;
    sealed->is_in_force = true;
    was_opened_ = true;
    return true;
}

/// With the layer, send() does the work. Without it this is the last that we see of a datagram, and ENet
/// sends whatever its buffers are left pointing at.
enet_uint32 EnetHost::finish_for_enet(std::span<const ENetBuffer> pieces) {
    if (enet_uses_our_layer()) return 0;
    if (slots_ > 1 || !sealed_peer(*host_->peers) || !is_sealed(*host_->peers))
        return checksum(pieces.data(), pieces.size());
    Datagram& datagram = outgoing_[unsent_];
    gather(pieces, datagram);
    finish(datagram, *host_->peers);
    host_->buffers[0] = buffer_of(datagram);
    host_->bufferCount = 1;
    return 0;
}

void EnetHost::note_waiting(SealedPeer& sealed, const ENetPeer& peer) {
    if (!sealed.passengers.empty() && !std::exchange(sealed.is_waiting, true)) waiting_.push_back(&peer);
}

void EnetHost::finish(Datagram& datagram, const ENetPeer& peer, bool is_probe) {
    SealedPeer* sealed = sealed_peer(peer);
    if (sealed && sealed->is_in_force) {
        if (!is_probe) sealed->passengers.board(datagram, peer, host_->serviceTime, sealed->seal.is_lossy());
        note_waiting(*sealed, peer);
        sealed->seal.seal(datagram, host_->serviceTime, is_probe);
        return;
    }
    // As ENet does: the sum is taken with the link's id in its place.
    std::uint8_t* const place = &datagram.storage[head_bytes(datagram.bytes()) - checksum_bytes];
    const enet_uint32 link_id = peer.outgoingPeerID < ENET_PROTOCOL_MAXIMUM_PEER_ID ? peer.connectID : 0;
    std::memcpy(place, &link_id, checksum_bytes);
    const ENetBuffer whole = buffer_of(datagram);
    const enet_uint32 sum = checksum(&whole, 1);
    std::memcpy(place, &sum, checksum_bytes);
}

void EnetHost::post(const ENetPeer& peer) {
    Datagram& datagram = outgoing_[unsent_];
    datagram.peer = addresses.endpoint_of(peer.address);
    ++host_->totalSentPackets;
    host_->totalSentData += static_cast<enet_uint32>(datagram.size);
    if (++unsent_ == outgoing_.size()) send_batch();
}

int EnetHost::send(const ENetAddress& to, std::span<const ENetBuffer> pieces) {
    // ENet passes the address that is inside the peer.
    const auto& peer =
        *reinterpret_cast<const ENetPeer*>(reinterpret_cast<const char*>(&to) - offsetof(ENetPeer, address));
    Datagram& datagram = outgoing_[unsent_];
    gather(pieces, datagram);
    // It counts one for each call, and post() counts those that leave.
    --host_->totalSentPackets;

    SealedPeer* sealed = peer.state == ENET_PEER_STATE_CONNECTED ? sealed_peer(peer) : nullptr;
    if (sealed && sealed->is_in_force && sealed->passengers.hold_back(datagram.bytes(), host_->serviceTime)) {
        note_waiting(*sealed, peer);
    } else {
        finish(datagram, peer);
        post(peer);
    }
    return 0;
}

void EnetHost::send_probe(const ENetPeer& peer, Packet probe) {
    Datagram& datagram = outgoing_[unsent_];
    datagram.size = probe.size();
    std::ranges::copy(probe, datagram.storage.begin());
    finish(datagram, peer, true);
    post(peer);
}

void EnetHost::send_passengers(enet_uint32 wait_ms) {
    const enet_uint32 now = host_->serviceTime;
    std::erase_if(waiting_, [&](const ENetPeer* peer) {
        SealedPeer* sealed = sealed_peer(*peer);
        if (!sealed || !sealed->is_waiting) return true;
        if (sealed->passengers.are_due(*peer, now, wait_ms)) {
            Datagram& datagram = outgoing_[unsent_];
            const ENetProtocolHeader header{in_network_order(timed_address_for(*peer)),
                                            in_network_order(now)};
            std::memcpy(datagram.storage.data(), &header, sizeof header);
            datagram.size = sizeof header + checksum_bytes;
            finish(datagram, *peer);
            post(*peer);
        }
        sealed->is_waiting = !sealed->passengers.empty();
        return !sealed->is_waiting;
    });
}

void EnetHost::send_batch() {
    if (unsent_ > 0) socket_.send(std::span{outgoing_}.first(std::exchange(unsent_, 0)));
}

int EnetHost::receive(ENetAddress& from, const ENetBuffer& into) {
    if (unread_.empty()) unread_ = std::span{incoming_}.first(socket_.receive(incoming_));
    if (unread_.empty()) return 0;
    const Datagram& datagram = unread_.front();
    unread_ = unread_.subspan(1);
    // An empty datagram must not pass for the end of those that wait.
    if (datagram.size == 0 || datagram.size > into.dataLength) return -1;

    if (addresses.size() > most_aliases_) addresses.forget_all_but({host_->peers, host_->peerCount});
    from = addresses.for_enet(datagram.peer);
    std::memcpy(into.data, datagram.storage.data(), datagram.size);
    return static_cast<int>(datagram.size);
}

}  // namespace ilk
