#include "tools/solve/proof.hpp"

#include <algorithm>
#include <cmath>
#include <ranges>

#include "tools/scenario/expectation.hpp"
#include "tools/scenario/play.hpp"

namespace ilk {
namespace {

/// For the last step's news to reach every client.
constexpr double closing_seconds = 0.3;

struct GoalWatcher final : Watcher {
    explicit GoalWatcher(const Goal& goal) : watch{goal} {}

    void room_stepped(const Harness& run, std::span<const RoomInput> /*inputs*/,
                      std::span<const RoomEvent> events) override {
        watch.follow(run.open_room().room);
        if (watch.is_met() && !met_at) met_at = run.now();
        for (const RoomEvent& event : events) {
            const auto* correction = std::get_if<Correction>(&event);
            const auto* verdict = std::get_if<Verdict>(&event);
            was_corrected = was_corrected || (correction && correction->why);
            commits += verdict && verdict->outcome == Outcome::Committed ? 1 : 0;
        }
    }

    GoalWatch watch;
    std::optional<double> met_at;
    bool was_corrected = false;
    std::ptrdiff_t commits = 0;
};

Scenario scenario_of(const Puzzle& puzzle, const Playthrough& play) {
    constexpr int usual_update_hz = 60;
    const Settings& settings = play.scene().settings();
    PlayerSpec player{.on_server = settings.movement == Movement::Host};
    if (usual_update_hz % settings.tick_rate != 0)
        player.update_hz = settings.tick_rate * (settings.tick_rate < 30 ? 3 : 1);

    Scenario scenario{
        .world = puzzle.world, .run_for = play.seconds() + 2, .seed = puzzle.seed, .steps = play.log.steps};
    const auto add_player = [&] {
        player.name = crew_name(scenario.players.size());
        scenario.players.push_back(player);
    };
    while (scenario.players.size() < puzzle.players) {
        add_player();
    }
    for (const Step& step : scenario.steps) {
        player.joins_at = std::round(step.t * 1000 + 50) / 1000;
        if (step.type == StepType::Leave) add_player();
    }
    return scenario;
}

Expectation like(const TraceLine& line, std::initializer_list<std::string_view> fields) {
    Expectation expected{.fields = {{"machine", line.machine}, {"event", std::string{line.event->name}}},
                         .most = never};
    for (const std::string_view field : fields) {
        if (const std::optional<Value> value = line.field(field))
            expected.fields.emplace(std::string{field}, *value);
    }
    return expected;
}

bool shows(const TraceLine& line, const GoalPart& part, const Scene& world) {
    const auto is = [&](std::string_view field, std::string_view wanted) {
        return same_name(text_of(line.field(field).value_or(Value{})), wanted);
    };
    const std::string entity = text_of(line.field("entity").value_or(Value{}));
    const bool is_by_name = part.is_by_name || !world.entities.templates_named(part.entity).empty();
    if (is_by_name && !entity.empty() && !matches_name(part.entity, entity)) return false;
    if (part.kind == GoalPart::Kind::State) return is("state", part.name);
    if (part.kind == GoalPart::Kind::Output) return is("event", "output") && is("name", part.name);
    return (is("event", "item") || is("event", "variable") || is("event", "tag")) && is("name", part.name);
}

/// The last line that shows it, for the server and for one client.
void expect_goal(std::vector<Expectation>& expectations, const Puzzle& puzzle,
                 std::span<const TraceLine> trace) {
    for (const GoalPart& part : puzzle.goal) {
        for (const bool on_server : {true, false}) {
            const auto latest_first = std::views::reverse(trace);
            const auto line = std::ranges::find_if(latest_first, [&](const TraceLine& other) {
                return (other.machine == server_machine_name) == on_server &&
                       shows(other, part, *puzzle.world->scene);
            });
            if (line == latest_first.end()) continue;
            expectations.push_back(like(*line, {"entity", "player", "state", "name", "total"}));
            if (part.kind == GoalPart::Kind::Amount && line->field("value"))
                expectations.back().fields["value"] = *line->field("value");
        }
    }
}

void expect_verdicts(std::vector<Expectation>& expectations, const Scenario& scenario,
                     std::span<const TraceLine> trace) {
    for (const TraceLine& line : trace) {
        const bool is_the_users = (line.machine == server_machine_name) == scenario.players.front().on_server;
        if (line.field("outcome") != Value{"committed"} || !is_the_users) continue;
        Expectation expected = like(line, {"entity", "outcome", "accepted"});
        if (text_of(expected.fields["entity"]).empty()) continue;
        expected.least = expected.most = count_matches(expected, trace);
        if (std::ranges::count(expectations, expected.fields, &Expectation::fields) == 0)
            expectations.push_back(expected);
    }
}

/// Those that are otherwise than the world began, and those that the goal is about.
void expect_final_states(std::vector<Expectation>& expectations, const Puzzle& puzzle,
                         std::span<const TraceLine> trace) {
    std::set<std::string> have_changed;
    for (const GoalPart& part : puzzle.goal) {
        have_changed.insert(part.entity);
    }
    for (const TraceLine& line : trace) {
        const std::string entity = text_of(line.field("entity").value_or(Value{}));
        if (line.machine != server_machine_name) continue;
        if (line.event->name == "state") have_changed.insert(entity);
        if (line.event->name == "final" && have_changed.erase(entity) > 0)
            expectations.push_back(like(line, {"entity", "state"}));
    }
}

}  // namespace

std::optional<Scenario> proof_of(const Puzzle& puzzle, const Playthrough& play) {
    const bool must_win = play.goal().is_met();
    Scenario scenario = scenario_of(puzzle, play);
    if (scenario.run_for > longest_scenario_seconds) return std::nullopt;
    GoalWatcher watcher{puzzle.goal};
    Harness harness{scenario};
    harness.watch(watcher);
    harness.finish();

    const auto commits = std::ranges::count(play.log.verdicts, Outcome::Committed, &Verdict::outcome);
    const bool agrees = must_win ? watcher.met_at.has_value() : !watcher.met_at && watcher.commits == commits;
    if (!agrees || watcher.was_corrected) return std::nullopt;

    const double last_step = scenario.steps.empty() ? 0 : scenario.steps.back().t;
    const double end = std::max(watcher.met_at.value_or(play.seconds()), last_step) + closing_seconds;
    scenario.run_for = std::ceil(end * 10) / 10;
    const std::vector<TraceLine> trace = ilk::play(scenario).trace;
    (must_win ? expect_goal : expect_final_states)(scenario.expectations, puzzle, trace);
    expect_verdicts(scenario.expectations, scenario, trace);
    for (const char* unwanted : {"correction", "problem"}) {
        const Expectation none{.fields = {{"event", unwanted}}, .least = 0, .most = 0};
        if (count_matches(none, trace) == 0) scenario.expectations.push_back(none);
    }
    return scenario;
}

}  // namespace ilk
