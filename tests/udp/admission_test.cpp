#include "protocol/enet/enet_client.hpp"
#include "tests/udp/party.hpp"

namespace ilk {
namespace {

std::string token_for(const Key& key, const Grant& grant, std::int64_t lasts_seconds = 600) {
    return mint_token(key, grant, static_cast<std::uint64_t>(std::time(nullptr) + lasts_seconds));
}

std::string refusal_of(const Guest& guest) {
    return guest.farewell == interlock::Farewell::Refused ? guest.farewell_text : "not refused";
}

TEST_SUITE_BEGIN("admission");

TEST_CASE("a token lets its player in once, and a forged, expired, replayed or wrong-room one is refused") {
    const Key key = random_key();
    ServerProcess server{{.world = lobby, .keys = {key}, .flags = {"--record", ".", "--log-level", "debug"}}};
    Party party;
    const auto refusal = [&](const std::string& token, const std::string& room = "", bool trusted = false) {
        return refusal_of(
            party.knock({.server = server.address(), .room = room, .token = token, .trusted = trusted}));
    };

    const std::string token = token_for(key, {"ana", "vault"});
    Guest& ana = party.join({.server = server.address(), .name = "somebody else", .token = token});
    CHECK(ana.client.find("ana") == ana.client.player());

    const Grant ben{"ben", "vault"};
    CHECK(refusal(token) == "the token has already been used");
    CHECK(refusal(token_for(random_key(), ben)) == "the token was not made with any of this server's keys");
    CHECK(refusal(token_for(key, ben, -1)) == "the token has expired");
    CHECK(refusal(token_for(key, ben), "lobby") == "the token is for another room");
    CHECK(refusal(token_for(key, ben), "vault", true) == "the token is not for a trusted client");
    CHECK(refusal("") == "this server needs a connect token");
    CHECK(party.commits(ana, "lamp"));

    // Neither the key nor any part of the token is in the log or the recording.
    CHECK(server.stop() == 0);
    const HeldToken held = read_token(token);
    const std::vector<std::string> secrets{key_text(key),
                                           {key.begin(), key.end()},
                                           token.substr(0, 40),
                                           {held.secret.begin(), held.secret.end()},
                                           {held.ticket.begin(), held.ticket.end()}};
    int files_with_ana = 0;
    for (const auto& file : std::filesystem::directory_iterator{server.folder()}) {
        if (file.path().filename() == "keys") continue;
        const std::string bytes = contents_of(file);
        files_with_ana += bytes.find("ana") != std::string::npos ? 1 : 0;
        for (const std::string& secret : secrets) {
            CHECK(bytes.find(secret) == std::string::npos);
        }
    }
    CHECK(files_with_ana == 2);
}

TEST_CASE("a server that saves knows a used token after it has been killed") {
    const Key key = random_key();
    ServerProcess server{{.world = lobby, .keys = {key}, .flags = {"--data", "data"}}};
    const std::string token = token_for(key, {"ana", "vault"});
    Party party;
    Guest& ana = party.join({.server = server.address(), .token = token});
    REQUIRE(party.commits(ana, "lamp"));
    ana.stalled = true;

    server.crash_and_restart();
    const Guest& thief = party.knock({.server = server.address(), .token = token});
    CHECK(refusal_of(thief) == "the token has already been used");
    CHECK(party.knock({.server = server.address(), .token = token_for(key, {"ana", "vault"})}).is_in());
}

TEST_CASE("keys are rotated under a running server, and its players stay") {
    const Key old_key = random_key();
    const Key new_key = random_key();
    const ServerProcess server{{.world = lobby, .keys = {old_key}}};
    Party party;
    const auto knock = [&](const Key& key, const std::string& name) -> Guest& {
        return party.knock({.server = server.address(), .token = token_for(key, {name, "main"})});
    };
    Guest& ana = knock(old_key, "ana");

    server.write_keys({new_key, old_key});
    REQUIRE(party.until([&] { return server.has_logged("now has 2 keys"); }));
    CHECK(knock(new_key, "ben").is_in());
    CHECK(knock(old_key, "cat").is_in());

    server.write_keys({new_key});
    REQUIRE(party.until([&] { return server.has_logged("now has 1 key"); }));
    CHECK_FALSE(knock(old_key, "dan").is_in());
    CHECK(party.commits(ana, "lamp"));
}

TEST_CASE("beyond loopback a server starts only with a key or --open, and names both") {
    ServerProcess server{{.flags = {"--bind", "0.0.0.0"}}};
    CHECK(server.stop() == 2);
    CHECK(server.has_logged("--key-file"));
    CHECK(server.has_logged("--open"));
}

TEST_CASE("a server on every address is reached at a second one, from which it does not answer") {
    const Key key = random_key();
    const ServerProcess server{{.world = lobby, .keys = {key}, .flags = {"--bind", "0.0.0.0"}}};
    Party party;
    const std::string second_address = resolve("127.0.0.2", server.endpoint().port).text();
    Guest& ana = party.join({.server = second_address, .token = token_for(key, {"ana", "main"})});
    CHECK(party.commits(ana, "lamp"));
}

TEST_CASE("a client of another wire version is told both versions") {
    const ServerProcess server{{.world = lobby}};
    const auto transport = make_enet_client(server.endpoint());
    LinkLog client{transport.get()};
    transport->connect();
    REQUIRE(repeat_until([&] { client.update(); }, [&] { return !client.opened.empty(); }));
    client.send(Channel::Reliable, encode(ClientBatch{.hello = Hello{.version = 99}}));
    REQUIRE(repeat_until([&] { client.update(); }, [&] { return !client.closed.empty(); }));

    REQUIRE(client.reliable.size() == 1);
    const Farewell farewell = ServerBatchReader{}.read(client.reliable[0]).value().farewell.value();
    CHECK(farewell.kind == Farewell::Kind::Version);
    CHECK(farewell.text == "the server speaks wire version 1, and the client 99");
}

TEST_CASE("a full room and a full server each name their limit") {
    const ServerProcess server{{.world = lobby, .flags = {"--max-rooms", "1", "--max-room-players", "1"}}};
    Party party;
    party.join({.server = server.address(), .name = "ana"});
    CHECK(party.knock({.server = server.address(), .name = "ben"}).farewell_text ==
          "the room is full: its limit is 1 players");
    CHECK(party.knock({.server = server.address(), .room = "other"}).farewell_text ==
          "the server is full: its limit is 1 rooms");
}

TEST_SUITE_END();

}  // namespace
}  // namespace ilk
