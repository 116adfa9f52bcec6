#include "tools/bots/summary.hpp"

#include <cmath>
#include <iomanip>
#include <nlohmann/json.hpp>
#include <sstream>

namespace ilk {
namespace {

nlohmann::ordered_json json_of(const Coverage::Thing& thing) {
    return {{"entity", thing.name},
            {"class", thing.class_name},
            {"at", {std::lround(thing.at.x), std::lround(thing.at.y), std::lround(thing.at.z)}}};
}

std::string label_of(const Coverage::Thing& thing) {
    std::ostringstream label;
    label << thing.class_name;
    if (!thing.name.empty()) label << " '" << thing.name << "'";
    label << " at " << std::lround(thing.at.x) << ' ' << std::lround(thing.at.y) << ' '
          << std::lround(thing.at.z);
    return label.str();
}

void print_list(std::ostream& out, const std::string& heading, const std::vector<std::string>& lines) {
    constexpr std::size_t most_lines = 12;
    if (lines.empty()) return;
    out << heading << '\n';
    for (std::size_t index = 0; index < std::min(lines.size(), most_lines); ++index) {
        out << "  " << lines[index] << '\n';
    }
    if (lines.size() > most_lines)
        out << "  and " << lines.size() - most_lines << " more, which --json lists\n";
}

void print_coverage(std::ostream& out, const Coverage& coverage) {
    std::vector<std::string> unreached;
    std::vector<std::string> failed;
    for (const auto& [key, thing] : coverage.things()) {
        if (!thing.reached) unreached.push_back(label_of(thing));
        for (const auto& [place, action] : thing.actions) {
            if (!action.succeeded)
                failed.push_back(action.name + " on " + label_of(thing) + " (" + action.why + ')');
        }
    }
    const std::string share =
        std::to_string(unreached.size()) + " of " + std::to_string(coverage.things().size());
    print_list(out, "Never reached: " + share + " usable things", unreached);
    print_list(out, "Never succeeded:", failed);
}

void add_coverage(nlohmann::ordered_json& json, const Coverage& coverage) {
    json["usable"] = coverage.things().size();
    json["never_reached"] = nlohmann::ordered_json::array();
    json["never_succeeded"] = nlohmann::ordered_json::array();
    for (const auto& [key, thing] : coverage.things()) {
        if (!thing.reached) json["never_reached"].push_back(json_of(thing));
        for (const auto& [place, action] : thing.actions) {
            if (action.succeeded) continue;
            nlohmann::ordered_json& entry = json["never_succeeded"].emplace_back(json_of(thing));
            entry["action"] = action.name;
            entry["tries"] = action.tries;
            entry["why"] = action.why;
        }
    }
}

}  // namespace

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
    print_coverage(out, summary.coverage);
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
    add_coverage(json, summary.coverage);
    out << json.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace) << '\n';
}

}  // namespace ilk
