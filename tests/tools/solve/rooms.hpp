#pragma once

#include "tests/tools/solve/solving.hpp"

namespace ilk::test {

/// A hall 30 m long, with a gap at y -1 to 1 in the wall at x 20. Players start at its west end, and the
/// switch `prize` is at its east end. The first of `entities` is on line 12.
inline World hall(const std::string& entities, const std::string& solids = "", const std::string& script = "",
                  const std::string& settings = "") {
    const std::string text = (script.empty() ? "" : "scripts = ['hall.lua']") + std::string{"\n"} + settings +
                             R"(
solid = [
  { min = [0, -6, -1], max = [30, 6, 0] },
  { min = [19.8, -6, 0], max = [20.2, -1, 9] },
  { min = [19.8, 1, 0], max = [20.2, 6, 9] },
  )" + solids + R"(
]
entity = [
  { class = "spawn", at = [1, 0, 0] },
  { name = "prize", class = "switch", at = [29, 0, 1.2] },
)" + entities + "\n]";
    std::map<std::string, std::string> files{{"hall.toml", text}};
    if (!script.empty()) files["hall.lua"] = script;
    return load_world_source({"hall.toml", files});
}

/// The door in that gap, with more keys.
inline std::string gate(const std::string& keys = "usable = false") {
    return "{ name = 'gate', class = 'door', at = [20, 0, 1.2], size = [0.1, 2, 2.4], travel = [0, 0, "
           "2.4], " +
           keys + " },\n";
}

inline std::string opens_gate(const std::string& output, const std::string& more = "") {
    return "outputs = [{ on = '" + output + "', target = 'gate', input = 'Open' }" + more + "]";
}

inline Solved check_is_won(World world, const SolveWith& with = {}) {
    Solved solved = solve_world(std::move(world), with);
    INFO(solved.report);
    CHECK(solved.answer.kind == SolveAnswer::Kind::Won);
    return solved;
}

inline Solved check_is_lost(World world, const SolveWith& with = {}) {
    Solved solved = solve_world(std::move(world), with);
    INFO(solved.report);
    CHECK(solved.answer.kind == SolveAnswer::Kind::NoWay);
    CHECK(solved.answer.is_complete());
    return solved;
}

inline void check_says(const Solved& solved, const std::string& text) {
    INFO(solved.report);
    CHECK_MESSAGE(solved.says(text), text);
}

}  // namespace ilk::test
