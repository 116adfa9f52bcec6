#include "tools/scenario/test_command.hpp"

#include <iostream>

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
    for (std::uint64_t run = 0; run < options.seeds; ++run, ++scenario.seed) {
        const PlayResult result = play(scenario, recorder ? &*recorder : nullptr);
        for (const TraceLine& line : result.trace) {
            if (options.trace) std::cout << line.json() << '\n';
        }
        if (result.complaints.empty()) continue;
        report << "FAIL " << file << " (seed " << scenario.seed << ")\n";
        for (const std::string& complaint : result.complaints) {
            report << "  " << complaint << '\n';
        }
        return false;
    }
    const std::size_t count = scenario.expectations.size();
    report << "ok   " << file << " (" << count << (count == 1 ? " expectation" : " expectations") << ")\n";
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
