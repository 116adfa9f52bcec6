#include "protocol/transport/carried.hpp"

#include <flatbuffers/base.h>

#include <algorithm>
#include <cstring>
#include <utility>

namespace ilk {
namespace {

// A parcel starts with a mark, its kind, its dial (2 bytes) and its sequence (4), least significant byte
// first.
constexpr std::uint8_t parcel_mark = 'k';
constexpr std::size_t parcel_header_bytes = 8;
constexpr std::size_t parcel_payload_bytes = max_parcel_bytes - parcel_header_bytes;

template <class Number>
void write_at(std::vector<std::uint8_t>& bytes, std::size_t offset, Number number) {
    const Number ordered = flatbuffers::EndianScalar(number);
    std::memcpy(&bytes[offset], &ordered, sizeof ordered);
}

template <class Number>
Number read_at(Packet bytes, std::size_t offset) {
    Number ordered = 0;
    std::memcpy(&ordered, &bytes[offset], sizeof ordered);
    return flatbuffers::EndianScalar(ordered);
}

}  // namespace

template <class Base>
auto CarriedEnd<Base>::header_of(Packet parcel) -> std::optional<Header> {
    if (parcel.size() < parcel_header_bytes || parcel.size() > max_parcel_bytes) return std::nullopt;
    if (parcel[0] != parcel_mark || Kind{parcel[1]} > Kind::Poses) return std::nullopt;
    return Header{Kind{parcel[1]}, read_at<std::uint16_t>(parcel, 2), read_at<std::uint32_t>(parcel, 4)};
}

template <class Base>
LinkId CarriedEnd<Base>::open(Link link) {
    const LinkId id{++last_link_};
    links_.emplace(id, std::move(link));
    post(id, Kind::Open);
    return id;
}

template <class Base>
void CarriedEnd<Base>::post(LinkId link, Kind kind, Packet payload) {
    Link& open_link = links_.at(link);
    Parcel parcel{.peer = open_link.peer, .reliable = kind != Kind::Poses};
    parcel.bytes.resize(parcel_header_bytes + payload.size());
    parcel.bytes[0] = parcel_mark;
    parcel.bytes[1] = static_cast<std::uint8_t>(kind);
    write_at(parcel.bytes, 2, open_link.dial);
    if (kind == Kind::Poses) write_at(parcel.bytes, 4, ++open_link.poses_sent);
    std::ranges::copy(payload, parcel.bytes.begin() + parcel_header_bytes);
    open_link.stats.unacknowledged_bytes += parcel.bytes.size();
    outbox_.emplace_back(link, std::move(parcel));
}

template <class Base>
const Parcel* CarriedEnd<Base>::take() {
    if (outbox_.empty()) return nullptr;
    const auto link = links_.find(outbox_.front().first);
    taken_ = std::move(outbox_.front().second);
    outbox_.pop_front();
    if (link != links_.end()) link->second.stats.unacknowledged_bytes -= taken_.bytes.size();
    return &taken_;
}

template <class Base>
void CarriedEnd<Base>::send(LinkId link, Channel channel, Packet packet) {
    if (!links_.contains(link)) return;
    if (channel == Channel::Poses) {
        if (packet.size() <= parcel_payload_bytes) post(link, Kind::Poses, packet);
        return;
    }
    for (; packet.size() > parcel_payload_bytes; packet = packet.subspan(parcel_payload_bytes)) {
        post(link, Kind::Part, packet.first(parcel_payload_bytes));
    }
    post(link, Kind::LastPart, packet);
}

template <class Base>
void CarriedEnd<Base>::close(LinkId link) {
    if (!links_.contains(link)) return;
    post(link, Kind::Close);
    links_.erase(link);
    inbox_.forget(link);
}

template <class Base>
void CarriedEnd<Base>::lose(LinkId link) {
    if (links_.erase(link) > 0) inbox_.push({.kind = LinkEvent::Kind::Closed, .link = link});
}

template <class Base>
LinkStats CarriedEnd<Base>::stats(LinkId link) const {
    const auto found = links_.find(link);
    return found == links_.end() ? LinkStats{} : found->second.stats;
}

template <class Base>
void CarriedEnd<Base>::receive(LinkId link, const Header& header, Packet parcel, bool is_server) {
    const auto found = links_.find(link);
    if (found == links_.end() || found->second.dial != header.dial) return;
    Link& open_link = found->second;
    const Packet payload = parcel.subspan(parcel_header_bytes);

    if (header.kind == Kind::Poses) {
        if (header.sequence <= open_link.poses_taken) return;
        open_link.poses_taken = header.sequence;
        inbox_.push({.link = link, .channel = Channel::Poses, .bytes = {payload.begin(), payload.end()}});
    } else if (header.kind == Kind::Close) {
        lose(link);
    } else if (open_link.parts.size() + payload.size() > packet_limit(Channel::Reliable, is_server)) {
        post(link, Kind::Close);
        lose(link);
    } else {
        open_link.parts.insert(open_link.parts.end(), payload.begin(), payload.end());
        if (header.kind == Kind::LastPart)
            inbox_.push({.link = link, .bytes = std::exchange(open_link.parts, {})});
    }
}

template class CarriedEnd<Transport>;
template class CarriedEnd<ClientTransport>;

LinkId CarriedClient::dial() {
    if (!links_.empty()) inbox_.forget(links_.begin()->first);
    links_.clear();
    return open({.dial = ++dials_});
}

bool CarriedClient::put(Packet parcel) {
    const std::optional<Header> header = header_of(parcel);
    if (!header || links_.empty()) return header.has_value();
    const LinkId link = links_.begin()->first;
    if (header->kind != Kind::Open) {
        receive(link, *header, parcel, false);
    } else if (header->dial == dials_) {
        inbox_.push({.kind = LinkEvent::Kind::Opened, .link = link});
    }
    return true;
}

bool CarriedServer::put(std::uint64_t peer, Packet parcel) {
    const std::optional<Header> header = header_of(parcel);
    if (!header) return false;
    if (header->kind != Kind::Open) {
        if (const auto found = peers_.find(peer); found != peers_.end()) {
            receive(found->second.link, *header, parcel, true);
        }
        return true;
    }
    Peer& known = peers_[peer];
    lose(known.link);
    known.link = open({.peer = peer, .dial = header->dial, .stats = known.stats});
    inbox_.push({.kind = LinkEvent::Kind::Opened, .link = known.link});
    return true;
}

void CarriedServer::describe(std::uint64_t peer, Grant grant, int round_trip_ms) {
    const bool local = grant.role == Role::Trusted;
    Peer& known = peers_[peer];
    known.stats = {.round_trip_ms = round_trip_ms, .local = local};
    known.grant = std::move(grant);
    const auto link = links_.find(known.link);
    if (link == links_.end()) return;
    link->second.stats.round_trip_ms = round_trip_ms;
    link->second.stats.local = local;
}

void CarriedServer::speak_for(std::uint64_t peer, Packet packet) {
    const auto found = peers_.find(peer);
    if (found == peers_.end() || !links_.contains(found->second.link)) return;
    inbox_.push({.link = found->second.link, .bytes = {packet.begin(), packet.end()}});
}

const Grant* CarriedServer::grant(LinkId link) const {
    const auto found = links_.find(link);
    if (found == links_.end()) return nullptr;
    const Grant& vouched = peers_.at(found->second.peer).grant;
    return vouched.player.empty() ? nullptr : &vouched;
}

void CarriedServer::drop(std::uint64_t peer) {
    const auto found = peers_.find(peer);
    if (found == peers_.end()) return;
    lose(found->second.link);
    peers_.erase(found);
}

}  // namespace ilk
