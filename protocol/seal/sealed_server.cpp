#include "protocol/seal/sealed_server.hpp"

#include <map>
#include <utility>

#include "protocol/codec.hpp"
#include "protocol/seal/bytes.hpp"
#include "protocol/seal/datagram_ciphers.hpp"
#include "protocol/seal/key_exchange.hpp"
#include "shared/base/flat_map.hpp"

namespace ilk {
namespace {

/// Kept for as long as the token could be presented again.
struct UsedToken {
    Key holder{};
    std::uint64_t expires = 0;
    LinkId link = LinkId::None;
    std::uint64_t last_linked = 0;
};

struct SealedLink {
    std::unique_ptr<LinkCipher> cipher;  ///< Null if the carrier seals whole datagrams.
    std::unique_ptr<TokenContents> token;
};

struct Handshake {
    std::uint64_t began = 0;
    SealedLink offered;                     ///< Empty until the client has shown a ticket.
    std::unique_ptr<KeyExchange> exchange;  ///< Null for a client of release 1.
    ExchangeTranscript said;
    LinkKeys datagram_keys;
};

class TokenServer final : public SealedServer {
public:
    TokenServer(Transport& carrier, std::vector<Key> keys, std::function<std::uint64_t()> clock,
                const SealLimits& limits)
        : carrier_{carrier}, keys_{std::move(keys)}, clock_{std::move(clock)}, limits_{limits} {
        start_sodium();
    }

    std::optional<LinkEvent> poll() override {
        if (queued_) return std::exchange(queued_, std::nullopt);
        while (const auto event = carrier_.poll()) {
            if (auto passed_on = handle(*event)) return passed_on;
        }
        sweep();
        return std::nullopt;
    }

    void send(LinkId link, Channel channel, Packet packet) override {
        SealedLink* open = links_.find(link);
        if (!open) return;
        if (!open->cipher) return carrier_.send(link, channel, packet);
        open->cipher->seal(channel, packet, sealed_);
        carrier_.send(link, channel, sealed_);
    }

    void flush() override { carrier_.flush(); }

    void close(LinkId link) override {
        forget(link);
        carrier_.close(link);
    }

    [[nodiscard]] LinkStats stats(LinkId link) const override { return carrier_.stats(link); }

    [[nodiscard]] const Grant* grant(LinkId link) const override {
        const SealedLink* open = links_.find(link);
        return open ? &open->token->grant : nullptr;
    }

    void set_keys(std::vector<Key> keys) override { keys_ = std::move(keys); }
    [[nodiscard]] const SealCounts& counts() const override { return counts_; }

    void recall(std::span<const TokenUse> uses) override {
        for (const TokenUse& use : uses) {
            used_[use.nonce] = {use.holder, use.expires};
        }
    }

private:
    std::optional<LinkEvent> handle(const LinkEvent& event) {
        if (event.kind == LinkEvent::Kind::Opened) {
            handshakes_[event.link] = {clock_()};
            if (handshakes_.size() > limits_.pending_handshakes) drop_oldest_handshake();
            return std::nullopt;
        }
        if (event.kind == LinkEvent::Kind::Closed)
            return forget(event.link) ? std::optional{event} : std::nullopt;
        if (SealedLink* open = links_.find(event.link)) return open->cipher ? unseal(*open, event) : event;

        const auto pending = handshakes_.find(event.link);
        if (pending == handshakes_.end() || event.channel != Channel::Reliable) return std::nullopt;
        Handshake& handshake = pending->second;
        if (handshake.offered.token) return take_proof(event.link, std::move(handshake), event.packet);
        take_offer(event.link, handshake, event.packet);
        return std::nullopt;
    }

    std::optional<LinkEvent> unseal(SealedLink& link, const LinkEvent& event) {
        if (link.cipher->open(event.channel, event.packet, plain_)) {
            return LinkEvent{LinkEvent::Kind::Received, event.link, event.channel, plain_};
        }
        ++counts_.unopened_packets;
        if (event.channel == Channel::Poses) return std::nullopt;
        // The carrier has acknowledged it, so the real packet will not come. An honest client resumes.
        close(event.link);
        return LinkEvent{LinkEvent::Kind::Closed, event.link};
    }

    /// Anybody who saw a ticket can offer it, so nothing is spent until the proof.
    void take_offer(LinkId link, Handshake& handshake, Packet packet) {
        if (packet.size() < offer_tag.size() + sizeof(Key) || take<HandshakeTag>(packet) != offer_tag) {
            ++counts_.without_token;
            const Farewell farewell{Farewell::Kind::Refused, "this server needs a connect token"};
            turn_away(link, encode(ServerBatch{.farewell = farewell}).front());
            return;
        }
        const LinkSalts salts{take<Key>(packet), random_key()};
        auto token = open_ticket(keys_, packet);
        if (!token) {
            refuse(link, TokenRefusal::Forged, counts_.forged);
            return;
        }
        handshake.offered.token = std::make_unique<TokenContents>(std::move(*token));
        const bool knows_exchange =
            std::equal(exchange_mark.begin(), exchange_mark.end(), salts.client.begin());
        carrier_.send(link, Channel::Reliable,
                      knows_exchange ? begin_exchange(handshake, salts.client) : challenge(handshake, salts));
    }

    static Bytes challenge(Handshake& handshake, const LinkSalts& salts) {
        const LinkKeys keys = derive_link_keys(handshake.offered.token->secret, salts);
        handshake.offered.cipher = std::make_unique<LinkCipher>(keys.to_client, keys.to_server);
        Bytes packet{challenge_tag.begin(), challenge_tag.end()};
        append(packet, salts.server);
        return packet;
    }

    Bytes begin_exchange(Handshake& handshake, const Key& client_salt) const {
        handshake.exchange = std::make_unique<KeyExchange>();
        handshake.said = {client_salt, handshake.exchange->public_key(), sealings_over(carrier_)};
        Bytes packet{exchange_tag.begin(), exchange_tag.end()};
        append(packet, handshake.said.server_public);
        packet.push_back(handshake.said.server_sealings);
        return packet;
    }

    /// Takes the client's half off the front of its proof.
    static bool finish_exchange(Handshake& handshake, Packet& proof) {
        if (proof.size() < sizeof(Key) + sizeof(Sealing)) return false;
        ExchangeTranscript& said = handshake.said;
        said.client_public = take<Key>(proof);
        said.chosen = Sealing{take<std::array<std::uint8_t, 1>>(proof).front()};
        if ((said.server_sealings & bit_of(said.chosen)) == 0) return false;
        const std::optional<ExchangedKeys> keys =
            handshake.exchange->finish(handshake.offered.token->secret, said);
        if (!keys) return false;
        handshake.offered.cipher =
            std::make_unique<LinkCipher>(keys->of_packets.to_client, keys->of_packets.to_server);
        handshake.datagram_keys = keys->of_datagrams;
        return true;
    }

    bool hand_keys_to_carrier(LinkId link, Handshake& handshake) {
        const auto& [to_server, to_client] = handshake.datagram_keys;
        if (!carrier_.seal_datagrams(link, make_datagram_cipher(handshake.said.chosen, to_client, to_server)))
            return false;
        handshake.offered.cipher.reset();
        carrier_.send(link, Channel::Reliable, accepted_tag);
        return true;
    }

    std::optional<LinkEvent> take_proof(LinkId link, Handshake handshake, Packet packet) {
        SealedLink& offered = handshake.offered;
        const bool has_keys = !handshake.exchange || finish_exchange(handshake, packet);
        if (!has_keys || !offered.cipher->open(Channel::Reliable, packet, plain_) ||
            plain_.size() != sizeof(Key)) {
            return refuse(link, TokenRefusal::Forged, counts_.forged);
        }
        Packet proof = plain_;
        const Key holder = take<Key>(proof);

        TokenContents& token = *offered.token;
        const auto earlier = used_.find(token.nonce);
        const bool is_new = earlier == used_.end();
        if (!is_new && sodium_memcmp(earlier->second.holder.data(), holder.data(), holder.size()) != 0) {
            return refuse(link, TokenRefusal::Replayed, counts_.replayed);
        }
        const std::uint64_t now = clock_();
        token.grant.expired = now >= token.expires;
        if (token.grant.expired && (is_new || !may_return(earlier->second, now))) {
            return refuse(link, TokenRefusal::Expired, counts_.expired);
        }
        if (is_new && used_.size() >= limits_.remembered_tokens) {
            ++counts_.over_token_limit;
            close(link);
            return std::nullopt;
        }
        if (handshake.said.chosen != Sealing::Packets && !hand_keys_to_carrier(link, handshake)) {
            ++counts_.dropped_handshakes;
            close(link);
            return std::nullopt;
        }
        if (is_new && on_first_use) on_first_use({token.nonce, holder, token.expires});
        return admit(link, std::move(offered), holder);
    }

    /// A token has one link at a time, so its last one closes first.
    LinkEvent admit(LinkId link, SealedLink sealed, const Key& holder) {
        ++counts_.accepted;
        UsedToken& used = used_[sealed.token->nonce];
        const LinkId superseded = used.link;
        close(superseded);
        used = {holder, sealed.token->expires, link};
        handshakes_.erase(link);
        links_.put(link, std::move(sealed));

        const LinkEvent opened{LinkEvent::Kind::Opened, link};
        if (superseded == LinkId::None) return opened;
        queued_ = opened;
        return {LinkEvent::Kind::Closed, superseded};
    }

    std::nullopt_t refuse(LinkId link, TokenRefusal why, std::uint64_t& count) {
        ++count;
        Bytes refusal;
        append(refusal, refusal_tag);
        refusal.push_back(static_cast<std::uint8_t>(why));
        turn_away(link, refusal);
        return std::nullopt;
    }

    void turn_away(LinkId link, Packet last_word) {
        carrier_.send(link, Channel::Reliable, last_word);
        close(link);
    }

    /// True if the link was open.
    bool forget(LinkId link) {
        handshakes_.erase(link);
        const SealedLink* open = links_.find(link);
        if (!open) return false;
        UsedToken& used = used_[open->token->nonce];
        used.link = LinkId::None;
        used.last_linked = clock_();
        return links_.erase(link);
    }

    void drop_oldest_handshake() {
        ++counts_.dropped_handshakes;
        close(handshakes_.begin()->first);
    }

    [[nodiscard]] bool may_return(const UsedToken& used, std::uint64_t now) const {
        return used.link != LinkId::None || now <= used.last_linked + limits_.return_seconds;
    }

    void sweep() {
        const std::uint64_t now = clock_();
        while (!handshakes_.empty() && now > handshakes_.begin()->second.began + limits_.handshake_seconds) {
            drop_oldest_handshake();
        }

        constexpr std::uint64_t seconds_between_sweeps = 10;
        if (now - swept_ < seconds_between_sweeps) return;
        swept_ = now;
        std::erase_if(used_, [&](const auto& entry) {
            return now >= entry.second.expires && !may_return(entry.second, now);
        });
    }

    Transport& carrier_;
    std::vector<Key> keys_;
    std::function<std::uint64_t()> clock_;
    SealLimits limits_;
    SealCounts counts_;

    std::map<LinkId, Handshake> handshakes_;  ///< Ids rise, so the first is the oldest.
    FlatMap<LinkId, SealedLink> links_;
    std::map<TokenNonce, UsedToken> used_;
    std::uint64_t swept_ = 0;
    std::optional<LinkEvent> queued_;
    Bytes plain_;
    Bytes sealed_;
};

}  // namespace

std::unique_ptr<SealedServer> make_sealed_server(Transport& carrier, std::vector<Key> keys,
                                                 std::function<std::uint64_t()> clock,
                                                 const SealLimits& limits) {
    return std::make_unique<TokenServer>(carrier, std::move(keys), std::move(clock), limits);
}

}  // namespace ilk
