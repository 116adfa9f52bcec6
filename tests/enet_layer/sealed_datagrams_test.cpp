#include <doctest/doctest.h>

#include <cstring>

#include "protocol/enet/datagram_seal.hpp"
#include "protocol/enet/enet_client.hpp"
#include "protocol/enet/enet_server.hpp"
#include "protocol/enet/zero_packing.hpp"
#include "protocol/seal/datagram_ciphers.hpp"
#include "protocol/seal/key_exchange.hpp"
#include "protocol/seal/sealed_client.hpp"
#include "protocol/seal/sealed_server.hpp"
#include "shared/base/random.hpp"
#include "tests/protocol/link_log.hpp"

namespace ilk {
namespace {

/// A sealed link over real sockets, with somebody on the path who sees every datagram and may drop or add
/// any.
struct TappedLink {
    UdpSocket tap;
    std::unique_ptr<EnetServer> listener = make_enet_server(resolve("127.0.0.1", 0), {.links = 4});
    std::unique_ptr<SealedServer> sealed = make_sealed_server(*listener, {Key{1}}, [] { return 0; });
    std::unique_ptr<ClientTransport> connector =
        make_sealed_client(make_enet_client(tap.endpoint()), mint_token(Key{1}, {"ana", "vault"}, 100));
    LinkLog server{sealed.get()};
    LinkLog client{connector.get()};

    Endpoint client_endpoint;
    std::vector<Bytes> seen_up;
    std::vector<Bytes> seen_down;
    int to_drop_going_down = 0;
    /// It is called before a datagram goes on to the server.
    std::function<void(Packet)> on_the_way_up = [](Packet) {};

    void carry() {
        for (Datagram datagram; tap.receive(datagram);) {
            const bool goes_up = datagram.peer != listener->endpoint();
            (goes_up ? seen_up : seen_down).emplace_back(datagram.bytes().begin(), datagram.bytes().end());
            if (goes_up) {
                client_endpoint = datagram.peer;
                on_the_way_up(datagram.bytes());
                tap.send(listener->endpoint(), datagram.bytes());
            } else if (--to_drop_going_down < 0) {
                tap.send(client_endpoint, datagram.bytes());
            }
        }
    }

    bool until(const std::function<bool()>& done, double seconds = 20) {
        const auto step = [&] {
            client.update();
            carry();
            server.update();
            carry();
        };
        return repeat_until(step, done, seconds);
    }

    void open() {
        connector->connect();
        REQUIRE(until([&] { return !client.opened.empty(); }));
        until([] { return false; }, 0.1);
    }

    /// As ENet would write it for the client, with the link's id, which the first datagram gave away.
    void forge_going_up(Packet command) const {
        const Bytes& latest = seen_up.back();
        Bytes forged{static_cast<std::uint8_t>((latest[0] & 0x3fU) | 0x80U), latest[1], 0, 0};
        const auto* id = &seen_up.front()[8 + offsetof(ENetProtocolConnect, connectID)];
        forged.insert(forged.end(), id, id + checksum_bytes);
        forged.insert(forged.end(), command.begin(), command.end());
        ENetBuffer whole{};
        whole.data = forged.data();
        whole.dataLength = forged.size();
        const enet_uint32 sum = enet_crc32(&whole, 1);
        std::memcpy(&forged[4], &sum, checksum_bytes);
        tap.send(listener->endpoint(), forged);
    }
};

const Bytes goodbye{ENET_PROTOCOL_COMMAND_DISCONNECT, 0xff, 0, 0, 0, 0, 0, 0};

Datagram datagram_of(const Bytes& bytes) {
    Datagram datagram{.size = bytes.size()};
    std::ranges::copy(bytes, datagram.storage.begin());
    return datagram;
}

TEST_CASE_FIXTURE(TappedLink, "a forged goodbye ends a link during its handshake") {
    on_the_way_up = [&](Packet) {
        if (seen_up.size() == 3) forge_going_up(goodbye);
    };
    connector->connect();
    until([&] { return !client.opened.empty(); }, 0.5);
    CHECK(client.opened.empty());
}

TEST_CASE_FIXTURE(TappedLink, "but once it is sealed, no forged or repeated datagram does anything") {
    open();
    client.send(Channel::Poses, numbered(1, 40));
    REQUIRE(until([&] { return server.poses.size() == 1; }));
    tap.send(listener->endpoint(), seen_up.back());
    forge_going_up(goodbye);
    client.send(Channel::Reliable, numbered(50, 40));
    REQUIRE(until([&] { return server.reliable.size() == 1; }));

    CHECK(server.closed.empty());
    CHECK(server.poses.size() == 1);
    CHECK(listener->counts().malformed_datagrams >= 2);
    for (const Bytes& datagram : seen_up) {
        CHECK(std::ranges::search(datagram, numbered(50, 6)).empty());
    }
    connector->close(client.link());
    CHECK(until([&] { return !server.closed.empty(); }, 1));
}

TEST_CASE_FIXTURE(TappedLink,
                  "a packet that is slipped in ahead of the seal is never delivered as the player's") {
    // The offer and the proof are the first two on their channel.
    const Bytes third{ENET_PROTOCOL_COMMAND_SEND_RELIABLE | 0x80, 0, 0, 3, 0, 8, 1, 2, 3, 4, 5, 6, 7, 8};
    on_the_way_up = [&](Packet datagram) {
        if (seen_up.size() > 1 && !DatagramSeal::is_sealed(datagram)) forge_going_up(third);
    };
    connector->connect();
    REQUIRE(until([&] { return !client.closed.empty(); }));
    CHECK(server.opened.empty());
    CHECK(server.reliable.empty());
}

TEST_CASE_FIXTURE(TappedLink,
                  "a link that has lost a datagram sends each reliable packet twice, and it arrives once") {
    open();
    to_drop_going_down = 1;
    server.send(Channel::Reliable, numbered(1));
    REQUIRE(until([&] { return client.reliable.size() == 1; }));
    until([] { return false; }, 0.2);

    // With the server not polled, ENet resends nothing.
    to_drop_going_down = 1;
    server.send(Channel::Reliable, numbered(2));
    const auto step = [&] {
        sealed->flush();
        carry();
        client.update();
    };
    REQUIRE(repeat_until(step, [&] { return client.reliable.size() == 2; }, 2));
    until([] { return false; }, 0.2);
    CHECK(client.reliable == std::vector{numbered(1), numbered(2)});
}

TEST_CASE("a sealed datagram opens once, within a window, and only as it was sent") {
    const Key one{1};
    const Key other{2};
    const std::unique_ptr<EnetServer> any = make_enet_server(resolve("127.0.0.1", 0), {.links = 1});
    const std::unique_ptr<ClientTransport> carrier = make_enet_client(any->endpoint());
    for (const Sealing sealing : {Sealing::ChaChaDatagrams, Sealing::AesDatagrams}) {
        if ((sealings_over(*carrier) & bit_of(sealing)) == 0) continue;
        DatagramSeal sender{make_datagram_cipher(sealing, one, other)};
        DatagramSeal receiver{make_datagram_cipher(sealing, other, one)};
        const Bytes plain{0x80, 7, 1, 2, 0, 0, 0, 0, 5, 0, 0, 0, 9, 0, 0, 0, 0, 0, 0, 3, 0};
        std::vector<Datagram> sent(70, datagram_of(plain));
        std::ranges::for_each(sent, [&](Datagram& datagram) { sender.seal(datagram, 0); });
        const auto opens = [&](const Datagram& datagram) {
            Bytes opened(200);
            opened.resize(receiver.open(datagram.bytes(), opened, 0).value_or(0));
            return opened == plain;
        };

        for (std::size_t place = 0; place < sent[0].size; ++place) {
            Datagram damaged = sent[0];
            damaged.storage[place] ^= 1U;
            CHECK_FALSE(opens(damaged));
        }
        CHECK(opens(sent[69]));
        CHECK(opens(sent[6]));
        CHECK_FALSE(opens(sent[6]));
        CHECK_FALSE(opens(sent[5]));
        CHECK_FALSE(sender.open(sent[68].bytes(), sent[0].storage, 0));
    }
}

TEST_CASE("a datagram that packs into one byte opens too") {
    const Bytes plain{0x80, 7, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0};
    Datagram datagram = datagram_of(plain);
    DatagramSeal{make_datagram_cipher(Sealing::ChaChaDatagrams, Key{1}, Key{2})}.seal(datagram, 0);
    DatagramSeal receiver{make_datagram_cipher(Sealing::ChaChaDatagrams, Key{2}, Key{1})};
    Bytes opened(200);
    opened.resize(receiver.open(datagram.bytes(), opened, 0).value_or(0));
    CHECK(opened == plain);
}

TEST_CASE("zeros pack and unpack, and what is cut short or too long does not") {
    Random random{1};
    for (std::size_t size = 0; size < 100; ++size) {
        Bytes plain(size);
        std::ranges::generate(
            plain, [&] { return random.unit() < 0.6 ? 0 : 1 + static_cast<int>(254 * random.unit()); });
        Bytes packed(room_to_pack(size));
        packed.resize(pack_zeros(plain, packed.data()));
        CHECK(std::ssize(packed) ==
              std::ssize(plain) - std::ranges::count(plain, 0) + (std::ssize(plain) + 7) / 8);

        Bytes unpacked(104);
        plain.resize((size + 7) / 8 * 8);
        unpacked.resize(unpack_zeros(packed, unpacked).value());
        CHECK(unpacked == plain);
    }
    Bytes room(8);
    CHECK_FALSE(unpack_zeros(Bytes{3, 1}, room));
    CHECK_FALSE(unpack_zeros(Bytes{0, 0}, room));
}

TEST_CASE("both ends of an exchange have the documented keys, and any change to what was said parts them") {
    const KeyExchange server{Key{1}};
    const KeyExchange client{Key{2}};
    const ExchangeTranscript said{Key{3}, server.public_key(), 7, client.public_key(), Sealing::AesDatagrams};
    const Key agreed = client.finish(Key{4}, said).value().of_datagrams.to_server;
    CHECK(key_text(agreed) == "78991fc5c74a656666e0570d9e285dd1bf420d9985a0ae0655470714f6aa0929");
    CHECK(server.finish(Key{4}, said).value().of_datagrams.to_server == agreed);

    ExchangeTranscript weakened = said;
    weakened.server_sealings = 1;
    CHECK(server.finish(Key{4}, weakened).value().of_datagrams.to_server != agreed);
    CHECK(server.finish(Key{5}, said).value().of_datagrams.to_server != agreed);
    ExchangeTranscript blank = said;
    blank.client_public = {};
    CHECK_FALSE(server.finish(Key{4}, blank));
}

}  // namespace
}  // namespace ilk
