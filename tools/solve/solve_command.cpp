#include "tools/solve/solve_command.hpp"

#include <chrono>
#include <fstream>
#include <iostream>

#include "platform/stop_request.hpp"
#include "tools/check/check.hpp"
#include "tools/solve/report.hpp"
#include "tools/solve/solver.hpp"

namespace ilk {
namespace {

namespace fs = std::filesystem;

/// Holds a search to its limits, and shows how far it has got.
class Overseer {
public:
    explicit Overseer(const SolveOptions& options) : options_{options} {}

    bool may_go_on(const SolveProgress& progress) {
        const double seconds = std::chrono::duration<double>{Clock::now() - began_}.count();
        const std::size_t megabytes = peak_memory_bytes() >> 20U;
        if (seconds >= options_.seconds)
            limit_ = "its limit of " + number_text(static_cast<float>(options_.seconds)) + " s";
        if (std::cmp_greater_equal(megabytes, options_.memory_mb))
            limit_ = "its limit of " + std::to_string(options_.memory_mb) + " MB";
        if (asked_to_stop) limit_ = "Ctrl-C";
        if (!options_.quiet && seconds >= next_line_at_) {
            next_line_at_ = seconds + (redraws_ ? 0.25 : 2);
            std::cerr << std::lround(seconds) << " s, " << megabytes << " MB: " << progress.stage << ", "
                      << progress.tries << " tries in " << progress.states << " states"
                      << (redraws_ ? "\033[K\r" : "\n");
        }
        return limit_.empty();
    }

    void clear_line() const {
        if (redraws_ && !options_.quiet) std::cerr << "\033[K";
    }
    [[nodiscard]] const std::string& limit() const { return limit_; }

private:
    using Clock = std::chrono::steady_clock;

    const SolveOptions& options_;
    Clock::time_point began_ = Clock::now();
    bool redraws_ = is_terminal(stderr);
    double next_line_at_ = 0;
    std::string limit_;
};

/// Before the search, and without touching what is there.
void check_out_file(const fs::path& out, const SolveOptions& options, const fs::path& world_file,
                    const World& world) {
    std::error_code ignored;
    const auto is_out = [&](const fs::path& file) { return fs::equivalent(out, file, ignored); };
    const auto is_a_source = [&](const auto& source) {
        return is_out(world_file.parent_path() / source.first);
    };
    if (is_out(options.world) || std::ranges::any_of(world.source.files, is_a_source))
        throw FileError{{out.string()}, "is part of the world, so no scenario goes there"};
    if (fs::is_directory(out, ignored)) throw FileError{{out.string()}, "is a folder"};
    if (!fs::is_directory(fs::absolute(out).parent_path(), ignored))
        throw FileError{{out.string()}, "cannot be written: there is no such folder"};
}

void write_scenario(const fs::path& out, const std::string& text) {
    std::ofstream file{out, std::ios::binary};
    file << text;
    if (!file.flush())
        throw FileError{{out.string()}, "cannot be written: " + std::generic_category().message(errno)};
}

}  // namespace

int run_solve(const SolveOptions& options) {
    Overseer overseer{options};
    const fs::path world_file = world_file_of(options.world);
    Puzzle puzzle{
        .world = std::make_shared<const World>(load_world(world_file, scenario_keys)),
        .players = static_cast<std::size_t>(options.players),
        .seeks_dead_ends = options.dead_ends,
        .seed = options.seed,
        .bytes_for_rooms = (static_cast<std::size_t>(std::min(options.memory_mb, 1024)) << 20U) / 4};
    if (options.goal.size() > max_goal_parts)
        throw std::invalid_argument{"--goal may be given at most " + std::to_string(max_goal_parts) +
                                    " times"};
    for (const std::string& part : options.goal) {
        puzzle.goal.push_back(read_goal_part(*puzzle.world->scene, part));
    }
    if (!options.out.empty()) check_out_file(options.out, options, world_file, *puzzle.world);

    catch_stop_signals();
    const SolveAnswer answer =
        solve(puzzle, [&](const SolveProgress& progress) { return overseer.may_go_on(progress); });
    overseer.clear_line();
    print_answer(std::cout, puzzle, answer, overseer.limit());
    if (answer.scenario && !options.out.empty()) {
        const fs::path world = fs::proximate(world_file, fs::absolute(options.out).parent_path());
        write_scenario(options.out, scenario_file_of(puzzle, answer, world.generic_string()));
    }
    return answer.kind == SolveAnswer::Kind::Won ? 0 : 1;
}

}  // namespace ilk
