#include <CLI/CLI.hpp>
#include <functional>
#include <iostream>

#include "platform/program.hpp"
#include "tools/bench/bench.hpp"
#include "tools/bots/bots.hpp"
#include "tools/check/check.hpp"
#include "tools/console/console.hpp"
#include "tools/inspect/inspect.hpp"
#include "tools/keys/keys.hpp"
#include "tools/replay/replay.hpp"
#include "tools/scenario/test_command.hpp"
#include "tools/simulate/simulate_command.hpp"
#include "tools/solve/solve_command.hpp"

namespace ilk {
namespace {

constexpr int exit_bad_input = 2;

/// The program's subcommands. Each has an add_NAME() below, which gives it its flags.
class Commands {
public:
    Commands() {
        app_.set_version_flag("--version", INTERLOCK_VERSION);
        app_.require_subcommand(1);
        app_.option_defaults()->always_capture_default();
    }

    template <class Options>
    struct Added {
        CLI::App& flags;
        Options& options;
    };

    /// If the subcommand is chosen, `work` gets the options that its flags filled, and gives the exit code.
    template <class Options>
    Added<Options> add(const std::string& name, const std::string& summary, int (*work)(const Options&)) {
        const auto options = std::make_shared<Options>();
        CLI::App* flags = app_.add_subcommand(name, summary);
        flags->callback([this, options, work] { exit_code_ = work(*options); });
        return {*flags, *options};
    }

    int run(int argc, char** argv) {
        try {
            app_.parse(argc, argv);
        } catch (const CLI::ParseError& error) {
            return app_.exit(error) == 0 ? 0 : exit_bad_input;
        }
        return exit_code_;
    }

private:
    CLI::App app_{"Tools for Interlock, the server for everything that players use.", "interlock"};
    int exit_code_ = 0;
};

// It reads its figures from /proc.
#ifdef __linux__
void add_bench(Commands& commands) {
    auto [flags, options] =
        commands.add("bench", "Start a server, load it, and measure what that costs", run_bench);
    flags.add_option("--players", options.players, "How many, in all")->check(CLI::Range(1, 4000));
    flags.add_option("--seconds", options.seconds, "How long to measure, once all are in and warm")
        ->check(CLI::Range(1.0, 3600.0));
    flags.add_option("--room-size", options.room_size, "Players in each room")->check(CLI::Range(1, 1024));
    flags.add_option("--entities", options.entities, "In each room; by default four for each of its players")
        ->check(CLI::Range(1, 200'000));
    flags.add_option("--view-range", options.view_range, "The world's view_range, in metres")
        ->check(CLI::Range(5.0, 10'000.0));
    flags.add_flag("--no-pose-relay", options.no_pose_relay, "Set the world's relay_poses to false");
    flags.add_flag("--record", options.record, "Have the server record every room");
    flags.add_flag("--save", options.save, "Have the server save every room, as with its --data");
    flags.add_flag("--json", options.json, "Print the figures as JSON");
}
#else
void add_bench(Commands& /*commands*/) {}
#endif

void add_bots(Commands& commands) {
    auto [flags, options] =
        commands.add("bots", "Play on a server with real clients, and check its answers", run_bots);
    flags.add_option("--connect", options.connect, "The server")->type_name("HOST:PORT");
    flags.add_option("--count", options.count, "How many bots")->check(CLI::Range(1, 4000));
    flags.add_option("--seconds", options.seconds, "How long they play; Ctrl-C ends it sooner")
        ->check(CLI::Range(0.1, 1e7));
    flags.add_option("--room", options.room, "The room to join");
    flags.add_option("--rooms", options.rooms, "Spread over this many: ROOM-1, ROOM-2 and so on")
        ->check(CLI::Range(1, 4000));
    flags.add_option("--name", options.name, "The bots are NAME-1, NAME-2 and so on");
    flags.add_option("--key-file", options.key_file, "The server's key file, to mint tokens with")
        ->type_name("FILE");
    flags.add_option("--rtt-ms", options.link.rtt_ms, "Add this to each round trip")
        ->check(CLI::Range(0.0, 2000.0));
    flags.add_option("--jitter-ms", options.link.jitter_ms, "Delay each datagram by up to this much more")
        ->check(CLI::Range(0.0, 2000.0));
    flags.add_option("--loss", options.link.loss, "Lose this share of datagrams each way: 0.1 is 10%")
        ->check(CLI::Range(0.0, 1.0));
    flags.add_option("--seed", options.seed, "Of the bots' choices")->check(CLI::NonNegativeNumber);
    auto* stress =
        flags.add_flag("--stress", options.stress, "Wander, contend and insist, and make no plans");
    auto* json = flags.add_flag("--json", options.json, "Print the summary as JSON");
    auto* scenario =
        flags.add_option("--scenario", options.scenario, "Be this scenario's players, and take their steps")
            ->type_name("FILE")
            ->excludes(stress, json, "--count", "--seconds", "--rooms", "--name");
    flags
        .add_flag("--trace", options.trace,
                  "Print the scenario's trace, and nothing else, on standard output")
        ->needs(scenario);
    flags.add_flag("--quiet", options.quiet, "Show no progress on standard error");
}

void add_check(Commands& commands) {
    auto [flags, options] =
        commands.add("check", "Load a world or a map, and report on its wiring", run_check);
    flags
        .add_option("file", options.file,
                    "A .toml world or scenario, a .glb or .gltf level, a .vmf map or an .ent dump")
        ->required();
    flags.add_option("--geometry", options.geometry, "Write the solids to this file, for a game to ship");
    flags.add_flag("--json", options.json, "Print the report as JSON");
    flags
        .add_option("--graph", options.graph,
                    "Write the wiring for Graphviz, to this file or else to standard output")
        ->expected(0, 1)
        ->default_str("-");
}

void add_console(Commands& commands) {
    auto [flags, options] = commands.add("console", "Give commands to a running server", run_console);
    flags.add_option("--admin", options.admin, "Its admin port: HOST:PORT, or the link in its log")
        ->envname("INTERLOCK_ADMIN");
    flags.add_option("--admin-token", options.admin_token, "Its token, unless the link has it")
        ->envname("INTERLOCK_ADMIN_TOKEN");
    flags.add_option("--room", options.room, "The room that commands are for");
    flags.add_option("command", options.command, "One command, such as `help`; without one it reads lines")
        ->default_str("");
}

void add_health(Commands& commands) {
    auto [flags, options] = commands.add("health", "Exit with 0 if a server is ticking", run_health);
    flags.add_option("--admin", options.admin, "Its admin port: HOST:PORT, or the link in its log")
        ->envname("INTERLOCK_ADMIN");
}

void add_inspect(Commands& commands) {
    auto [flags, options] = commands.add("inspect", "Show a recording in the inspector", run_inspect);
    flags.add_option("file", options.file, "An .ilkrec file")->required();
    flags.add_option("--bind", options.http.bind, "The address to serve the page on")->type_name("ADDRESS");
    flags.add_option("--port", options.http.port, "The TCP port; 0 picks a free one")
        ->check(CLI::Range(0, 65535));
}

void add_test(Commands& commands) {
    auto [flags, options] = commands.add("test", "Play scenarios in virtual time, and check them", run_test);
    flags.add_option("files", options.files, "Scenario files")->required()->default_str("");
    flags.add_flag("--trace", options.trace, "Print the trace, and nothing else, on standard output");
    flags.add_option("--seed", options.seed, "Use this seed in place of the file's")
        ->check(CLI::NonNegativeNumber);
    flags.add_option("--seeds", options.seeds, "Play each file with this many seeds in a row")
        ->check(CLI::PositiveNumber);
    flags.add_flag("--invariants", options.invariants, "Check the simulator's invariants too");
    flags.add_option("--record", options.record, "Write each run's recording into this folder");
}

void add_keygen(Commands& commands) {
    auto [flags, options] = commands.add("keygen", "Make a key for connect tokens", run_keygen);
    auto* file =
        flags.add_option("file", options.file, "The key file to write; without one the key is printed");
    auto* rotate =
        flags.add_flag("--rotate", options.rotate, "Put a new key first in an existing file")->needs(file);
    flags.add_option("--keep", options.keep, "How many older keys stay valid")
        ->check(CLI::Range(0, 15))
        ->needs(rotate);
}

void add_token(Commands& commands) {
    auto [flags, options] = commands.add("token", "Mint a connect token", run_token);
    flags.add_option("--key-file", options.key_file, "The server's key file")->required();
    flags.add_option("--player", options.player, "The player's name")->required();
    flags.add_option("--room", options.room, "The one room that it opens");
    flags.add_option("--world", options.world, "The name of the world for that room, if it has none yet");
    flags.add_option("--role", options.role, "A trusted client may give commands")
        ->transform(CLI::IsMember({"player", "trusted"}, CLI::ignore_case));
    flags.add_option("--expires-in", options.expires_in, "Seconds in which the player must join")
        ->check(CLI::Range(1, 366 * 24 * 3600));
}

void add_replay(Commands& commands) {
    auto [flags, options] = commands.add("replay", "Print a recording's timeline, or verify it", run_replay);
    flags.add_option("file", options.files, "One .ilkrec file or more")->required()->default_str("");
    auto* verify = flags.add_flag("--verify", options.each.verify,
                                  "Run it again, and name the first tick and event that differ");
    flags
        .add_flag("--to-scenario", options.each.to_scenario,
                  "Print it as a scenario file, for interlock test")
        ->excludes(verify);
}

void add_simulate(Commands& commands) {
    auto [flags, options] =
        commands.add("simulate", "Play random sessions with faults, and check the invariants", run_simulate);
    flags.add_option("--seed", options.seed, "The first seed")->check(CLI::Range(0LL, 1LL << 62));
    flags.add_option("--seeds", options.seeds, "How many seeds to run")->check(CLI::Range(1LL, 1LL << 60));
    flags.add_option("--world", options.world, "Play on this world or map, and not on random ones");
    flags.add_option("--out", options.out, "The folder for the scenario that a failure shrinks to");
    flags.add_flag("--keep-going", options.keep_going, "List every seed that fails, and shrink none");
    flags.add_flag("--digest", options.digest, "Print a number for each seed's whole run, to compare builds");
    flags.add_flag("--print", options.print, "Print the first seed's scenario, and run nothing");
}

void add_solve(Commands& commands) {
    auto [flags, options] =
        commands.add("solve", "Find a way to a goal in a world, or its dead ends", run_solve);
    flags.add_option("world", options.world, "A world, a level or a map")->required();
    flags
        .add_option("--goal", options.goal,
                    "NAME=STATE, NAME=OUTPUT or NAME.VARIABLE>=VALUE; repeat it for several at once")
        ->required()
        ->allow_extra_args(false)
        ->default_str("");
    flags.add_option("--players", options.players, "How many play together")->check(CLI::Range(1, 8));
    flags.add_flag("--dead-ends", options.dead_ends, "Look for play after which the goal cannot be reached");
    flags.add_option("--out", options.out, "Write the play as a scenario, for interlock test")
        ->type_name("FILE");
    flags.add_option("--seconds", options.seconds, "Give up after so long")->check(CLI::Range(0.1, 1e6));
    flags.add_option("--memory-mb", options.memory_mb, "Give up at so much memory")
        ->check(CLI::Range(16, 1 << 20));
    flags.add_option("--seed", options.seed, "Of the room")->check(CLI::Range(0LL, 1LL << 62));
    flags.add_flag("--quiet", options.quiet, "Show no progress on standard error");
}

}  // namespace
}  // namespace ilk

int main(int argc, char** argv) {
    ilk::prepare_program();
    try {
        ilk::Commands commands;
        ilk::add_bench(commands);
        ilk::add_bots(commands);
        ilk::add_check(commands);
        ilk::add_console(commands);
        ilk::add_health(commands);
        ilk::add_inspect(commands);
        ilk::add_test(commands);
        ilk::add_keygen(commands);
        ilk::add_token(commands);
        ilk::add_replay(commands);
        ilk::add_simulate(commands);
        ilk::add_solve(commands);
        return commands.run(argc, argv);
    } catch (const std::bad_alloc&) {
        std::cerr << "interlock: out of memory\n";
        return ilk::exit_bad_input;
    } catch (const std::exception& error) {
        std::cerr << "interlock: " << error.what() << '\n';
        return ilk::exit_bad_input;
    }
}
