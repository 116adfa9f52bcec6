#include <future>

#include "platform/sockets/udp_socket.hpp"
#include "protocol/enet/enet_client.hpp"
#include "tests/udp/party.hpp"
#include "tools/bots/bots.hpp"

namespace ilk {
namespace {

/// A broken client. It sends noise as datagrams and as packets, connects without finishing, and joins only to
/// send damaged requests or too many.
class Babbler {
public:
    explicit Babbler(Endpoint server) : server_{server} {}

    void babble() {
        for (int count = 0; count < 20; ++count) {
            socket_.send(server_, noise(random_.chance(0.02F) ? 9000 : 1200));
            ++sent;
        }
        if (random_.chance(0.2F)) make_enet_client(server_)->connect();
        for (Mouth& mouth : mouths_) {
            speak(mouth);
        }
    }

    std::size_t sent = 0;
    std::size_t times_dropped = 0;

private:
    enum class Habit : std::uint8_t { Noise, Damage, Flood };

    struct Mouth {
        Habit habit;
        std::unique_ptr<ClientTransport> transport;
        LinkLog link;
        RequestNumber request = 0;
    };

    Bytes noise(std::size_t most) {
        Bytes bytes(1 + random_.below(most));
        std::ranges::generate(bytes, [&] { return static_cast<std::uint8_t>(random_.next()); });
        return bytes;
    }

    Bytes next_packet(Mouth& mouth) {
        if (mouth.habit == Habit::Noise) return noise(max_client_packet_bytes);
        if (mouth.request++ == 0) return encode(ClientBatch{.hello = Hello{.name = "babbler"}});
        Bytes packet = encode(ClientBatch{.phases = {{.request = mouth.request, .entity = EntityId{2}}}});
        if (mouth.habit == Habit::Damage) packet[random_.below(packet.size())] ^= 0xffU;
        return packet;
    }

    void speak(Mouth& mouth) {
        if (!mouth.transport || !mouth.link.closed.empty()) {
            times_dropped += mouth.link.closed.size();
            mouth = {mouth.habit, make_enet_client(server_)};
            mouth.link.transport = mouth.transport.get();
            mouth.transport->connect();
        }
        for (int count = mouth.habit == Habit::Flood ? 20 : 1; count > 0 && !mouth.link.opened.empty();
             --count) {
            mouth.link.send(Channel::Reliable, next_packet(mouth));
            ++sent;
        }
        mouth.link.update();
    }

    Endpoint server_;
    Random random_{7};
    UdpSocket socket_;
    std::array<Mouth, 3> mouths_{{{Habit::Noise}, {Habit::Damage}, {Habit::Flood}}};
};

TEST_CASE("honest bots get every verdict while another client sends garbage for 10 s, in bounded memory" *
          doctest::test_suite("garbage")) {
    ServerProcess server{{.world = lobby}};
    const std::size_t kib_before = server.peak_kib();
    const BotsOptions options{
        .connect = server.address(), .count = 8, .seconds = 10, .stress = true, .quiet = true};
    auto bots = std::async(std::launch::async, play_bots, options);

    Babbler babbler{server.endpoint()};
    for (const double end = steady_seconds() + 10; steady_seconds() < end;) {
        babbler.babble();
        std::this_thread::sleep_for(std::chrono::milliseconds{5});
    }
    const BotsSummary summary = bots.get();
    MESSAGE(babbler.sent, " pieces of garbage; ", summary.requests, " honest requests; memory from ",
            kib_before, " to ", server.peak_kib(), " KiB");

    CHECK(summary.committed > 0);
    CHECK(summary.unanswered() == 0);
    CHECK(summary.diverged == 0);
    CHECK(babbler.times_dropped >= 3);
    CHECK(server.peak_kib() - kib_before < 32 * 1024);
    CHECK(server.stop() == 0);
}

}  // namespace
}  // namespace ilk
