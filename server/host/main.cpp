#include <spdlog/async.h>
#include <spdlog/sinks/stdout_color_sinks.h>
#include <spdlog/spdlog.h>

#include <CLI/CLI.hpp>
#include <csignal>
#include <iostream>

#include "server/host/host.hpp"

namespace ilk {
namespace {

constexpr int exit_bad_input = 2;

void add_limit_flags(CLI::App& app, ServerOptions& options) {
    const auto add = [&](const std::string& flag, auto& limit, const std::string& help, int most) {
        app.add_option(flag, limit, help)->check(CLI::Range(1, most))->group("Limits");
    };
    constexpr int a_million = 1'000'000;
    add("--max-rooms", options.hub_limits.rooms, "Rooms open at once", a_million);
    add("--max-room-players", options.hub_limits.players_per_room, "Players in one room", max_enet_links);
    add("--max-connections", options.listener_limits.links, "Connections in all", max_enet_links);
    add("--max-connections-per-address", options.listener_limits.links_per_address,
        "Connections from one IP address (default: 256, or no limit on loopback)", max_enet_links);
    add("--max-messages", options.hub_limits.messages_per_second, "Messages a second from one player",
        a_million);
}

void add_flags(CLI::App& app, ServerOptions& options) {
    app.set_version_flag("--version", INTERLOCK_VERSION);
    app.option_defaults()->always_capture_default();

    CLI::Option* world = app.add_option("--world", options.world,
                                        "A .toml world or a Hammer map (default: the built-in heist)")
                             ->type_name("FILE");
    app.add_flag("--watch", options.watch, "Reload the world whenever its files change, as SIGHUP does")
        ->needs(world);
    app.add_option("--seed", options.seed, "The seed of every room (default: each draws its own)");
    app.add_option("--bind", options.bind, "The address to listen on")->type_name("ADDRESS");
    app.add_option("--port", options.port, "The UDP port; 0 picks a free one")->check(CLI::Range(0, 65535));
    CLI::Option* keys =
        app.add_option("--key-file", options.key_file,
                       "Admit only holders of a connect token, and encrypt; read again when it changes")
            ->type_name("FILE");
    app.add_flag("--open", options.open, "Listen beyond loopback with no key: anybody may play")
        ->excludes(keys);
    app.add_option("--record", options.record, "Record each room in a file in this folder")->type_name("DIR");
    app.add_option("--log-level", options.log_level, "How much to log; debug shows every use")
        ->check(CLI::IsMember({"debug", "info", "warn", "error"}));
    add_limit_flags(app, options);
}

/// Lines go out from another thread, and are dropped if nobody reads them: a log must not stall the tick.
void start_log(const ServerOptions& options) {
    spdlog::set_default_logger(spdlog::create_async_nb<spdlog::sinks::stdout_color_sink_mt>("server"));
    spdlog::set_pattern("%Y-%m-%d %H:%M:%S.%e %^%l%$: %v");
    spdlog::set_level(spdlog::level::from_str(options.log_level));
}

int serve(int argc, char** argv) {
    CLI::App app{"The Interlock server: it decides what happens when players use things.",
                 "interlock-server"};
    ServerOptions options;
    add_flags(app, options);
    try {
        app.parse(argc, argv);
    } catch (const CLI::ParseError& error) {
        return app.exit(error) == 0 ? 0 : exit_bad_input;
    }

    // A closed pipe and a file size limit are errors of one write, and not the end of the server.
    std::ignore = std::signal(SIGPIPE, SIG_IGN);
    std::ignore = std::signal(SIGXFSZ, SIG_IGN);
    start_log(options);
    return Host{options}.run();
}

}  // namespace
}  // namespace ilk

int main(int argc, char** argv) {
    try {
        const int exit_code = ilk::serve(argc, argv);
        spdlog::shutdown();
        return exit_code;
    } catch (const std::exception& error) {
        spdlog::shutdown();
        std::cerr << "interlock-server: " << error.what() << '\n';
        return ilk::exit_bad_input;
    }
}
