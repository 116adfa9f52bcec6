#pragma once

#include <thread>

#include "protocol/transport/carried.hpp"
#include "server/session/hub.hpp"
#include "server/world/world.hpp"
#include "tools/bots/behaviour.hpp"

namespace ilk {

/// Bots and the real rooms, in virtual time and with no network between.
class Playground {
public:
    enum class Mode : std::uint8_t { Stress, Win };

    Playground(World world, int bots, Mode mode = Mode::Stress, std::uint64_t seed = 1)
        : hub_{std::make_shared<const World>(std::move(world)), {.seed = seed}} {
        hub_.attach(server_);
        for (int bot = 0; bot < bots; ++bot) {
            players_.push_back({interlock::Client{{.own_transport = true}},
                                {seed * 1000 + bot, atlas_, coverage,
                                 Agenda{mode == Mode::Win ? &strategist_ : nullptr, ""}}});
        }
    }

    /// False if `seconds` pass before `done`.
    bool play_until(double seconds, const std::function<bool()>& done) {
        for (const double end = now + seconds; now < end;) {
            tick();
            if (done()) return true;
        }
        return false;
    }

    /// Null until the room has opened.
    [[nodiscard]] const Scene* scene() const {
        const OpenRoom* open = hub_.find_room(default_room);
        return open ? &open->room.scene() : nullptr;
    }

    /// Null until a bot has seen it.
    [[nodiscard]] const Coverage::Thing* thing(std::string_view name) const {
        for (const auto& [key, seen] : coverage.things()) {
            if (seen.name == name) return &seen;
        }
        return nullptr;
    }
    [[nodiscard]] bool has_used(std::string_view name) const {
        return thing(name) && thing(name)->is_exhausted();
    }

    Coverage coverage;
    double now = 0;
    int corrections = 0;

private:
    struct Player {
        interlock::Client client;
        Behaviour behaviour;
    };

    void tick() {
        const float seconds = hub_.world().scene->settings().seconds_in(1);
        now += seconds;
        for (std::size_t peer = 0; peer < players_.size(); ++peer) {
            auto& [client, behaviour] = players_[peer];
            for (const interlock::Event& event : client.update(now)) {
                behaviour.notice(client, event);
                event.match(
                    [&](const interlock::Corrected& correction) { corrections += correction.why ? 1 : 0; });
            }
            while (atlas_.is_building() || strategist_.is_busy()) {
                std::this_thread::sleep_for(std::chrono::milliseconds{1});
            }
            if (client.info().status == interlock::Status::Connected)
                std::ignore = behaviour.play(client, seconds);
            while (const auto packet = client.take_packet()) {
                server_.put(peer, {packet->bytes, packet->length});
            }
        }
        hub_.tick();
        while (const CarriedPacket* carried = server_.take()) {
            players_[carried->peer].client.put_packet(
                {carried->bytes.data(), carried->bytes.size(), carried->reliable});
        }
    }

    CarriedServer server_;
    Hub hub_;
    Atlas atlas_;
    Strategist strategist_;
    std::deque<Player> players_;
};

}  // namespace ilk
