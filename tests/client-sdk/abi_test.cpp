#include <cmath>

#include "tests/client-sdk/game.hpp"

namespace ilk::test {
namespace {

constexpr std::string_view one_lamp = "[[entity]]\nname = 'lamp'\nclass = 'switch'\nat = [1, 0, 1.6]";

}  // namespace

TEST_CASE("a null, destroyed or foreign client is an error") {
    ilk_client_config config{.size = sizeof config, .flags = ILK_CLIENT_OWN_TRANSPORT};
    ilk_client* client = nullptr;
    REQUIRE(ilk_client_create(&config, &client) == ILK_OK);
    ilk_client* copy = client;
    ilk_client_destroy(&client);
    ilk_client_destroy(&client);
    ilk_client_destroy(nullptr);
    const interlock::Client successor{{.own_transport = true}};

    CHECK(ilk_client_update(client, 0) == ILK_ERROR_HANDLE);
    CHECK(ilk_client_update(copy, 0) == ILK_ERROR_HANDLE);
    ilk_client_destroy(&copy);
    CHECK(ilk_client_update(successor.c(), 0) == ILK_OK);
    CHECK(ilk_client_press(reinterpret_cast<ilk_client*>(8)) == ILK_ERROR_HANDLE);
    CHECK(ilk_client_press(reinterpret_cast<ilk_client*>(&config)) == ILK_ERROR_HANDLE);
}

TEST_CASE("a bad configuration is named") {
    const auto created = [](const interlock::ClientConfig& config) {
        return interlock::Client{config}.created().code;
    };
    CHECK(created({.server = "127.0.0.1:seven"}) == ILK_ERROR_ADDRESS);
    CHECK(created({.token = "open sesame", .own_transport = true}) == ILK_ERROR_TOKEN);
    CHECK(created({.name = std::string(256, 'a'), .own_transport = true}) == ILK_ERROR_ARGUMENT);

    interlock::Client failed{{.server = "127.0.0.1:seven"}};
    std::string told;
    failed.update(0).at(0).match([&](const interlock::Disconnected& why) { told = why.text; });
    CHECK(told == failed.created().text());
    CHECK(failed.update(1).empty());
}

TEST_CASE("a wrong size, a null or a wild number is refused, and the session goes on") {
    Game game{one_lamp};
    Seat& ana = game.join({});
    ilk_client* client = ana.client.c();
    const interlock::Entity lamp = ana.client.find("lamp");

    ilk_event event{.size = sizeof event - 4};
    CHECK(ilk_client_poll(client, &event) == ILK_ERROR_SIZE);
    CHECK(ilk_client_poll(client, nullptr) == ILK_ERROR_ARGUMENT);
    ilk_offer offer{};
    std::uint32_t count = 0;
    CHECK(ilk_client_get_offers(client, static_cast<ilk_entity>(lamp), &offer, 1, &count) == ILK_ERROR_SIZE);
    CHECK(ilk_client_update(client, std::nan("")) == ILK_ERROR_ARGUMENT);
    CHECK(ana.client.set_pose({.feet = {std::nanf(""), 0, 0}}).code == ILK_ERROR_ARGUMENT);
    CHECK(ana.client.use(lamp, std::string(1025, 'a')).code == ILK_ERROR_ARGUMENT);
    CHECK(ana.client.use(lamp, 1e300).code == ILK_ERROR_ARGUMENT);
    CHECK(ana.client.complete().code == ILK_ERROR_STATE);
    CHECK(ana.client.put_packet({reinterpret_cast<const std::uint8_t*>("not a packet"), 12}).code ==
          ILK_ERROR_ARGUMENT);

    CHECK(ana.client.use(lamp).number == 1);
    game.play(1);
    CHECK(ana.story == Story{"lamp on?", "committed", "yes: lamp on"});
}

TEST_CASE("one client's entity handle means nothing to another, but its number does") {
    Game game{one_lamp};
    Seat& ana = game.join({.name = "ana"});
    Seat& ben = game.join({.name = "ben"});
    const interlock::Entity anas_lamp = ana.client.find("lamp");

    CHECK(ben.client.use(anas_lamp).code == ILK_ERROR_ENTITY);
    CHECK(ben.client.find_number(ana.client.entity(anas_lamp).value().number) == ben.client.find("lamp"));
}

TEST_CASE("a client refuses requests beyond its limit, and every one that it took is answered") {
    Game game{one_lamp};
    Seat& ana = game.join({});
    int verdicts = 0;
    ana.on_event = [&](const interlock::Event& event) {
        event.match([&](const interlock::Verdict&) { ++verdicts; });
    };

    for (int request = 0; request < 64; ++request) {
        REQUIRE(ana.client.use(ana.client.find("lamp")));
    }
    CHECK(ana.client.use(ana.client.find("lamp")).code == ILK_ERROR_FULL);
    game.play(2);

    CHECK(verdicts == 64);
    CHECK(ana.client.info().settled);
}

TEST_CASE("added latency delays the verdict and not the prediction") {
    Game game{one_lamp};
    Seat& ana = game.join({}, 0);
    CHECK(ana.client.set_added_latency(-1).code == ILK_ERROR_ARGUMENT);
    REQUIRE(ana.client.set_added_latency(600));
    game.play(1);

    ana.client.use(ana.client.find("lamp"));
    game.play(0.55);
    CHECK(ana.take_story() == Story{"lamp on?"});
    game.play(0.2);
    CHECK(ana.story == Story{"committed", "yes: lamp on"});
    CHECK(ana.client.info().round_trip_ms == 600);
}

TEST_CASE("a list longer than the room for it is counted in full") {
    Game game{one_lamp};
    Seat& ana = game.join({});

    ilk_entity first = 0;
    std::uint32_t count = 0;
    CHECK(ilk_client_find(ana.client.c(), nullptr, &first, 1, &count) == ILK_OK);
    CHECK(count == 2);
    CHECK(interlock::Entity{first} == ana.client.find("lamp"));
}

}  // namespace ilk::test
