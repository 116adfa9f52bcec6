#pragma once

#include <cstdint>
#include <iosfwd>
#include <map>
#include <string>
#include <vector>

#include "tools/bots/coverage.hpp"

namespace ilk {

struct BotsSummary {
    int bots = 0;
    double seconds = 0;

    std::uint64_t requests = 0;
    std::uint64_t committed = 0;
    std::uint64_t interrupted = 0;
    std::uint64_t rejected = 0;
    std::uint64_t stray_verdicts = 0;  ///< For no request, or for one that had its verdict.
    std::map<std::string, std::uint64_t> reasons;
    std::map<int, std::uint64_t> verdicts_by_latency_ms;

    std::uint64_t rejoins = 0;
    std::uint64_t resumes = 0;
    std::uint64_t corrections = 0;

    int compared = 0;  ///< Bots whose view was checked: all, unless the server shut down.
    int diverged = 0;
    std::vector<std::string> problems;
    Coverage coverage;

    [[nodiscard]] std::uint64_t unanswered() const { return requests - committed - interrupted - rejected; }
    [[nodiscard]] bool passed() const { return unanswered() == 0 && diverged == 0 && stray_verdicts == 0; }
    /// `share` is from 0 to 1.
    [[nodiscard]] int latency_ms(double share) const;
};

[[nodiscard]] std::string progress_line(const BotsSummary& summary, int connected);
void print_summary(std::ostream& out, const BotsSummary& summary);
void print_summary_json(std::ostream& out, const BotsSummary& summary);

}  // namespace ilk
