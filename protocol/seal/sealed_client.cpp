#include "protocol/seal/sealed_client.hpp"

#include <bit>

#include "protocol/seal/bytes.hpp"
#include "protocol/seal/datagram_ciphers.hpp"
#include "protocol/seal/key_exchange.hpp"

namespace ilk {
namespace {

std::optional<std::string_view> refusal_in(Packet packet) {
    if (packet.size() != refusal_tag.size() + 1 || take<HandshakeTag>(packet) != refusal_tag)
        return std::nullopt;
    switch (TokenRefusal{packet[0]}) {
        case TokenRefusal::Forged:
            return "the token was not made with any of this server's keys";
        case TokenRefusal::Expired:
            return "the token has expired";
        case TokenRefusal::Replayed:
            return "the token has already been used";
    }
    return "the server refused the token";
}

class SealedClient final : public ClientTransport {
public:
    SealedClient(std::unique_ptr<ClientTransport> carrier, std::string_view token)
        : carrier_{std::move(carrier)}, token_{read_token(token)} {}

    LinkId connect() override {
        cipher_.reset();
        accepted_ = false;
        seals_datagrams_ = false;
        link_ = carrier_->connect();
        return link_;
    }

    std::optional<LinkEvent> poll() override {
        while (const auto event = carrier_->poll()) {
            if (event->kind == LinkEvent::Kind::Closed) return event;
            if (event->kind == LinkEvent::Kind::Opened) {
                offer();
            } else if (auto passed_on = receive(*event)) {
                return passed_on;
            }
        }
        return std::nullopt;
    }

    void send(LinkId link, Channel channel, Packet packet) override {
        if (link == link_ && seals_datagrams_ && accepted_) carrier_->send(link, channel, packet);
        if (link != link_ || !cipher_) return;
        cipher_->seal(channel, packet, sealed_);
        carrier_->send(link, channel, sealed_);
    }

    void flush() override { carrier_->flush(); }
    void close(LinkId link) override { carrier_->close(link); }
    [[nodiscard]] LinkStats stats(LinkId link) const override { return carrier_->stats(link); }

private:
    void offer() {
        salt_ = random_key();
        std::ranges::copy(exchange_mark, salt_.begin());
        std::vector<std::uint8_t> packet;
        append(packet, offer_tag);
        append(packet, salt_);
        append(packet, token_.ticket);
        carrier_->send(link_, Channel::Reliable, packet);
        carrier_->flush();
    }

    std::optional<LinkEvent> receive(const LinkEvent& event) {
        const bool reliable = event.channel == Channel::Reliable;
        if (seals_datagrams_ && accepted_) return event;
        if (seals_datagrams_ && carrier_->stats(link_).has_sealed_datagrams) return take_acceptance(event);
        if (cipher_ && cipher_->open(event.channel, event.packet, plain_)) {
            accepted_ = true;
            return LinkEvent{LinkEvent::Kind::Received, link_, event.channel, plain_};
        }
        if (!reliable) return std::nullopt;
        // A refusal is in the clear, so it counts for nothing once the server has shown that it has the keys.
        if (accepted_) return give_up({});
        if (const auto refusal = refusal_in(event.packet)) return give_up(*refusal);
        if (cipher_ || seals_datagrams_) return give_up({});
        const bool is_exchange =
            event.packet.size() == exchange_tag.size() + sizeof(Key) + sizeof(Sealings) &&
            std::ranges::equal(event.packet.first(exchange_tag.size()), exchange_tag);
        return is_exchange ? answer_exchange(event.packet.subspan(exchange_tag.size()))
                           : answer_challenge(event.packet);
    }

    /// A snapshot may overtake it.
    std::optional<LinkEvent> take_acceptance(const LinkEvent& event) {
        if (event.channel != Channel::Reliable) return std::nullopt;
        if (!std::ranges::equal(event.packet, accepted_tag)) return give_up({});
        accepted_ = true;
        return LinkEvent{LinkEvent::Kind::Opened, link_};
    }

    std::optional<LinkEvent> answer_exchange(Packet packet) {
        const KeyExchange exchange;
        ExchangeTranscript said{salt_, take<Key>(packet), packet.front(), exchange.public_key()};
        const unsigned common = (said.server_sealings & sealings_over(*carrier_)) | bit_of(Sealing::Packets);
        said.chosen = static_cast<Sealing>(std::bit_width(common) - 1);
        const std::optional<ExchangedKeys> keys = exchange.finish(token_.secret, said);
        if (!keys) return give_up({});

        LinkCipher cipher{keys->of_packets.to_server, keys->of_packets.to_client};
        cipher.seal(Channel::Reliable, holder_, sealed_);
        std::vector<std::uint8_t> proof{said.client_public.begin(), said.client_public.end()};
        proof.push_back(static_cast<std::uint8_t>(said.chosen));
        append(proof, sealed_);
        carrier_->send(link_, Channel::Reliable, proof);
        if (said.chosen == Sealing::Packets) {
            cipher_ = cipher;
            return LinkEvent{LinkEvent::Kind::Opened, link_};
        }

        const auto& [to_server, to_client] = keys->of_datagrams;
        seals_datagrams_ =
            carrier_->seal_datagrams(link_, make_datagram_cipher(said.chosen, to_server, to_client));
        if (!seals_datagrams_) return give_up({});
        carrier_->flush();
        return std::nullopt;
    }

    LinkEvent answer_challenge(Packet packet) {
        if (packet.size() != challenge_tag.size() + sizeof(Key) ||
            take<HandshakeTag>(packet) != challenge_tag) {
            return give_up("the server has no key, so it takes no token");
        }
        const LinkKeys keys = derive_link_keys(token_.secret, {salt_, take<Key>(packet)});
        cipher_.emplace(keys.to_server, keys.to_client);
        send(link_, Channel::Reliable, holder_);
        return {LinkEvent::Kind::Opened, link_};
    }

    LinkEvent give_up(std::string_view refusal) {
        carrier_->close(link_);
        return {.kind = LinkEvent::Kind::Closed, .link = link_, .refusal = refusal};
    }

    std::unique_ptr<ClientTransport> carrier_;
    HeldToken token_;
    /// Tells this client, when it connects again, from anybody else with a copy of its token.
    Key holder_ = random_key();

    LinkId link_ = LinkId::None;
    Key salt_{};
    std::optional<LinkCipher> cipher_;  ///< Unless the carrier seals whole datagrams.
    bool seals_datagrams_ = false;
    bool accepted_ = false;
    std::vector<std::uint8_t> plain_;
    std::vector<std::uint8_t> sealed_;
};

}  // namespace

std::unique_ptr<ClientTransport> make_sealed_client(std::unique_ptr<ClientTransport> carrier,
                                                    std::string_view token) {
    return std::make_unique<SealedClient>(std::move(carrier), token);
}

}  // namespace ilk
