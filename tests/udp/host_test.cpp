#include <csignal>
#include <fstream>

#include "tests/udp/party.hpp"
#include "tools/replay/replay.hpp"

namespace ilk {
namespace {

void check_refused(const ServerProcess::Setup& setup, std::string_view complaint) {
    ServerProcess server{setup};
    CHECK(server.stop() == 2);
    CHECK_MESSAGE(server.has_logged(complaint), server.log());
}

void save_world(const ServerProcess& server, const std::string& text) {
    std::ofstream{server.folder() / "world.toml"} << text;
}

std::string lobby_with(const std::string& entity) {
    return std::string{lobby}.insert(lobby.find('[') + 1, entity + ',');
}

}  // namespace

TEST_SUITE_BEGIN("host");

TEST_CASE("--help lists the flags") {
    ServerProcess server{{.flags = {"--help"}}};
    CHECK(server.stop() == 0);
    for (const char* flag : {"--world", "--bind", "--port", "7777", "--record", "--data", "--watch"}) {
        CHECK_MESSAGE(server.has_logged(flag), flag);
    }
}

TEST_CASE("a bad flag, world or folder gives its cause and exit code 2") {
    check_refused({.flags = {"--wrold", "x"}}, "--wrold");
    check_refused({.flags = {"--max-rooms", "0"}}, "--max-rooms");
    check_refused({.flags = {"--watch"}}, "--world");
    check_refused({.flags = {"--world", "nowhere.toml"}}, "nowhere.toml");
    check_refused({.world = "[[entity]]\nname = 'gate'\nclass = 'dor'\n"},
                  "world.toml:3: unknown class 'dor'; did you mean 'door'?");
    check_refused({.flags = {"--record", "log"}}, "log: cannot record there");
    check_refused({.flags = {"--data", "log"}}, "log: cannot save there");
}

TEST_CASE("a busy port and a busy data folder are named, and their server goes on") {
    const ServerProcess first{{.world = lobby, .flags = {"--data", "data"}}};
    check_refused({.flags = {"--port", std::to_string(first.endpoint().port)}}, first.address());
    const std::string folder = first.folder() / "data";
    check_refused({.flags = {"--data", folder}}, folder + ": another server is using this folder");

    Party party;
    CHECK(party.commits(party.join({.server = first.address()}), "lamp"));
}

TEST_CASE("SIGTERM answers a running use, says why, and ends the recording") {
    ServerProcess server{{.world = lobby, .flags = {"--record", "recordings"}}};
    Party party;
    Guest& ana = party.join({.server = server.address(), .name = "ana"});
    Guest& ben = party.join({.server = server.address(), .name = "ben"});
    const std::uint32_t sitting = ana.use("seat");
    REQUIRE(party.until([&] { return !ben.client.uses().empty(); }));

    server.send_signal(SIGTERM);
    CHECK(party.verdict_of(ana, sitting).reason == interlock::Reason::Server);
    REQUIRE(party.until([&] { return ana.farewell && server.has_logged("stopped"); }));
    CHECK(ana.farewell == interlock::Farewell::Shutdown);
    CHECK(server.wait() == 0);

    std::ostringstream out;
    const std::filesystem::directory_iterator recordings{server.folder() / "recordings"};
    CHECK(replay({recordings->path(), true}, out) == 0);
    CHECK(out.str().find("cut short") == std::string::npos);
}

TEST_CASE("an empty room is dropped, and starts afresh") {
    const ServerProcess server{{.world = lobby}};
    Party party;
    Guest& ana = party.join({.server = server.address(), .room = "attic"});
    REQUIRE(party.commits(ana, "lamp"));
    ana.client.leave();
    REQUIRE(party.until([&] { return server.has_logged("room 'attic' closes"); }));

    CHECK(party.join({.server = server.address(), .room = "attic"}).state_of("lamp") == "off");
}

TEST_CASE("a changed world is taken up while players stay, and a broken one is reported") {
    for (const bool watches : {false, true}) {
        CAPTURE(watches);
        ServerProcess::Setup setup{.world = lobby};
        if (watches) setup.flags = {"--watch"};
        const ServerProcess server{setup};
        const auto change_to = [&](const std::string& text) {
            save_world(server, text);
            if (!watches) server.send_signal(SIGHUP);
        };
        Party party;
        Guest& ana = party.join({.server = server.address(), .name = "ana"});
        REQUIRE(party.commits(ana, "lamp"));

        change_to(lobby_with("{ name = 'fan', class = 'swich' }"));
        REQUIRE(party.until([&] { return server.has_logged("the old world goes on"); }));
        CHECK(server.has_logged("world.toml:2: unknown class 'swich'"));
        CHECK(party.commits(ana, "keycard"));
        CHECK(ana.state_of("lamp") == "on");

        change_to(lobby_with("{ name = 'fan', class = 'switch', at = [1, 0.5, 1.2] }"));
        REQUIRE(party.until([&] { return ana.client.find("fan") != interlock::Entity::None; }));
        CHECK(ana.state_of("lamp") == "off");
        CHECK(party.commits(ana, "fan"));
        CHECK(!ana.farewell);
    }
}

TEST_SUITE_END();

}  // namespace ilk
