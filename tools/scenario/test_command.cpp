#include "tools/scenario/test_command.hpp"

#include <iostream>
#include <set>

#include "server/store/recorder.hpp"
#include "tools/scenario/literal.hpp"
#include "tools/scenario/play.hpp"

namespace ilk {
namespace {

void warn_of_late_steps(const Scenario& scenario, const std::string& file) {
    for (const Step& step : scenario.steps) {
        if (step.t <= scenario.run_for) continue;
        std::cerr << file << ": warning: the run ends before the step at " << seconds_literal(step.t)
                  << " s\n";
    }
}

/// A script's error may be why an expectation failed, or may hide behind all that passed.
void warn_of_problems(const PlayResult& result, const std::string& file, std::set<std::string>& told) {
    constexpr std::size_t most_told = 10;
    for (const TraceLine& line : result.trace) {
        if (line.event->name != "problem" || told.size() == most_told) continue;
        const std::string text = text_of(line.values.front());
        if (!told.insert(text).second) continue;
        std::cerr << file << ": problem at " << seconds_literal(line.t) << " s: " << literal(text) << '\n';
    }
}

bool passes(const std::string& file, const TestOptions& options, std::ostream& report) {
    Scenario scenario = read_scenario(file);
    warn_of_late_steps(scenario, file);
    scenario.seed = options.seed.value_or(scenario.seed);
    scenario.invariants = scenario.invariants || options.invariants;

    std::optional<Recorder> recorder;
    if (!options.record.empty()) {
        recorder.emplace(options.record,
                         Background{.run = [](const auto& job) { job(); },
                                    .warn = [](const auto& text) { std::cerr << text << '\n'; }});
    }
    std::set<std::string> told_problems;
    for (std::uint64_t run = 0; run < options.seeds; ++run, ++scenario.seed) {
        const PlayResult result = play(scenario, recorder ? &*recorder : nullptr);
        for (const TraceLine& line : result.trace) {
            if (options.trace) std::cout << line.json() << '\n';
        }
        if (!options.trace) warn_of_problems(result, file, told_problems);
        if (result.complaints.empty()) continue;
        report << "FAIL " << file << " (seed " << scenario.seed << ")\n";
        for (const std::string& complaint : result.complaints) {
            report << "  " << complaint << '\n';
        }
        return false;
    }
    const std::size_t count = scenario.expectations.size();
    report << "ok   " << file << " (" << count << (count == 1 ? " expectation" : " expectations");
    if (options.seeds > 1) report << ", " << options.seeds << " seeds";
    report << ")\n";
    return true;
}

}  // namespace

int run_test(const TestOptions& options) {
    std::ostream& report = options.trace ? std::cerr : std::cout;
    std::size_t failed = 0;
    std::size_t bad = 0;
    for (const std::string& file : options.files) {
        try {
            if (!passes(file, options, report)) ++failed;
        } catch (const FileError& error) {
            std::cerr << error.what() << '\n';
            ++bad;
        }
    }
    if (options.files.size() > 1) {
        report << options.files.size() - failed - bad << " of " << options.files.size()
               << " scenarios passed\n";
    }
    if (bad > 0) return 2;
    return failed > 0 ? 1 : 0;
}

}  // namespace ilk
