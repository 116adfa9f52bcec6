#include "tools/bots/summary.hpp"

#include <cmath>
#include <iomanip>
#include <nlohmann/json.hpp>
#include <sstream>

namespace ilk {

int BotsSummary::latency_ms(double share) const {
    std::uint64_t total = 0;
    for (const auto& [milliseconds, count] : verdicts_by_latency_ms) {
        total += count;
    }
    std::uint64_t passed_by = 0;
    for (const auto& [milliseconds, count] : verdicts_by_latency_ms) {
        passed_by += count;
        if (static_cast<double>(passed_by) >= share * static_cast<double>(total)) return milliseconds;
    }
    return 0;
}

std::string progress_line(const BotsSummary& summary, int connected) {
    std::ostringstream line;
    line << std::setw(4) << std::lround(summary.seconds) << " s  " << connected << '/' << summary.bots
         << " in  " << summary.requests << " requests: " << summary.committed << " committed, "
         << summary.interrupted << " interrupted, " << summary.rejected << " rejected, "
         << summary.unanswered() << " open";
    return line.str();
}

void print_summary(std::ostream& out, const BotsSummary& summary) {
    const auto row = [&](const char* name) -> std::ostream& {
        return out << "  " << std::left << std::setw(13) << name;
    };
    out << summary.bots << (summary.bots == 1 ? " bot" : " bots") << " played for "
        << std::lround(summary.seconds) << " s\n";
    row("requests") << summary.requests << '\n';
    row("committed") << summary.committed << '\n';
    row("interrupted") << summary.interrupted << '\n';
    row("rejected") << summary.rejected << '\n';
    row("unanswered") << summary.unanswered() << '\n';
    row("diverged") << summary.diverged << " of " << summary.compared << " compared\n";
    row("latency") << "p50 " << summary.latency_ms(0.5) << " ms, p99 " << summary.latency_ms(0.99)
                   << " ms, max " << summary.latency_ms(1) << " ms\n";
    row("sessions") << summary.rejoins << " rejoined, " << summary.resumes << " resumed\n";

    std::string reasons;
    for (const auto& [reason, count] : summary.reasons) {
        reasons += (reasons.empty() ? "" : ", ") + reason + ' ' + std::to_string(count);
    }
    if (!reasons.empty()) row("reasons") << reasons << '\n';
    for (const std::string& problem : summary.problems) {
        row("problem") << problem << '\n';
    }
}

void print_summary_json(std::ostream& out, const BotsSummary& summary) {
    nlohmann::ordered_json json;
    json["bots"] = summary.bots;
    json["seconds"] = std::round(summary.seconds * 10) / 10;
    json["requests"] = summary.requests;
    json["committed"] = summary.committed;
    json["interrupted"] = summary.interrupted;
    json["rejected"] = summary.rejected;
    json["unanswered"] = summary.unanswered();
    json["diverged"] = summary.diverged;
    json["compared"] = summary.compared;
    json["stray_verdicts"] = summary.stray_verdicts;
    json["latency_ms"]["p50"] = summary.latency_ms(0.5);
    json["latency_ms"]["p99"] = summary.latency_ms(0.99);
    json["latency_ms"]["max"] = summary.latency_ms(1);
    json["rejoins"] = summary.rejoins;
    json["resumes"] = summary.resumes;
    json["corrections"] = summary.corrections;
    json["reasons"] = summary.reasons;
    json["problems"] = summary.problems;
    out << json.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace) << '\n';
}

}  // namespace ilk
