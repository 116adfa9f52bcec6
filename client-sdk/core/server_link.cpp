#include "client-sdk/core/server_link.hpp"

#include <algorithm>
#include <utility>

namespace ilk {
namespace {

/// The server sends a snapshot several times a second, and has ended the player's use by now anyway.
constexpr double silent_link_seconds = 3;
constexpr double reconnect_pause_seconds = 0.5;
/// A large world on a poor link takes a while, and nothing shows of it until it is whole.
constexpr double welcome_seconds = 60;

}  // namespace

ServerLink::ServerLink(ClientTransport& transport, const ClientOptions& options)
    : transport_(transport),
      hello_{.room = options.room,
             .name = options.name,
             .trusted = options.trusted,
             .spectator = options.spectator,
             .world = options.world},
      reconnects_(options.reconnects) {}

void ServerLink::reconnect() {
    if (status_ == ClientStatus::Closed) return;
    if (status_ == ClientStatus::Connected) status_ = ClientStatus::Reconnecting;
    link_ = transport_.connect();
    link_is_open_ = false;
    has_tried_ = true;
    reader_ = {};
    quiet_seconds_ = 0;
}

void ServerLink::lose_link() {
    if (status_ == ClientStatus::Connected) status_ = ClientStatus::Reconnecting;
    link_ = LinkId::None;
    link_is_open_ = false;
    quiet_seconds_ = 0;
}

void ServerLink::pass_time(double seconds) {
    if (status_ == ClientStatus::Closed) return;
    if (!has_tried_) reconnect();

    // Time in which the game did not listen says nothing about the link.
    constexpr double longest_frame_seconds = 0.25;
    const double listened = std::min(seconds, longest_frame_seconds);
    quiet_seconds_ += listened;

    const bool may_reconnect = reconnects_ || status_ == ClientStatus::Connecting;
    if (status_ == ClientStatus::Connected) {
        if (transport_.stats(link_).in_process) quiet_seconds_ = 0;
        if (may_reconnect && quiet_seconds_ > silent_link_seconds) reconnect();
        return;
    }

    if (!link_is_open_) absent_seconds_ += listened;
    const bool is_new = status_ == ClientStatus::Connecting;
    if (absent_seconds_ > (is_new ? connect_seconds : resume_seconds) || quiet_seconds_ > welcome_seconds) {
        close({Farewell::Kind::Unreachable,
               is_new ? "the server does not answer" : "the link to the server is lost"});
        return;
    }
    const double patience = link_ == LinkId::None ? reconnect_pause_seconds : silent_link_seconds;
    if (may_reconnect && !link_is_open_ && quiet_seconds_ > patience) reconnect();
}

std::optional<ServerLink::Message> ServerLink::receive() {
    // A closed session still polls, so that its goodbye gets out.
    while (const std::optional<LinkEvent> event = transport_.poll()) {
        if (status_ == ClientStatus::Closed || event->link != link_) continue;
        try {
            if (std::optional<Message> message = read(*event)) return message;
        } catch (const Malformed& fault) {
            hang_up({Farewell::Kind::Malformed, std::string{"from the server, "} + fault.what()});
        }
    }
    return std::nullopt;
}

std::optional<ServerLink::Message> ServerLink::read(const LinkEvent& event) {
    if (event.kind == LinkEvent::Kind::Closed) {
        lose_link();
        if (!event.refusal.empty()) close({Farewell::Kind::Refused, std::string{event.refusal}});
        if (!event.obstacle.empty()) close({Farewell::Kind::Unreachable, std::string{event.obstacle}});
        return std::nullopt;
    }
    quiet_seconds_ = 0;
    if (event.kind == LinkEvent::Kind::Opened) {
        link_is_open_ = true;
        hello_.geometries = geometries_.offer();
        transport_.send(link_, Channel::Reliable, encode(ClientBatch{.hello = hello_}));
        hello_.again = true;
        return std::nullopt;
    }

    if (event.channel == Channel::Poses) {
        // Pulses have their own channel, and so can pass a welcome in either direction.
        if (status_ != ClientStatus::Connected) return std::nullopt;
        return snapshots_.read(event.packet);
    }

    std::optional<ServerBatch> batch = reader_.read(event.packet);
    if (!batch) return std::nullopt;
    if (batch->welcome) welcome(*batch->welcome);
    snapshots_.note_poses_in(*batch);
    const bool is_welcome = status_ == ClientStatus::Connected;
    if (batch->farewell) {
        close(*batch->farewell);
    } else if (!is_welcome) {
        throw Malformed{"a batch came before any welcome"};
    }
    // The last verdicts may come with the farewell.
    if (!is_welcome) return std::nullopt;
    return std::move(*batch);
}

void ServerLink::welcome(Welcome& welcome) {
    geometries_.complete(welcome);
    status_ = ClientStatus::Connected;
    absent_seconds_ = 0;
    hello_.resume = welcome.session;
    snapshots_ = SnapshotReader{welcome.settings, welcome.world_generation};
    world_generation_ = welcome.world_generation;
}

void ServerLink::send(ClientBatch batch) {
    if (status_ != ClientStatus::Connected) return;
    batch.world_generation = world_generation_;
    transport_.send(link_, Channel::Reliable, encode(batch));
}

void ServerLink::send(PoseUpdate update) {
    if (status_ != ClientStatus::Connected) return;
    update.world_generation = world_generation_;
    transport_.send(link_, Channel::Poses, encode(update));
}

void ServerLink::hang_up(Farewell why) {
    if (status_ == ClientStatus::Closed) return;
    if (link_is_open_) transport_.send(link_, Channel::Reliable, encode(ClientBatch{.goodbye = true}));
    transport_.flush();
    close(std::move(why));
}

void ServerLink::close(Farewell why) {
    status_ = ClientStatus::Closed;
    farewell_ = std::move(why);
    transport_.close(link_);
    transport_.flush();
}

}  // namespace ilk
