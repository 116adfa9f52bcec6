#include "tools/bench/report.hpp"

#include <unistd.h>

#include <cmath>
#include <iomanip>
#include <iostream>
#include <nlohmann/json.hpp>

namespace ilk {
namespace {

double per_player_second(const BenchRun& run, double total) {
    return total / run.players / run.seconds;
}

double rounded(double number, int decimals) {
    const double scale = std::pow(10.0, decimals);
    return std::round(number * scale) / scale;
}

nlohmann::ordered_json figures_of(const BenchRun& run) {
    const auto each = [&](auto total) {
        return rounded(per_player_second(run, static_cast<double>(total)), 1);
    };
    const double server_cpu = (run.after.cpu_seconds - run.before.cpu_seconds) / run.seconds;
    const double load_cpu = run.load_cpu_seconds / run.seconds;
    const double busy = static_cast<double>(sysconf(_SC_NPROCESSORS_ONLN)) - run.idle_seconds / run.seconds;
    const double resident = run.after.resident_bytes;
    return {{"players", run.players},
            {"room_size", run.workload.room_size},
            {"entities_per_room", run.workload.entities},
            {"seconds", rounded(run.seconds, 2)},
            {"full_load", shortfall_of(run).empty()},
            {"server_cpu", rounded(server_cpu, 4)},
            {"load_cpu", rounded(load_cpu, 2)},
            {"other_cpu", rounded(std::max(busy - server_cpu - load_cpu, 0.0), 2)},
            {"uses_per_s", rounded(static_cast<double>(run.tally.committed) / run.seconds, 1)},
            {"refused", run.tally.refused},
            {"phases_per_player_s", each(run.tally.phases)},
            {"snapshots_per_player_s", each(run.tally.snapshots)},
            {"tick_p50_ms", rounded(1000 * tick_seconds(run.before, run.after, 0.5), 2)},
            {"tick_p99_ms", rounded(1000 * tick_seconds(run.before, run.after, 0.99), 2)},
            {"bytes_out_per_player_s", each(run.after.sent_bytes - run.before.sent_bytes)},
            {"bytes_in_per_player_s", each(run.after.received_bytes - run.before.received_bytes)},
            {"resident_bytes", std::llround(resident)},
            {"resident_bytes_per_player", std::llround((resident - run.empty.resident_bytes) / run.players)}};
}

}  // namespace

std::string shortfall_of(const BenchRun& run) {
    constexpr double enough = 0.97;
    constexpr double tick_rate = 30;
    const double ticks = run.after.ticks_within.at(INFINITY) - run.before.ticks_within.at(INFINITY);
    if (ticks + 1 < enough * tick_rate * run.seconds) return "the server fell short of 30 ticks a second";
    if (run.tally.refused > 0) return "the server refused uses or poses";

    // A run that ends within a second cuts each player's last use short.
    if (static_cast<double>(run.tally.committed) < enough * run.players * std::floor(run.seconds)) {
        return "fewer than one use a second was committed for each player";
    }
    // With a view range or without pose relay, a player may have nothing to be told.
    const bool all_are_told =
        run.workload.relay_poses && run.workload.view_range == 0 && run.workload.room_size > 2;
    if (all_are_told && static_cast<double>(run.tally.snapshots) < enough * run.players * (ticks - 1)) {
        return "players got fewer than 30 updates a second";
    }
    return {};
}

void print_bench(const BenchRun& run, bool as_json) {
    const nlohmann::ordered_json figures = figures_of(run);
    if (as_json) {
        std::cout << figures << '\n';
    } else {
        for (const auto& [name, figure] : figures.items()) {
            std::cout << std::left << std::setw(28) << name << figure.dump() << '\n';
        }
    }
    const std::string shortfall = shortfall_of(run);
    if (!shortfall.empty()) std::cerr << "The full load was not served: " << shortfall << ".\n";
}

}  // namespace ilk
