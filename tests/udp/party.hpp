#pragma once

#include <doctest/doctest.h>

#include <interlock/client.hpp>
#include <list>

#include "tests/protocol/link_log.hpp"
#include "tools/bench/server_process.hpp"

namespace ilk {

/// A lamp, a seat and a keycard, all in reach of the spawn.
inline const std::string lobby = R"(
entity = [
  { class = "spawn" },
  { name = "lamp", class = "switch", at = [1, 0, 1.2] },
  { name = "keycard", class = "pickup", at = [0, -1, 1.2], item = "keycard" },
  { name = "seat", class = "prop", at = [0, 1, 1], side = [{ actions = [{ kind = "continuous" }] }] },
]
)";

inline double steady_seconds() {
    return std::chrono::duration<double>{std::chrono::steady_clock::now().time_since_epoch()}.count();
}

/// A game on the real SDK, and what it has been told.
struct Guest {
    struct Answer {
        interlock::Outcome outcome;
        interlock::Reason reason;
    };

    interlock::Client client;
    bool stalled = false;  ///< It makes no call to the SDK.
    int welcomes = 0;
    std::multimap<std::uint32_t, Answer> verdicts;
    std::optional<interlock::Farewell> farewell;
    std::string farewell_text;
    std::map<std::uint32_t, std::string> command_errors;  ///< By ticket; empty for one that was carried out.
    std::function<void(const interlock::Event&)> on_event = [](const interlock::Event&) {};

    explicit Guest(const interlock::ClientConfig& config) : client{config} {}

    [[nodiscard]] bool is_in() const { return client.info().status == interlock::Status::Connected; }
    [[nodiscard]] std::string state_of(const std::string& name) const {
        return std::string{client.entity(client.find(name)).value().state};
    }
    std::uint32_t use(const std::string& name) { return client.use(client.find(name)).number; }

    void update() {
        if (stalled) return;
        for (const interlock::Event& event : client.update(steady_seconds())) {
            on_event(event);
            event.match(
                [&](const interlock::Connected&) { ++welcomes; },
                [&](const interlock::CommandResult& result) { command_errors[result.ticket] = result.error; },
                [&](const interlock::Verdict& verdict) {
                    if (verdict.user != client.player()) return;
                    verdicts.emplace(verdict.request, Answer{verdict.outcome, verdict.why.reason});
                },
                [&](const interlock::Disconnected& lost) {
                    farewell = lost.farewell;
                    farewell_text = lost.text;
                });
        }
    }
};

/// Games that run at 60 frames a second, in real time.
class Party {
public:
    /// Runs until the server has let it in or turned it away.
    Guest& knock(const interlock::ClientConfig& config) {
        Guest& guest = arrive(config);
        REQUIRE(until([&] { return guest.welcomes > 0 || guest.farewell; }));
        return guest;
    }

    Guest& join(const interlock::ClientConfig& config) {
        Guest& guest = knock(config);
        REQUIRE_MESSAGE(guest.is_in(), guest.farewell_text);
        return guest;
    }

    Guest& arrive(const interlock::ClientConfig& config) { return guests_.emplace_back(config); }

    Guest::Answer verdict_of(Guest& guest, std::uint32_t request) {
        REQUIRE(until([&] { return guest.verdicts.contains(request); }));
        return guest.verdicts.find(request)->second;
    }

    bool commits(Guest& guest, const std::string& name) {
        return verdict_of(guest, guest.use(name)).outcome == interlock::Outcome::Committed;
    }

    /// Gives the error, if there is one.
    std::string command(Guest& guest, const interlock::Command& given) {
        const std::uint32_t ticket = guest.client.command(given).number;
        REQUIRE(until([&] { return guest.command_errors.contains(ticket); }));
        return guest.command_errors.at(ticket);
    }

    /// `done` is asked once a frame.
    bool until(const std::function<bool()>& done, double seconds = 60) {
        const auto frame = [&] {
            std::this_thread::sleep_for(std::chrono::milliseconds{15});
            std::ranges::for_each(guests_, &Guest::update);
        };
        return repeat_until(frame, done, seconds);
    }

    void pass(double seconds) {
        until([] { return false; }, seconds);
    }

private:
    std::list<Guest> guests_;
};

}  // namespace ilk
