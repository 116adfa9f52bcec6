#include <iostream>

#include "protocol/seal/token.hpp"
#include "tests/udp/party.hpp"
#include "tools/network/udp_relay.hpp"

namespace ilk {
namespace {

constexpr double round_trip_ms = 100;

/// Sixteen players at 60 frames a second, who each flip a lamp twice a second. Gives the milliseconds from
/// each press to its verdict, in order.
std::vector<double> delays_with(double loss, bool is_sealed) {
    const Key key = random_key();
    const ServerProcess server{{.world = lobby, .keys = is_sealed ? std::vector{key} : std::vector<Key>{}}};
    const UdpRelay relay{server.endpoint(), {.link = {.rtt_ms = round_trip_ms, .loss = loss}}};
    const auto expires = static_cast<std::uint64_t>(std::time(nullptr)) + 600;

    Party party;
    std::vector<Guest*> guests;
    std::map<std::pair<Guest*, std::uint32_t>, double> pressed_at;
    std::vector<double> delays;
    for (int number = 0; number < 16; ++number) {
        const Grant grant{"player" + std::to_string(number), "main"};
        const std::string token = is_sealed ? mint_token(key, grant, expires) : "";
        Guest* guest = guests.emplace_back(&party.join({.server = relay.endpoint().text(), .token = token}));
        guest->on_event = [&, guest](const interlock::Event& event) {
            event.match([&](const interlock::Verdict& verdict) {
                delays.push_back(1000 * (steady_seconds() - pressed_at.at({guest, verdict.request})));
            });
        };
    }

    Random random{1};
    const auto press_now_and_then = [&] {
        for (Guest* guest : guests) {
            if (random.unit() < 1.0 / 30) pressed_at[{guest, guest->use("lamp")}] = steady_seconds();
        }
        return delays.size() >= 1000;
    };
    REQUIRE(party.until(press_now_and_then, 120));
    std::ranges::sort(delays);
    return delays;
}

TEST_CASE("from a press to its verdict, over the round trip") {
    // A link that is not sealed repeats nothing, which makes it the baseline.
    for (const auto& [loss, is_sealed] : {std::pair{0.0, true}, {0.05, true}, {0.05, false}}) {
        const std::vector<double> delays = delays_with(loss, is_sealed);
        std::cout << "loss " << loss << (is_sealed ? ", sealed" : ", open");
        for (const std::size_t percent : {50, 90, 95, 99}) {
            std::cout << ", p" << percent << ' ' << delays[delays.size() * percent / 100] / round_trip_ms;
        }
        std::cout << '\n';
    }
}

}  // namespace
}  // namespace ilk
