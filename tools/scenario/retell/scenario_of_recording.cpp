#include "tools/scenario/retell/scenario_of_recording.hpp"

#include <algorithm>
#include <fstream>

#include "server/world/toml_node.hpp"
#include "tools/scenario/expectation.hpp"
#include "tools/scenario/literal.hpp"
#include "tools/scenario/play.hpp"
#include "tools/scenario/retell/retelling.hpp"

namespace ilk {
namespace {

/// A world that is one plain TOML file is written out, to be edited too. Any other is taken from the
/// recording, by the path as it was given, so that both can be checked in.
std::string world_text(const Scenario& scenario, const std::filesystem::path& recording) {
    const WorldSource& source = scenario.world->source;
    if (source.files.size() == 1 && source.main.ends_with(".toml") && !scenario.save) {
        const std::string& text = source.files.begin()->second;
        const TomlNode top = TomlNode::parse(text, source.main);
        const auto is_taken = [&](std::string_view key) { return top.find(key).has_value(); };
        constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
        if (std::ranges::none_of(scenario_keys, is_taken)) {
            return '\n' + text.substr(text.starts_with(byte_order_mark) ? byte_order_mark.size() : 0);
        }
    }
    return "world = " + literal(recording.generic_string()) + '\n';
}

Scenario retell_file(const std::filesystem::path& file) {
    std::ifstream in{file, std::ios::binary};
    if (!in) throw FileError{{file.string()}, "cannot read it: " + std::generic_category().message(errno)};
    try {
        Replayer replayer{in};
        return retell(replayer);
    } catch (const Malformed& fault) {
        throw FileError{{file.string()}, fault.what()};
    }
}

}  // namespace

RetoldScenario scenario_of_recording(const std::filesystem::path& file) {
    Scenario scenario = retell_file(file);
    if (scenario.players.size() > max_scenario_players) {
        throw FileError{{file.string()},
                        "a scenario has at most " + std::to_string(max_scenario_players) + " players"};
    }
    const std::string world = world_text(scenario, file);
    const std::vector<Expectation> wanted = std::exchange(scenario.expectations, {});
    // What is played is what will be read, rounding and all.
    const std::vector<TraceLine> trace = play(read_scenario_text(scenario_text(scenario) + world)).trace;

    RetoldScenario retold{.expectations = wanted.size()};
    std::string comments;
    for (const Expectation& expected : wanted) {
        if (count_matches(expected, trace) == expected.least) {
            scenario.expectations.push_back(expected);
            continue;
        }
        if (retold.not_reproduced++ == 0) comments = "# In the recording, and otherwise here:\n";
        comments += '#' + expectation_line(expected);
    }
    retold.text = scenario_text(scenario) + comments + world;
    return retold;
}

}  // namespace ilk
