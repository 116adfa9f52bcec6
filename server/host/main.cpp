#include <spdlog/spdlog.h>

#include <CLI/CLI.hpp>
#include <iostream>

#include "platform/program.hpp"
#include "server/host/enet_tuning.hpp"
#include "server/host/host.hpp"
#include "server/host/log.hpp"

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

void add_operations_flags(CLI::App& app, ServerOptions& options) {
    const auto add = [&](const std::string& flag, auto& value, const std::string& help) {
        return app.add_option(flag, value, help)->group("Operations");
    };
    add("--admin-port", options.admin_port,
        "The TCP port for health, metrics, the admin API and the inspector; 0 picks a free one (default: "
        "none)")
        ->check(CLI::Range(0, 65535));
    add("--admin-bind", options.admin_bind, "The address of the admin port")->type_name("ADDRESS");
    add("--admin-token", options.admin_token, "The admin API's bearer token (default: a new one, in the log)")
        ->transform([](const std::string& token) { return CLI::detail::trim_copy(token); });
    add("--drain-seconds", options.drain_seconds, "How long players may play on after SIGTERM")
        ->check(CLI::Range(0, 7 * 24 * 3600));
    add("--record-max-mb", options.recording_caps.megabytes,
        "Delete the oldest recordings above this; 0 is never")
        ->check(CLI::Range(0.0, 1e12));
    add("--record-max-days", options.recording_caps.days, "Delete recordings that are older; 0 is never")
        ->check(CLI::Range(0.0, 36500.0));
    app.add_flag("--agones", options.uses_agones, "Report to the Agones sidecar")->group("Operations");
    add("--agones-port", options.agones.port, "The sidecar's HTTP port")
        ->check(CLI::Range(1, 65535))
        ->envname("AGONES_SDK_HTTP_PORT");
    add("--agones-idle-seconds", options.agones.idle_seconds,
        "Shut down this long after the last player has left; 0 is never")
        ->check(CLI::Range(0.0, 1e9));
    add("--log-format", options.log_format, "With json, each line is one object")
        ->transform(CLI::IsMember({"text", "json"}, CLI::ignore_case));
}

void add_flags(CLI::App& app, ServerOptions& options) {
    app.set_version_flag("--version", INTERLOCK_VERSION);
    app.option_defaults()->always_capture_default();

    app.add_option("--world", options.world, "A .toml world or a Hammer map (default: the built-in heist)")
        ->type_name("FILE");
    app.add_option("--worlds", options.worlds, "Offer each world in this folder, under its file's name")
        ->type_name("DIR");
    app.add_flag("--watch", options.watch, "Reload the world whenever its files change, as SIGHUP does");
    app.add_option("--seed", options.seed, "The seed of every room (default: each draws its own)");
    app.add_option("--bind", options.bind, "The address to listen on; :: is every one, of IPv4 and IPv6")
        ->type_name("ADDRESS");
    app.add_option("--port", options.port, "The UDP port; 0 picks a free one")->check(CLI::Range(0, 65535));
    app.add_option("--key-file", options.key_file,
                   "Admit only holders of a connect token, and encrypt; read again when it changes")
        ->type_name("FILE");
    app.add_flag("--open", options.open, "Listen beyond loopback with no key: anybody may play");
    app.add_option("--data", options.data, "Save rooms in this folder, and go on from what is there")
        ->type_name("DIR");
    app.add_option("--record", options.record, "Record each room in a file in this folder")->type_name("DIR");
    app.add_option("--log-level", options.log_level, "How much to log; debug shows every use")
        ->check(CLI::IsMember({"debug", "info", "warn", "error"}));
    add_operations_flags(app, options);
    add_limit_flags(app, options);
}

/// `--max-rooms` is also INTERLOCK_MAX_ROOMS.
void add_variables(CLI::App& app) {
    for (CLI::Option* flag : app.get_options()) {
        if (flag == app.get_help_ptr() || flag == app.get_version_ptr()) continue;
        if (!flag->get_envname().empty()) continue;
        std::string name = "INTERLOCK_" + flag->get_single_name();
        for (char& letter : name) {
            letter = letter == '-' ? '_' : std::toupper(letter, std::locale::classic());
        }
        flag->envname(name);
    }
}

/// From 2.4, CLI11 passes over a variable whose value fails its flag's check.
void check_variables(CLI::App& app) {
    for (CLI::Option* flag : app.get_options()) {
        const char* value = std::getenv(flag->get_envname().c_str());
        if (flag->count() == 0 && value && *value != '\0')
            flag->add_result(std::string{value})->run_callback();
    }
}

/// CLI11's own `needs` and `excludes` would take INTERLOCK_OPEN=false for a flag that is on.
void check_together(const ServerOptions& options) {
    if (options.watch && options.world.empty() && options.worlds.empty())
        throw CLI::RequiresError{"--watch", "--world"};
    if (options.open && !options.key_file.empty()) throw CLI::ExcludesError{"--open", "--key-file"};
}

/// Whoever reads the complaint may never have typed that flag.
void name_variables_in(const CLI::App& app, std::string_view complaint) {
    for (const CLI::Option* flag : app.get_options()) {
        const bool is_named = complaint.find(flag->get_name()) != std::string_view::npos;
        if (is_named && std::getenv(flag->get_envname().c_str())) {
            std::cerr << "The environment sets " << flag->get_name() << " as " << flag->get_envname()
                      << ".\n";
        }
    }
}

int serve(int argc, char** argv) {
    CLI::App app{"The Interlock server: it decides what happens when players use things.",
                 "interlock-server"};
    ServerOptions options;
    add_flags(app, options);
    add_variables(app);
    try {
        app.parse(argc, argv);
        check_variables(app);
        check_together(options);
    } catch (const CLI::ParseError& error) {
        if (app.exit(error) == 0) return 0;
        name_variables_in(app, error.what());
        return exit_bad_input;
    }

    survive_failed_writes();
    tune_enet();
    start_log(options);
    return Host{options}.run();
}

}  // namespace
}  // namespace ilk

int main(int argc, char** argv) {
    ilk::prepare_program();
    try {
        const int exit_code = ilk::serve(argc, argv);
        spdlog::shutdown();
        return exit_code;
    } catch (const std::bad_alloc&) {
        spdlog::shutdown();
        std::cerr << "interlock-server: out of memory\n";
        return ilk::exit_bad_input;
    } catch (const std::exception& error) {
        spdlog::shutdown();
        std::cerr << "interlock-server: " << error.what() << '\n';
        return ilk::exit_bad_input;
    }
}
