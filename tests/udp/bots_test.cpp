#include "tools/bots/bots.hpp"

#include <sstream>

#include "tests/udp/party.hpp"
#include "tools/bots/witness.hpp"
#include "tools/replay/replay.hpp"

namespace ilk {
namespace {

TEST_SUITE_BEGIN("bots");

TEST_CASE("bots at 150 ms and 10% loss leave nothing unanswered or diverged, and their recording verifies") {
    ServerProcess server{{.keys = {random_key()}, .flags = {"--record", "recordings"}}};
    const BotsSummary summary = play_bots({.connect = server.address(),
                                           .count = 12,
                                           .seconds = 5,
                                           .key_file = server.folder() / "keys",
                                           .link = {.rtt_ms = 150, .loss = 0.1},
                                           .quiet = true});
    std::ostringstream report;
    print_summary(report, summary);
    INFO(report.str());
    CHECK(summary.committed > 0);
    CHECK(summary.compared == 12);
    CHECK(summary.passed());

    CHECK(server.stop() == 0);
    const std::filesystem::directory_iterator recordings{server.folder() / "recordings"};
    REQUIRE(recordings != end(recordings));
    CHECK(replay({.file = recordings->path(), .verify = true}, report) == 0);
}

TEST_CASE("a view that has fallen behind the server's is told apart, and says how") {
    const ServerProcess server{{.world = lobby}};
    Party party;
    Guest& ana = party.join({.server = server.address(), .name = "ana"});
    Guest& ben = party.join({.server = server.address(), .name = "ben"});
    Witness witness{{.server = server.address()}};
    const auto difference_of = [&](const Guest& guest) {
        witness.update(steady_seconds());
        return witness.difference(guest.client, steady_seconds());
    };
    REQUIRE(party.until([&] { return !difference_of(ana) && !difference_of(ben); }));

    ben.stalled = true;
    REQUIRE(party.commits(ana, "lamp"));
    REQUIRE(party.until([&] { return !difference_of(ana); }));
    CHECK(difference_of(ben).value().starts_with("shows switch 'lamp' off"));
}

TEST_CASE("with a view range, a view may lack what is far and not what is near") {
    const ServerProcess server{{.world = R"(
view_range = 10
entity = [{ class = "spawn" }, { name = "far", class = "switch", at = [90, 0, 1] }])"}};
    Party party;
    Guest& ana = party.join({.server = server.address(), .name = "ana"});
    Witness witness{{.server = server.address()}};
    const auto difference = [&] {
        witness.update(steady_seconds());
        return witness.difference(ana.client, steady_seconds());
    };
    CHECK(party.until([&] { return !difference(); }));
    CHECK(ana.client.find("far") == interlock::Entity::None);

    ana.stalled = true;
    party.join({.server = server.address(), .name = "ben"});
    REQUIRE(party.until([&] { return difference().has_value(); }));
    CHECK(difference()->starts_with("shows nothing where the server has player 'ben'"));
}

TEST_CASE("bots that are all turned away say why") {
    const ServerProcess server{{.world = lobby, .keys = {random_key()}}};
    const std::string expected =
        "no bot got into " + server.address() + ": this server needs a connect token";
    CHECK_THROWS_WITH(std::ignore = play_bots({.connect = server.address(), .count = 2}), expected.c_str());
}

TEST_SUITE_END();

}  // namespace
}  // namespace ilk
