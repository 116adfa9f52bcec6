#include "tools/bots/bots.hpp"

#include <algorithm>
#include <chrono>
#include <deque>
#include <iostream>
#include <ranges>
#include <thread>

#include "platform/stop_request.hpp"
#include "tools/bots/bot.hpp"
#include "tools/bots/entrance.hpp"
#include "tools/bots/live_scenario.hpp"
#include "tools/bots/witness.hpp"
#include "tools/network/udp_relay.hpp"

namespace ilk {
namespace {

/// Long enough for a session to be resumed over a bad link.
constexpr double verdict_patience_seconds = 30;
constexpr double mesh_patience_seconds = 120;
constexpr double agreement_patience_seconds = 20;
/// After this long, what is still changing is taken to change for ever.
constexpr double settling_seconds = 6;
constexpr std::size_t most_problems = 10;

/// The bots of one run, their way to the server and their clock.
class Crowd {
public:
    explicit Crowd(const BotsOptions& options) : options_{options}, entrance_{options} {
        const LinkConditions& link = options.link;
        if (link.rtt_ms > 0 || link.jitter_ms > 0 || link.loss > 0)
            relay_.emplace(entrance_.server(), RelayConditions{link}, options.seed);

        summary_.bots = options.count;
        Random seeds{options.seed};
        for (int index = 0; index < options.count; ++index) {
            const auto config = [this, index] {
                return config_for(relay_ ? relay_->endpoint() : entrance_.server(), room_of(index),
                                  std::to_string(index + 1));
            };
            bots_.emplace_back(config, seeds.next(), atlas_, options.stress ? nullptr : &strategist_,
                               summary_);
        }
    }

    BotsSummary run() {
        get_in();
        run_until(mesh_patience_seconds, [&] { return !atlas_.is_building() || asked_to_stop; });
        play();
        run_until(verdict_patience_seconds, [&] { return std::ranges::all_of(bots_, &Bot::at_rest); });
        compare_views();

        std::ranges::for_each(bots_, &Bot::leave);
        // A goodbye that is lost is sent again.
        run_until(relay_ ? 1 : 0.1, [] { return false; });
        return summary_;
    }

private:
    using Clock = std::chrono::steady_clock;

    [[nodiscard]] std::string room_of(int bot) const {
        return options_.rooms == 1 ? options_.room
                                   : options_.room + '-' + std::to_string(bot % options_.rooms + 1);
    }

    [[nodiscard]] interlock::ClientConfig config_for(Endpoint server, const std::string& room,
                                                     const std::string& suffix) const {
        interlock::ClientConfig config{
            .server = server.text(), .room = room, .name = options_.name + '-' + suffix};
        config.token = entrance_.token_for(config.name, room);
        return config;
    }

    [[nodiscard]] double now() const { return std::chrono::duration<double>{Clock::now() - began_}.count(); }

    /// Runs frames until `done`, for at most `seconds`.
    void run_until(double seconds, const std::function<bool()>& done, bool playing = false) {
        const double deadline = now() + seconds;
        do {
            const auto frame_end = Clock::now() + std::chrono::microseconds{1'000'000 / 60};
            for (Bot& bot : bots_) {
                bot.update(now(), playing);
            }
            std::this_thread::sleep_until(frame_end);
        } while (now() < deadline && !done());
    }

    [[nodiscard]] bool all_are_out() const {
        return std::ranges::all_of(bots_, [](const Bot& bot) { return bot.ending().has_value(); });
    }

    void get_in() {
        const auto any_is_in = [&] { return std::ranges::any_of(bots_, &Bot::has_played); };
        run_until(verdict_patience_seconds, [&] { return any_is_in() || all_are_out() || asked_to_stop; });
        if (any_is_in()) return;
        const auto& ending = bots_.front().ending();
        throw NetworkError{"no bot got into " + options_.connect + ": " +
                           (ending ? ending->text : "no welcome came")};
    }

    void play() {
        const bool redraws = is_terminal(stderr);
        const double start = now();
        const auto is_over = [&] { return asked_to_stop || all_are_out(); };
        while (summary_.seconds < options_.seconds && !is_over()) {
            run_until(std::min(redraws ? 0.25 : 2, options_.seconds - summary_.seconds), is_over, true);
            summary_.seconds = now() - start;
            const auto connected = std::ranges::count_if(bots_, [](const Bot& bot) { return bot.client(); });
            if (options_.quiet) continue;
            std::cerr << progress_line(summary_, static_cast<int>(connected)) + (redraws ? "\033[K\r" : "\n");
        }
        if (redraws && !options_.quiet) std::cerr << "\033[K";
    }

    /// Each bot is compared until it agrees, as news may still be on its way to it.
    void compare_views() {
        std::map<const Bot*, std::optional<std::string>> differences;
        const auto is_decided = [&](const Bot& bot) { return bot.ending() || !differences[&bot]; };
        for (const Bot& bot : bots_) {
            differences[&bot] = "is not connected";
        }

        std::map<std::string, Witness> witnesses;
        const auto server_is_closing = [&] {
            return std::ranges::any_of(witnesses | std::views::values, &Witness::server_is_closing);
        };
        const double start = now();
        run_until(agreement_patience_seconds, [&] {
            for (auto& [room, witness] : witnesses) {
                witness.update(now());
            }
            const double settled_by = now() - start < settling_seconds ? now() : now() - 2;
            for (const Bot& bot : bots_) {
                if (is_decided(bot) || !bot.client()) continue;
                const std::string& room = bot.room();
                if (!witnesses.contains(room))
                    witnesses.emplace(room, config_for(entrance_.server(), room, "witness"));
                differences[&bot] = witnesses.at(room).difference(*bot.client(), settled_by);
            }
            return std::ranges::all_of(bots_, is_decided) || server_is_closing();
        });

        for (const Bot& bot : bots_) {
            report(bot, differences[&bot], server_is_closing());
        }
    }

    /// A server that is closing leaves nothing to compare with. Any other bot without its view has diverged.
    void report(const Bot& bot, const std::optional<std::string>& difference, bool server_is_closing) {
        const auto& ending = bot.ending();
        const bool is_excused =
            ending ? ending->farewell == interlock::Farewell::Shutdown : server_is_closing;
        if (difference && is_excused) return;
        ++summary_.compared;
        if (!difference) return;
        ++summary_.diverged;
        if (summary_.problems.size() == most_problems) return;
        summary_.problems.push_back(bot.name() + ' ' + (ending ? "is out: " + ending->text : *difference));
    }

    const BotsOptions& options_;
    Entrance entrance_;
    std::optional<UdpRelay> relay_;
    Clock::time_point began_ = Clock::now();
    Atlas atlas_;
    Strategist strategist_;
    BotsSummary summary_;
    std::deque<Bot> bots_;
};

}  // namespace

BotsSummary play_bots(const BotsOptions& options) {
    return Crowd{options}.run();
}

int run_bots(const BotsOptions& options) {
    allow_many_sockets();
    catch_stop_signals();
    if (!options.scenario.empty()) return run_live_scenario(options);

    const BotsSummary summary = play_bots(options);
    (options.json ? print_summary_json : print_summary)(std::cout, summary);
    return summary.passed() ? 0 : 1;
}

}  // namespace ilk
