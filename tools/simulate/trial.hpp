#pragma once

#include "tools/scenario/referee/audit.hpp"
#include "tools/simulate/random_session.hpp"

namespace ilk {

/// A made-up session, with what it takes to write it down.
struct Trial {
    Scenario scenario;
    std::string world_text;  ///< A whole world, or one line that names its file.

    /// As a scenario file.
    [[nodiscard]] std::string text() const { return scenario_text(scenario) + world_text; }
    /// What that file needs beside it, by name.
    [[nodiscard]] std::map<std::string, std::string> other_files() const;
    /// As that file reads. Throws FileError.
    [[nodiscard]] Scenario reread() const { return read_scenario_text(text(), other_files()); }
};

/// In a random world.
[[nodiscard]] Trial make_trial(std::uint64_t seed);
[[nodiscard]] Trial make_trial(std::uint64_t seed, const SessionMaker& maker,
                               const std::filesystem::path& world);

/// How much play there was, to show that the invariants had something to hold for.
struct Tally {
    double seconds = 0;
    std::map<std::string, std::uint64_t> verdicts;  ///< By outcome and reason.
    std::map<std::string, std::uint64_t> problems;  ///< Of wiring and scripts: the first few texts.
    std::uint64_t predictions = 0;
    std::uint64_t retractions = 0;
    std::uint64_t corrections = 0;
};

/// Plays the scenario before the referee. `prepare` may attach whatever else should watch.
[[nodiscard]] std::optional<Breach> judge(const Scenario& scenario, Tally& tally,
                                          const std::function<void(Harness&)>& prepare = {});

}  // namespace ilk
