#pragma once

#include <doctest/doctest.h>

#include "tools/scenario/expectation.hpp"
#include "tools/scenario/literal.hpp"
#include "tools/scenario/play.hpp"

namespace ilk::test {

/// A scenario that has been played before the referee, with its own expectations met.
class Story {
public:
    explicit Story(Scenario scenario) {
        scenario.invariants = true;
        PlayResult result = play(scenario);
        for (const std::string& complaint : result.complaints) {
            FAIL_CHECK(complaint);
        }
        trace_ = std::move(result.trace);
    }
    explicit Story(std::string_view text) : Story(read_scenario_text(text)) {}

    [[nodiscard]] std::int64_t count(const std::string& machine, const char* event, Table fields = {}) const {
        fields["machine"] = machine;
        fields["event"] = event;
        return count_matches({.fields = std::move(fields)}, trace_);
    }

private:
    std::vector<TraceLine> trace_;
};

/// `text` with each `$1`, `$2` and so on replaced.
inline std::string filled(std::string text, std::initializer_list<std::string> words) {
    for (std::size_t at = text.find('$'); at != std::string::npos; at = text.find('$', at)) {
        text.replace(at, 2, words.begin()[text[at + 1] - '1']);
    }
    return text;
}

}  // namespace ilk::test
