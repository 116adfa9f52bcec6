#include "tests/client-sdk/game.hpp"

namespace ilk::test {
namespace {

constexpr int frame_rate = 60;

void add_to_story(Seat& seat, const interlock::Event& event) {
    using namespace interlock;
    const auto name = [&](interlock::Entity entity) {
        const std::optional<EntityInfo> info = seat.client.entity(entity);
        return std::string{info ? info->name : "?"};
    };
    const auto tell = [&](const Happening& happening, const std::string& text) {
        seat.story.push_back(happening.predicted ? text + "?" : text);
    };
    const auto settle = [&](const std::string& how, const auto& settled) {
        if (!settled.name.empty())
            tell(settled, how + name(settled.entity) + ' ' + std::string{settled.name});
    };
    constexpr std::array outcomes{"committed", "interrupted", "rejected"};

    event.match(
        [&](const StateChanged& it) { tell(it, name(it.entity) + ' ' + std::string{it.state}); },
        [&](const Cue& it) { tell(it, name(it.entity) + ' ' + std::string{it.name}); },
        [&](const Confirmed& it) { settle("yes: ", it); }, [&](const Retracted& it) { settle("no: ", it); },
        [&](const ItemChanged& it) { tell(it, std::to_string(it.total) + ' ' + std::string{it.name}); },
        [&](const interlock::Verdict& it) { tell(it, outcomes.at(static_cast<std::size_t>(it.outcome))); },
        [&](const Connected& it) { tell(it, "connected"); },
        [&](const Reconnecting& it) { tell(it, "reconnecting"); },
        [&](const Disconnected& it) { tell(it, "disconnected: " + std::string{it.text}); });
}

}  // namespace

Game::Game(std::string_view world) : hub(std::make_shared<World>(load_world_text(world)), {.seed = 1}) {
    hub.attach(transport_);
}

Seat& Game::join(interlock::ClientConfig config, int round_trip_ms) {
    config.own_transport = true;
    transport_.describe(seats_.size(), true, round_trip_ms);
    Seat& seat = seats_.emplace_back(Seat{interlock::Client{config}, round_trip_ms * frame_rate / 2000});
    REQUIRE(seat.client.set_pose({.view = {1, 0, 0}}));
    play(1 + round_trip_ms / 500.0);
    REQUIRE(seat.client.info().status == interlock::Status::Connected);
    seat.story.clear();
    return seat;
}

void Game::play(double seconds) {
    for (int frames = static_cast<int>(std::lround(seconds * frame_rate)); frames > 0; --frames) {
        frame();
    }
}

void Game::fire(std::string target, std::string input) {
    hub.command(default_room, {.target = {.name = std::move(target)}, .name = std::move(input)});
}

void Game::update(Seat& seat) {
    const std::vector<interlock::Event>& events =
        seat.client.update(static_cast<double>(frames_) / frame_rate);
    for (const interlock::Event& event : events) {
        add_to_story(seat, event);
        if (seat.on_event) seat.on_event(event);
    }
    seat.steps.update(seat.client, events);
}

void Game::carry(std::uint64_t peer, Seat& seat) {
    while (const std::optional<interlock::Packet> packet = seat.client.take_packet()) {
        if (seat.cut) continue;
        seat.to_server.push_back(
            {frames_ + seat.frames_each_way, {packet->bytes, packet->bytes + packet->length}});
    }
    for (; !seat.to_server.empty() && seat.to_server.front().due <= frames_; seat.to_server.pop_front()) {
        REQUIRE(transport_.put(peer, seat.to_server.front().bytes));
    }
    for (; !seat.to_client.empty() && seat.to_client.front().due <= frames_; seat.to_client.pop_front()) {
        const std::vector<std::uint8_t>& bytes = seat.to_client.front().bytes;
        REQUIRE(seat.client.put_packet({bytes.data(), bytes.size()}));
    }
}

void Game::frame() {
    ++frames_;
    for (std::size_t peer = 0; peer < seats_.size(); ++peer) {
        carry(peer, seats_[peer]);
        if (!seats_[peer].paused) update(seats_[peer]);
    }
    if (frames_ % 2 == 0) hub.tick();
    while (const Parcel* parcel = transport_.take()) {
        Seat& seat = seats_.at(parcel->peer);
        if (!seat.cut) seat.to_client.push_back({frames_ + seat.frames_each_way, parcel->bytes});
    }
}

}  // namespace ilk::test
