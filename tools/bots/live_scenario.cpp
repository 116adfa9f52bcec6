#include "tools/bots/live_scenario.hpp"

#include <algorithm>
#include <chrono>
#include <iostream>
#include <thread>

#include "platform/stop_request.hpp"
#include "protocol/enet/enet_client.hpp"
#include "protocol/seal/sealed_client.hpp"
#include "tools/bots/entrance.hpp"
#include "tools/network/udp_relay.hpp"
#include "tools/scenario/expectation.hpp"
#include "tools/scenario/literal.hpp"

namespace ilk {
namespace {

void refuse_what_needs_the_server(const Scenario& scenario, const std::string& file) {
    const auto refuse = [&](const std::string& what) {
        throw FileError{{file},
                        what + ", which bots cannot do on a real server. Play it with `interlock test`"};
    };
    for (const PlayerSpec& player : scenario.players) {
        if (player.on_server) refuse(in_quotes(player.name) + " is a character on the server");
        if (!player.items.empty() || !player.tags.empty())
            refuse(in_quotes(player.name) + " is given items or tags");
    }
    for (const Step& step : scenario.steps) {
        if (step.is_by_server())
            refuse("the " + std::string{info_of(step.type).name} + " step at " + seconds_literal(step.t) +
                   " s is the server's");
    }
}

struct LivePlayer {
    std::optional<UdpRelay> relay;
    std::unique_ptr<ClientTransport> transport;
    Participant who;
};

/// Frames are at fixed times, and one that comes late is made up for: a walk must end where it was written
/// to.
class LiveRun {
public:
    LiveRun(const Scenario& scenario, const BotsOptions& options)
        : scenario_{scenario}, options_{options}, entrance_{options} {
        for (const PlayerSpec& spec : scenario.players) {
            players_.emplace_back().who.spec = spec;
            frame_seconds_ = std::min(frame_seconds_, 1 / spec.update_hz);
        }
    }

    std::vector<TraceLine> run() {
        get_in();
        std::vector<Step> steps = scenario_.steps;
        std::ranges::stable_sort(steps, {}, &Step::t);
        for (const Step& step : steps) {
            if (step.t > scenario_.run_for) break;
            run_until(step.t);
            take(*std::ranges::find(players_, step.player,
                                    [](const LivePlayer& player) { return player.who.spec.name; }),
                 step);
        }
        run_until(scenario_.run_for);
        for (const LivePlayer& player : players_) {
            if (player.who.connected())
                tracer_.add_finals_of(story_time(), player.who, *scenario_.world->scene);
        }

        std::vector<TraceLine> trace = tracer_.lines();
        for (LivePlayer& player : players_) {
            if (player.who.client) player.who.client->leave();
        }
        constexpr double goodbye_seconds = 0.3;
        run_until(scenario_.run_for + goodbye_seconds);
        return trace;
    }

private:
    using Clock = std::chrono::steady_clock;

    [[nodiscard]] double story_time() const { return std::round((now_ - story_began_) * 1000) / 1000; }

    void set_link(LivePlayer& player) const {
        LinkConditions link = player.who.spec.link;
        link.rtt_ms += options_.link.rtt_ms;
        link.jitter_ms += options_.link.jitter_ms;
        link.loss = player.who.dropped ? 1 : std::max(link.loss, options_.link.loss);
        player.relay->set_conditions({link});
    }

    void join(LivePlayer& player) {
        Participant& who = player.who;
        player.relay.emplace(entrance_.server(), RelayConditions{}, options_.seed + ++have_joined_);
        set_link(player);
        player.transport = make_enet_client(player.relay->endpoint());
        const std::string token = entrance_.token_for(who.spec.name, options_.room);
        if (!token.empty()) player.transport = make_sealed_client(std::move(player.transport), token);
        who.client = std::make_unique<Client>(
            *player.transport,
            ClientOptions{.room = options_.room, .name = who.spec.name, .predicts = who.spec.predicts});
        who.joined = true;
        who.updated_at = now_;
        who.character.place(who.spec.at.value_or(Vec3{0}));
    }

    void get_in() {
        const auto is_in = [](const LivePlayer& player) {
            return player.who.spec.joins_at || player.who.has_body;
        };
        while (!std::ranges::all_of(players_, is_in) && !asked_to_stop) {
            story_began_ = now_ + frame_seconds_;
            frame(story_began_);
        }
        for (LivePlayer& player : players_) {
            const Participant& who = player.who;
            player.who.frames = 1;
            if (!who.has_body || !who.spec.at) continue;
            if (glm::distance(*who.spec.at, who.character.pose().feet) >
                who.client->shown().settings().metre) {
                throw FileError{{options_.scenario},
                                in_quotes(who.spec.name) + " starts at " + text_of(*who.spec.at) +
                                    ", but the server has put her at " + text_of(who.character.pose().feet)};
            }
        }
    }

    void run_until(double story_seconds) {
        const double end = story_began_ + story_seconds;
        while (now_ < end && !asked_to_stop) {
            frame(std::min(now_ + frame_seconds_, end));
        }
    }

    void frame(double time) {
        now_ = time;
        std::this_thread::sleep_until(began_ + std::chrono::duration<double>{now_});
        for (LivePlayer& player : players_) {
            Participant& who = player.who;
            if (!who.joined && story_time() >= who.spec.joins_at.value_or(0)) join(player);
            if (!who.joined || now_ < who.paused_until) continue;
            run_frame(who, now_);
            pass_on_events(who);
            for (const Step& step : std::exchange(who.put_off, {})) {
                take(player, step);
            }
        }
    }

    void pass_on_events(Participant& who) {
        while (const std::optional<ClientEvent> event = who.client->poll()) {
            if (event->kind == ClientEvent::Kind::Disconnected && !who.has_body)
                throw NetworkError{in_quotes(who.spec.name) + " did not get into " + options_.connect + ": " +
                                   event->name};
            heed(who, *event);
            tracer_.add_heard(story_time(), who, *event);
        }
    }

    void take(LivePlayer& player, const Step& step) {
        Participant& who = player.who;
        if (!who.joined) return tracer_.add_failure(story_time(), step, "the player has not joined yet");
        if (is_on_link(step.type)) {
            who.spec.link = changed_link(who.spec.link, step);
            if (step.type != StepType::Link) who.dropped = step.type == StepType::Drop;
            set_link(player);
            if (step.type == StepType::Reconnect) who.client->reconnect();
        } else if (now_ < who.paused_until) {
            who.put_off.push_back(step);
        } else {
            const std::string fault = take_on_client(who, step, now_, who.client->shown());
            if (!fault.empty()) tracer_.add_failure(story_time(), step, fault);
            pass_on_events(who);
        }
    }

    const Scenario& scenario_;
    const BotsOptions& options_;
    Entrance entrance_;
    std::deque<LivePlayer> players_;
    std::uint64_t have_joined_ = 0;
    Tracer tracer_;

    Clock::time_point began_ = Clock::now();
    double frame_seconds_ = 1.0 / 60;
    double now_ = 0;
    double story_began_ = 0;
};

/// One that names no machine counts the server's lines too, so only its upper bound could be held.
bool is_about_clients(const Expectation& expected) {
    const auto machine = expected.fields.find("machine");
    return machine == expected.fields.end() ? expected.least == 0
                                            : text_of(machine->second) != server_machine_name;
}

}  // namespace

LiveResult play_live(const Scenario& scenario, const BotsOptions& options) {
    refuse_what_needs_the_server(scenario, options.scenario);
    LiveResult result{{.trace = LiveRun{scenario, options}.run()}};
    for (const Expectation& expected : scenario.expectations) {
        if (!is_about_clients(expected)) continue;
        ++result.checked;
        if (auto complaint = complaint_of(expected, result.trace))
            result.complaints.push_back(std::move(*complaint));
    }
    if (asked_to_stop) result.complaints = {"it was stopped before its end"};
    return result;
}

int run_live_scenario(const BotsOptions& options) {
    const Scenario scenario = read_scenario(options.scenario);
    const LiveResult result = play_live(scenario, options);
    std::ostream& report = options.trace ? std::cerr : std::cout;
    for (const TraceLine& line : result.trace) {
        if (options.trace) std::cout << line.json() << '\n';
        if (!options.trace && line.event->name == "problem")
            std::cerr << options.scenario << ": " << line.json() << '\n';
    }
    report << (result.complaints.empty() ? "ok   " : "FAIL ") << options.scenario << " (" << result.checked
           << " of " << scenario.expectations.size()
           << " expectations are about clients, and were checked)\n";
    for (const std::string& complaint : result.complaints) {
        report << "  " << complaint << '\n';
    }
    return result.complaints.empty() ? 0 : 1;
}

}  // namespace ilk
