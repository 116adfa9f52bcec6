#pragma once

#include <functional>

#include "tools/bots/behaviour.hpp"
#include "tools/bots/summary.hpp"

namespace ilk {

/// Gives a fresh configuration for each join, as a token is good for only one.
using JoinConfig = std::function<interlock::ClientConfig()>;

/// One player's sessions, one after another, and the books on its requests.
class Bot {
public:
    /// With no `strategist` it only stresses the server.
    Bot(JoinConfig config, std::uint64_t seed, Atlas& atlas, Strategist* strategist, BotsSummary& summary);

    /// Once it is no longer `playing`, it stands still and waits for its verdicts.
    void update(double now, bool playing);
    void leave();

    [[nodiscard]] const std::string& name() const { return name_; }
    [[nodiscard]] const std::string& room() const { return room_; }
    /// Null unless it is connected.
    [[nodiscard]] const interlock::Client* client() const;
    [[nodiscard]] bool has_played() const { return has_played_; }
    /// Whether it has nothing more to wait for.
    [[nodiscard]] bool at_rest() const;

    /// Why the server or the network put it out for good.
    struct Ending {
        interlock::Farewell farewell;
        std::string text;
    };
    [[nodiscard]] const std::optional<Ending>& ending() const { return ending_; }

private:
    struct OpenRequest {
        double made = 0;
        std::optional<double> finished_here;
    };

    void join(double now);
    void notice(const interlock::Event& event, double now);
    void count(const interlock::Verdict& verdict, double now);

    JoinConfig config_;
    Atlas& atlas_;
    Strategist* strategist_;
    BotsSummary& summary_;
    Random random_;
    std::string name_;
    std::string room_;

    std::optional<interlock::Client> client_;
    std::optional<Behaviour> behaviour_;
    std::map<std::uint32_t, OpenRequest> open_;
    double updated_ = 0;
    double leaves_at_ = 0;
    std::optional<double> returns_at_ = 0;
    bool has_played_ = false;
    std::optional<Ending> ending_;
};

}  // namespace ilk
