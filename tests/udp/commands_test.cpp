#include <set>

#include "tests/udp/party.hpp"

namespace ilk {
namespace {

using interlock::Verb;

const std::string yard = R"(
entity = [
  { class = "spawn" },
  { name = "lamp", class = "switch", at = [1, 0, 1.2], outputs = [{ on = "OnUser1", target = "fan", input = "TurnOn" }] },
  { name = "fan", class = "switch", at = [0, 0, 9] },
  { name = "horn", class = "switch", momentary = true, at = [0, 1, 1.2] },
  { name = "safe", class = "switch", at = [0, -1, 1.2], side = [{ actions = [{ kind = "game", max_seconds = 600 }] }] },
  { name = "coin", class = "pickup", template = true },
]
)";

/// A game's own server code, which has no body, and a player.
struct Yard {
    Yard() {
        director.on_event = [this](const interlock::Event& event) {
            event.match([&](const interlock::Verdict& verdict) { outcomes.push_back(verdict.outcome); },
                        [&](const interlock::Output& output) { outputs.emplace(output.name); });
        };
    }

    void order(const interlock::Command& command) { CHECK(party.command(director, command) == ""); }
    bool comes_to(const std::string& name, const std::string& state) {
        return party.until([&] { return ana.state_of(name) == state; });
    }

    ServerProcess server{{.world = yard}};
    Party party;
    Guest& director = party.join({.server = server.address(), .trusted = true, .spectator = true});
    Guest& ana = party.join({.server = server.address(), .name = "ana"});
    std::vector<interlock::Outcome> outcomes;
    std::set<std::string> outputs;
};

}  // namespace

TEST_SUITE_BEGIN("commands");

TEST_CASE_FIXTURE(Yard, "a trusted client runs a character on the server, and hears its verdicts") {
    order({.verb = Verb::AddCharacter, .name = "guard", .at = {9, 9, 0}});
    order({.verb = Verb::Use, .player = "guard", .target = "lamp"});
    order({.verb = Verb::SetPose, .player = "guard", .at = {0, 0, 0}});
    order({.verb = Verb::Use, .player = "guard", .target = "lamp"});
    CHECK(comes_to("lamp", "on"));

    order({.verb = Verb::Press, .player = "guard", .at = {0, 1, 1.2F}});
    CHECK(comes_to("horn", "on"));
    order({.verb = Verb::Release, .player = "guard"});
    CHECK(comes_to("horn", "off"));

    order({.verb = Verb::Use, .player = "guard", .target = "safe"});
    order({.verb = Verb::Interrupt, .player = "guard"});
    order({.verb = Verb::Use, .player = "guard", .target = "safe"});
    order({.verb = Verb::Complete, .player = "guard"});
    CHECK(comes_to("safe", "on"));

    order({.verb = Verb::Kick, .player = "guard"});
    CHECK(party.until([&] { return ana.client.find("guard") == interlock::Entity::None; }));
    using enum interlock::Outcome;
    CHECK((outcomes == std::vector{Rejected, Committed, Committed, Interrupted, Committed}));
}

TEST_CASE_FIXTURE(Yard, "a trusted client changes a player") {
    std::optional<float> put_at_x;
    ana.on_event = [&](const interlock::Event& event) {
        event.match([&](const interlock::Corrected& corrected) { put_at_x = corrected.feet.x; });
    };
    order({.verb = Verb::Give, .player = "ana", .name = "gold", .value = 5});
    order({.verb = Verb::Take, .player = "ana", .name = "gold", .value = 2});
    order({.verb = Verb::Tag, .player = "ana", .name = "armed"});
    order({.verb = Verb::Tag, .player = "ana", .name = "downed"});
    order({.verb = Verb::Untag, .player = "ana", .name = "downed"});
    order({.verb = Verb::Teleport, .player = "ana", .at = {50, 0, 0}});
    REQUIRE(party.until([&] { return put_at_x == 50; }));
    CHECK(ana.client.item_count("gold") == 3);
    CHECK(ana.client.has_tag(ana.client.player(), "armed"));
    CHECK(!ana.client.has_tag(ana.client.player(), "downed"));

    order({.verb = Verb::SetSpeed, .player = "ana", .value = 100'000});
    party.pass(0.1);
    ana.client.set_pose({});
    CHECK(party.commits(ana, "lamp"));

    order({.verb = Verb::Kick, .player = "ana", .name = "too fast"});
    REQUIRE(party.until([&] { return ana.farewell.has_value(); }));
    CHECK(ana.farewell_text == "too fast");
}

TEST_CASE_FIXTURE(Yard, "a trusted client changes entities and hears their outputs, and a player may not") {
    order({.verb = Verb::SetVariable, .target = "lamp", .name = "watts", .value = 60});
    order({.verb = Verb::Spawn, .name = "coin", .detail = "tip", .at = {1, 1, 1}});
    order({.verb = Verb::CallUse, .target = "lamp", .name = "on"});
    order({.verb = Verb::FireOutput, .target = "lamp", .name = "OnUser1"});
    order({.verb = Verb::FireInput, .target = "safe", .name = "TurnOn", .delay = 0.1F});
    CHECK(comes_to("safe", "on"));
    CHECK(ana.state_of("lamp") == "on");
    CHECK(ana.state_of("fan") == "on");
    CHECK(ana.client.variable(ana.client.find("lamp"), "watts").number() == 60);
    CHECK(party.commits(ana, "tip"));

    order({.verb = Verb::Set, .name = "allow_player_use", .value = false});
    CHECK(outputs.contains("OnPickedUp"));
    CHECK(!party.commits(ana, "lamp"));
    CHECK(party.command(director, {.target = "lmap"}) == "nothing is called 'lmap'");
    CHECK(party.command(ana, {.verb = Verb::Give, .player = "ana", .name = "gold"}) ==
          "only a trusted connection may give commands");
}

TEST_SUITE_END();

}  // namespace ilk
