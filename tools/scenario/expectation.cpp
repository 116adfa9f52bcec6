#include "tools/scenario/expectation.hpp"

#include <algorithm>
#include <cmath>

#include "tools/scenario/literal.hpp"

namespace ilk {
namespace {

constexpr std::size_t lines_shown = 6;

bool is_as_expected(std::string_view field, const Value& found, const Value& wanted) {
    const std::optional<float> found_number = number_in(found);
    const std::optional<float> wanted_number = number_in(wanted);
    if (found_number && wanted_number &&
        (type_of(found) == ValueType::Float || type_of(wanted) == ValueType::Float)) {
        constexpr float rounding = 1e-5F;
        return std::abs(*found_number - *wanted_number) <=
               rounding * std::max(std::abs(*wanted_number), 1.0F);
    }
    if (field == "text") return text_of(found).find(text_of(wanted)) != std::string::npos;
    // A parameter is text to the game, however it was written.
    if (field == "parameter" || field == "value") return text_of(found) == text_of(wanted);
    return same_name(text_of(found), text_of(wanted));
}

/// How unlike the expectation a line is: by its fields, and then by its time.
std::pair<int, double> unlikeness(const Expectation& expected, const TraceLine& line) {
    int wrong = 0;
    for (const auto& [field, wanted] : expected.fields) {
        const std::optional<Value> found = line.field(field);
        if (!found || !is_as_expected(field, *found, wanted)) wrong += field == "event" ? 2 : 1;
    }
    return {wrong, std::max({expected.after - line.t, line.t - expected.before, 0.0})};
}

std::string wanted_text(const Expectation& expected) {
    std::string text = std::to_string(expected.least);
    if (expected.most == never) {
        text = "at least " + text;
    } else if (expected.most != expected.least) {
        text += " to " + std::to_string(expected.most);
    }
    text += " of " + table_literal(expected.fields);
    if (expected.after > 0) text += " from " + seconds_literal(expected.after) + " s";
    if (std::isfinite(expected.before)) text += " until " + seconds_literal(expected.before) + " s";
    return text;
}

}  // namespace

std::int64_t count_matches(const Expectation& expected, std::span<const TraceLine> trace) {
    return std::ranges::count_if(trace, [&](const TraceLine& line) {
        return line.t >= expected.after && line.t <= expected.before && unlikeness(expected, line).first == 0;
    });
}

std::optional<std::string> complaint_of(const Expectation& expected, std::span<const TraceLine> trace) {
    const std::int64_t found = count_matches(expected, trace);
    if (found >= expected.least && found <= expected.most) return std::nullopt;

    std::vector<std::pair<std::pair<int, double>, std::size_t>> ranked;
    for (std::size_t index = 0; index < trace.size(); ++index) {
        ranked.emplace_back(unlikeness(expected, trace[index]), index);
    }
    std::ranges::sort(ranked);
    ranked.resize(std::min(ranked.size(), lines_shown));
    std::ranges::sort(ranked, {}, [](const auto& entry) { return entry.second; });

    std::string text = expected.place.text() + ": expected " + wanted_text(expected) + ", found " +
                       std::to_string(found) + (ranked.empty() ? "" : ". The nearest lines:");
    for (const auto& [rank, index] : ranked) {
        text += "\n    " + trace[index].json();
    }
    return text;
}

}  // namespace ilk
