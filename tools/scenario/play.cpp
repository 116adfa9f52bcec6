#include "tools/scenario/play.hpp"

#include "tools/scenario/expectation.hpp"
#include "tools/scenario/referee/referee.hpp"

namespace ilk {

PlayResult play(const Scenario& scenario, HubListener* listener) {
    Tracer tracer;
    Harness harness{scenario};
    harness.watch(tracer);
    std::optional<Referee> referee;
    if (scenario.invariants) referee.emplace(harness);
    if (listener) harness.hub().listen(*listener);
    harness.finish();

    PlayResult result{.trace = tracer.lines()};
    for (const Expectation& expected : scenario.expectations) {
        if (auto complaint = complaint_of(expected, result.trace))
            result.complaints.push_back(std::move(*complaint));
    }
    if (const std::optional<Breach> breach = referee ? referee->heal_and_judge() : std::nullopt) {
        result.complaints.push_back(breach->text());
    }
    if (listener) listener->room_closed(harness.open_room());
    return result;
}

}  // namespace ilk
