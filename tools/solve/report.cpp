#include "tools/solve/report.hpp"

#include <iomanip>
#include <sstream>
#include <utility>

#include "tools/check/printing.hpp"
#include "tools/scenario/literal.hpp"

namespace ilk {
namespace {

std::string goal_text(const Puzzle& puzzle) {
    std::string text;
    for (const GoalPart& part : puzzle.goal) {
        text += (text.empty() ? "" : " and ") + in_quotes(part.text);
    }
    return text + " for " + counted(puzzle.players, "player", "players");
}

void print_plan(std::ostream& out, const Puzzle& puzzle, const SolveAnswer& answer, std::string_view margin) {
    const bool is_a_way = answer.kind == SolveAnswer::Kind::Won;
    const char* dead_end = answer.is_complete() ? "A dead end. After this, there is no way to "
                                                : "A dead end. After this, no way was found to ";
    out << margin << (is_a_way ? "A way to " : dead_end) << goal_text(puzzle) << ":\n";
    std::string_view last;
    for (const DoneDeed& done : answer.plan) {
        if (std::exchange(last, done.text) == done.text && done.deed.kind == Deed::Kind::Wait) continue;
        out << margin << std::fixed << std::setprecision(1) << std::setw(8) << done.seconds << " s  "
            << done.text << '\n';
    }
    if (answer.plan.empty()) out << margin << "  It is so from the start.\n";
}

void print_obstacles(std::ostream& out, const SolveAnswer& answer) {
    constexpr std::size_t most_lines = 30;
    const std::vector<std::string>& lines = answer.obstacles;
    for (std::size_t index = 0; index < std::min(lines.size(), most_lines); ++index) {
        out << "  " << lines[index] << '\n';
    }
    if (lines.size() > most_lines)
        out << "  and " << lines.size() - most_lines << " more, farther from the goal\n";
}

void print_extent(std::ostream& out, const SolveAnswer& answer, const std::string& limit,
                  std::string_view may_be) {
    const std::string counts = counted(answer.progress.tries, "try", "tries") + " in " +
                               counted(answer.progress.states, "state", "states");
    if (answer.is_complete()) {
        out << "The search was complete, with " << counts << ".\n";
    } else if (answer.hit_a_limit) {
        out << "The search was stopped by " << limit << " after " << counts << ", so " << may_be << ".\n";
    } else {
        out << "The search made all " << counts << " that it knows how to, but " << may_be << ".\n";
    }
    for (const std::string& doubt : answer.doubts) {
        out << "  Not covered: " << doubt << '\n';
    }
}

}  // namespace

void print_answer(std::ostream& out, const Puzzle& puzzle, const SolveAnswer& answer,
                  const std::string& limit) {
    if (answer.kind == SolveAnswer::Kind::NoWay) {
        out << (answer.is_complete() ? "There is no way to " : "No way was found to ") << goal_text(puzzle)
            << ".\n";
        print_obstacles(out, answer);
        print_extent(out, answer, limit, "there may still be one");
        return;
    }
    print_plan(out, puzzle, answer, "");
    if (answer.kind == SolveAnswer::Kind::DeadEnd) {
        out << "From there:\n";
        print_obstacles(out, answer);
        print_extent(out, answer, limit, "there may still be a way on");
    } else if (puzzle.seeks_dead_ends) {
        out << "No dead end was found.\n";
        print_extent(out, answer, limit, "there may still be one");
    }
}

std::string scenario_file_of(const Puzzle& puzzle, const SolveAnswer& answer, const std::string& world) {
    std::ostringstream text;
    print_plan(text, puzzle, answer, "# ");
    text << "world = " << literal(world) << '\n' << scenario_text(*answer.scenario);
    return text.str();
}

}  // namespace ilk
