// The manual's fragments of C++, line for line.

#include <doctest/doctest.h>

#include <algorithm>
#include <interlock/server.hpp>
#include <iostream>
#include <map>
#include <sstream>
#include <thread>

namespace ilk::test {
namespace {

const std::map<std::string, std::string> pack{
    {"levels/wreck.toml", "include = ['rooms/hall.toml']"},
    {"levels/rooms/hall.toml", "entity = [{ name = 'front_door', class = 'door', at = [11, -1, 1] }]"},
};

void add_pack_to(interlock::Server& server) {
    for (const auto& [path, bytes] : pack) {
        REQUIRE(server.add_file(path, bytes));
    }
}

/// Gives the time after it.
double play_a_second(interlock::Server& server, interlock::Client& client, double start) {
    for (int frame = 0; frame < 60; ++frame) {
        server.update(start + frame / 60.0);
        std::ignore = client.update(start + frame / 60.0);
    }
    return start + 1;
}

}  // namespace

TEST_CASE("the manual's packed world loads with no disk") {
    interlock::Server server;
    for (const auto& [path, bytes] : pack) {
        server.add_file(path, bytes);
    }
    server.load("levels/wreck.toml");
    CHECK(server.error().empty());
    CHECK_FALSE(server.save().empty());
}

TEST_CASE("the manual's new host goes on from the last save") {
    interlock::Server old_host;
    add_pack_to(old_host);
    REQUIRE(old_host.load("levels/wreck.toml"));
    interlock::Client director{{.trusted = true, .own_transport = true}};
    REQUIRE(old_host.attach(director));
    double now = play_a_second(old_host, director, 0);
    director.command({.verb = interlock::Verb::FireInput, .target = "front_door", .name = "Open"});
    now = play_a_second(old_host, director, now);
    const std::vector<std::uint8_t> last_save = old_host.save();

    interlock::Client own_client{{.own_transport = true}};
    interlock::Server server;
    add_pack_to(server);
    server.load("levels/wreck.toml");
    if (!server.restore(last_save)) std::cout << server.error() << '\n';
    server.attach(own_client);  // The other guests now send their packets here.
    play_a_second(server, own_client, now);
    CHECK(own_client.entity(own_client.find("front_door")).value().state != "closed");
}

TEST_CASE("the manual's director adds a teller, and hears her open the door") {
    interlock::Server server;
    add_pack_to(server);
    REQUIRE(server.load("levels/wreck.toml"));
    const std::string address = "127.0.0.1:" + std::to_string(server.listen("127.0.0.1", 0).value());
    double now = 0;
    const auto next_frame = [&] {
        REQUIRE(now < 60);
        std::this_thread::sleep_for(std::chrono::milliseconds{2});
        server.update(now += 0.01);
    };

    using interlock::Verb;
    interlock::Client director{{.server = address, .trusted = true, .spectator = true}};
    while (director.info().status != interlock::Status::Connected) {
        next_frame();
        std::ignore = director.update(now);
    }

    // Once it is connected:
    director.command({.verb = Verb::AddCharacter, .name = "teller", .at = {10, -1, 0}});
    director.command({.verb = Verb::Use, .player = "teller", .target = "front_door"});

    std::ostringstream log;
    while (log.str().find("OnFullyOpen") == std::string::npos) {
        next_frame();
        for (const interlock::Event& event : director.update(now)) {
            event.match([&](const interlock::CommandResult& result) { log << result.error; },
                        [&](const interlock::Verdict& verdict) { log << verdict.accepted; },
                        [&](const interlock::Output& output) { log << output.name; });
        }
    }
    CHECK(std::ranges::count(log.str(), '1') == 1);
}

}  // namespace ilk::test
