#include "tools/simulate/shrink.hpp"

#include <algorithm>
#include <sstream>

namespace ilk {
namespace {

using Lines = std::vector<std::string>;

Lines lines_of(const std::string& text) {
    Lines lines;
    std::istringstream stream{text};
    for (std::string line; std::getline(stream, line);) {
        lines.push_back(line);
    }
    return lines;
}

std::string joined(const Lines& lines) {
    std::string text;
    for (const std::string& line : lines) {
        text += line + '\n';
    }
    return text;
}

class Shrinker {
public:
    Shrinker(Trial trial, const StillFails& still_fails)
        : best_(std::move(trial)), still_fails_(still_fails) {}

    Trial run() && {
        for (std::size_t before = 0; before != best_.text().size();) {
            before = best_.text().size();
            drop_players();
            drop_steps();
            drop_faults();
            drop_from_world();
            end_sooner();
        }
        return std::move(best_);
    }

private:
    /// Keeps the change if the trial still fails with it.
    template <class Change>
    bool attempt(Change change) {
        Trial smaller = best_;
        change(smaller);
        try {
            if (smaller.world_text != best_.world_text) smaller.scenario = smaller.reread();
        } catch (const FileError&) {
            return false;
        }
        if (smaller.text() == best_.text() || !still_fails_(smaller.scenario)) return false;
        best_ = std::move(smaller);
        return true;
    }

    void drop_players() {
        for (const PlayerSpec& player : std::vector{best_.scenario.players}) {
            attempt([&](Trial& trial) {
                std::erase_if(trial.scenario.players,
                              [&](const PlayerSpec& other) { return other.name == player.name; });
                std::erase_if(trial.scenario.steps,
                              [&](const Step& step) { return step.player == player.name; });
            });
        }
    }

    void drop_steps() {
        for (const long run : {8, 3, 1}) {
            for (long end = std::ssize(best_.scenario.steps); end >= run; end -= run) {
                attempt([&](Trial& trial) {
                    std::vector<Step>& steps = trial.scenario.steps;
                    steps.erase(steps.begin() + end - run, steps.begin() + end);
                });
            }
        }
    }

    void drop_faults() {
        for (std::size_t index = 0; index < best_.scenario.players.size(); ++index) {
            const auto reset = [&](auto member) {
                attempt([&](Trial& trial) { trial.scenario.players[index].*member = PlayerSpec{}.*member; });
            };
            for (const auto fault :
                 {&LinkConditions::loss, &LinkConditions::duplication, &LinkConditions::reordering,
                  &LinkConditions::jitter_ms, &LinkConditions::rtt_ms}) {
                attempt([&](Trial& trial) { trial.scenario.players[index].link.*fault = 0; });
            }
            reset(&PlayerSpec::joins_at);
            reset(&PlayerSpec::update_hz);
            reset(&PlayerSpec::predicts);
            reset(&PlayerSpec::items);
            reset(&PlayerSpec::tags);
        }
    }

    /// From the last line up: each table with the blank line before it, and failing that each line.
    void drop_from_world() {
        Lines lines = lines_of(best_.world_text);
        const auto drop = [&](long first, long end) {
            Lines fewer = lines;
            fewer.erase(fewer.begin() + first, fewer.begin() + end);
            if (attempt([&](Trial& trial) { trial.world_text = joined(fewer); })) lines = std::move(fewer);
        };
        for (long index = std::ssize(lines) - 1; index >= 0; --index) {
            const auto line = lines.begin() + index;
            if (line->empty()) {
                drop(index, std::find(line + 1, lines.end(), "") - lines.begin());
            } else if (line->ends_with('[') && line[1] == "]") {
                drop(index, index + 2);
            } else if (!line->starts_with("[[") && !line->starts_with("name") && *line != "]") {
                drop(index, index + 1);
            }
        }
    }

    void end_sooner() {
        const std::vector<Step>& steps = best_.scenario.steps;
        const double after_last_step = std::floor(steps.empty() ? 0 : steps.back().t) + 1;
        if (after_last_step >= best_.scenario.run_for) return;
        attempt([&](Trial& trial) { trial.scenario.run_for = after_last_step; });
    }

    Trial best_;
    const StillFails& still_fails_;
};

}  // namespace

Trial shrink(Trial trial, const StillFails& still_fails) {
    return Shrinker{std::move(trial), still_fails}.run();
}

}  // namespace ilk
