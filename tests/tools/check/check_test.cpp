#include <sstream>

#include "tests/server/world/loading.hpp"
#include "tests/server/world/map_text.hpp"
#include "tools/check/printing.hpp"

namespace ilk::test {
namespace {

std::string report_on(const std::string& entities) {
    const World world = load_world_text(map_world() + entities, "m.vmf");
    std::ostringstream out;
    print_review(out, world, review_world(world));
    return out.str();
}

std::string wired(const std::string& class_name, const std::string& name, const std::string& connections) {
    return map_entity(class_name, "'targetname' '" + name + "' connections { " + connections + " }");
}

bool has_loop(const std::string& entities) {
    return report_on(entities).find("[zero_delay_loop]") != std::string::npos;
}

}  // namespace

TEST_CASE("check follows a prefab's wiring, and leaves none of it to the game") {
    const Review review = review_world(load_world(INTERLOCK_SOURCE_DIR "/docs/dungeon/dungeon.toml"));
    CHECK(review.cues.empty());
    CHECK(review.warnings.empty());
}

TEST_CASE("check tells what leads nowhere and what is left to the game") {
    CHECK(report_on(wired("func_door", "gate",
                          "'OnOpen' 'gaet,Close'\n'OnOpen' 'gate,Clsoe'\n'OnOpen' 'LAMP,TurnOn' 'OnOpen' "
                          "'!activator,SetHealth,5'") +
                    wired("light", "lamp",
                          "'OnBreak' 'gate,Open' 'OnBreak' 'gate,AddOutput,targetname later' 'OnBreak' "
                          "'later,Kill'")) ==
          "m.vmf:8: warning: 'gate.OnOpen' targets 'gaet', which is nothing [dangling_target]\n"
          "m.vmf:9: warning: 'gate.OnOpen' sends 'Clsoe' to 'gate', but a door has no such input: it goes to "
          "the game [unknown_input]\n"
          "Inputs passed to the game:\n"
          "  !activator: SetHealth (1)\n"
          "  func_door: Clsoe (1)\n"
          "  light: TurnOn (1)\n"
          "Outputs that the game or a script must fire:\n"
          "  light: OnBreak (3)\n"
          "Classes left to the game:\n"
          "  light (1)\n"
          "2 entities, 7 connections, 0 solids, 2 warnings\n");
}

TEST_CASE("check warns of an action whose input misses its entity's handler") {
    WorldSource source{"w.toml", {{"s.lua", "function enter() end"}}};
    source.files[source.main] = R"(scripts = ["s.lua"]
        [[entity]]
        name = "pad"
        class = "prop"
        handlers = { Enter = "enter" }
        cues = ["Beep"]
        side = [{ actions = [{ input = "Enter" }, { input = "Entr" }, { input = "Beep" }] }])";
    const Review review = review_world(load_world_source(source));

    REQUIRE(review.warnings.size() == 1);
    CHECK(review.warnings[0].text.starts_with("an action of 'pad' sends 'Entr'"));
    CHECK(review.cues.at("prop").size() == 2);
}

TEST_CASE("what a player will hold is no dangling target") {
    const World world = load_world_text(R"(entity = [
      { name = "bin", class = "button", outputs = [{ on = "OnPressed", target = "!held", input = "Kill" }] },
    ])");
    CHECK(review_world(world).warnings.empty());
}

TEST_CASE("a loop counts only if it has no delay and no end") {
    const std::string pong = wired("info_target", "pong", "'OnUser1' 'ping,FireUser1'");
    CHECK(has_loop(pong + wired("info_target", "ping", "'OnUser1' 'po*,FireUser1'")));
    CHECK(has_loop(wired("math_counter", "c", "'OutValue' '!self,Add,1'")));
    CHECK(has_loop(wired("logic_relay", "a", "'OnTrigger' 'b,Trigger'") +
                   wired("logic_relay", "b", "'OnTrigger' 'a,Trigger'")));

    CHECK_FALSE(has_loop(pong + wired("info_target", "ping", "'OnUser1' 'pong,FireUser1,,0.1'")));
    CHECK_FALSE(has_loop(pong + wired("info_target", "ping", "'OnUser1' 'pong,FireUser1,,0,5'")));
    CHECK_FALSE(has_loop(pong + wired("info_target", "ping", "'OnUser1' 'pong,FireUser2'")));
    CHECK_FALSE(has_loop(wired("func_door", "a", "'OnOpen' 'b,Open'") +
                         wired("func_door", "b", "'OnOpen' 'a,Open'")));
}

TEST_CASE("check warns of a filter that it cannot judge, and of a prop that was meant to be used") {
    const auto warns = [](const std::string& kind, const std::string& entities) {
        return report_on(entities).find('[' + kind + ']') != std::string::npos;
    };
    const std::string team = map_entity("filter_activator_team", "'targetname' 'f' 'filterteam' '2'");
    CHECK(warns("unknown_filter", map_entity("filter_activator_infected_class", "'targetname' 'f'")));
    CHECK(warns("unknown_filter", map_entity("trigger_once", "'filtername' 'f'")));
    CHECK(warns("unknown_filter", map_entity("filter_multi", "'Filter02' 'g'") + team));
    CHECK_FALSE(warns("unknown_filter", map_entity("trigger_once", "'filtername' 'f'") + team));
    CHECK(warns("missing_team", team));

    CHECK(warns("dead_prop", wired("point_script_use_target", "pump", "'OnUseFinished' 'pump,Kill'")));
    CHECK_FALSE(warns("dead_prop", wired("func_breakable", "crate", "'OnBreak' 'crate,Kill'")));
    CHECK_FALSE(warns("dead_prop", wired("func_button_timed", "lever", "'OnTimeUp' 'lever,Kill'")));
}

TEST_CASE("names stay text in the graph and in JSON") {
    const World world =
        load_world_text("{ classname light targetname \"a\\\"]; \xFF\" OnUser1 \"gone,Say,hi,2\" }", "m.ent");
    std::ostringstream graph;
    print_wiring_graph(graph, world);
    CHECK(graph.str() ==
          "digraph wiring {\n  rankdir=LR;\n  node [shape=box];\n"
          "  n0 [label=\"a\\\\\\\"]; \uFFFD\\nlight\"];\n"
          "  n1 [label=\"gone\", color=red];\n"
          "  n0 -> n1 [label=\"OnUser1 > Say(hi) +2 s\"];\n}\n");

    std::ostringstream json;
    print_review_json(json, world, review_world(world));
    CHECK(json.str().find("\"connections\": 1,") != std::string::npos);
    CHECK(json.str().find('\xFF') == std::string::npos);
}

TEST_CASE("check warns of an item that a condition needs and nothing gives") {
    const auto warnings_with = [](const std::string& more, const std::string& lua = "") {
        const std::string vault = R"(scripts = ["s.lua"]
            [[entity]]
            name = "vault"
            class = "switch"
            side = [{ requires = [{ item = "curse", not = true }, { item = "junk", at_most = 3 }], actions = [{ requires = [{ item = "Key" }] }] }]
            [[entity]]
            )";
        return review_world(load_files({{"w.toml", vault + more}, {"s.lua", lua}})).warnings;
    };
    const std::vector<Warning> warnings = warnings_with("class = 'pickup'\nitem = 'kye'");
    REQUIRE(warnings.size() == 1);
    CHECK(warnings[0].place.text() == "w.toml:2");
    CHECK(warnings[0].text == "'vault' needs the item 'Key', which nothing here gives");

    CHECK(warnings_with("class = 'pickup'\nname = 'key'").empty());
    CHECK(warnings_with("class = 'dispenser'\nitem = 'key'").empty());
    CHECK(warnings_with("class = 'player'\ntemplate = true\nitems = { key = 1 }").empty());
    CHECK(warnings_with("class = 'button'\noutputs = [{ on = 'OnPressed', target = '!activator', "
                        "input = 'GiveItem', parameter = 'key 2' }]")
              .empty());
    CHECK(warnings_with("class = 'prop'", "function pay() world.give{ item = 'key' } end").empty());
}

TEST_CASE("check names a tag, a variable, an input or a template that is misspelt") {
    const std::string kitchen = R"(entity = [
  { name = "onion", class = "carryable", template = true, tags = ["raw", "layer1"] },
  { name = "crate", class = "prop", side = [{ requires = [{ tag = "layer2" }], actions = [{}] }], outputs = [
    { on = "OnUseCommitted", target = "!self", input = "SpawnTemplate", parameter = "onion fresh" },
    { on = "OnUseCommitted", target = "!held", input = "AddTag", parameter = "chopped" }] },
  { name = "pot", class = "prop", variables = { level = 0 }, slots = [{ name = "in", accepts = 'chopped' }], side = [
    { requires = [{ holding = 'raw' }, { variable = 'level', below = 3 }], actions = [{ input = "Store" }] }] },
])";
    const auto warnings_with = [&](const std::string& right, const std::string& wrong) {
        std::string text = kitchen;
        return review_world(load_world_text(text.replace(text.find(right), right.size(), wrong))).warnings;
    };
    CHECK(warnings_with("'raw'", "'raw'").empty());
    CHECK(warnings_with("'raw'", "'from_the_game'").empty());

    for (const auto& [right, wrong, said] : std::vector<std::array<std::string, 3>>{
             {"'raw'", "'rwa'", "'pot' names 'rwa', which nothing here has; did you mean 'raw'?"},
             {"'chopped'", "'choped'", "did you mean 'chopped'?"},
             {"'level'", "'levle'", "did you mean 'level'?"},
             {"AddTag", "AddTga", "did you mean 'AddTag'?"},
             {"Store", "Stoer", "did you mean 'Store'?"},
             {"onion fresh", "onoin",
              "'crate' spawns 'onoin', which is no template or prefab of this world"}}) {
        const std::vector<Warning> warnings = warnings_with(right, wrong);
        REQUIRE_MESSAGE(warnings.size() == 1, wrong);
        CHECK_MESSAGE(warnings[0].text.ends_with(said), warnings[0].text);
    }
}

}  // namespace ilk::test
