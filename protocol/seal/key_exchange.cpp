#include "protocol/seal/key_exchange.hpp"

#include "protocol/seal/bytes.hpp"

namespace ilk {
namespace {

LinkKeys keys_for(std::string_view purpose, const Key& token_secret, const ExchangeTranscript& said,
                  const LinkKeys& shared) {
    std::vector<std::uint8_t> input;
    input.reserve(purpose.size() + sizeof said + sizeof shared);
    append(input, purpose);
    append(input, said.client_salt);
    append(input, said.server_public);
    input.push_back(said.server_sealings);
    append(input, said.client_public);
    input.push_back(static_cast<std::uint8_t>(said.chosen));
    append(input, shared.to_server);
    append(input, shared.to_client);
    const LinkKeys keys = keys_from(token_secret, input);
    sodium_memzero(input.data(), input.size());
    return keys;
}

}  // namespace

KeyExchange::KeyExchange(Key seed) {
    start_sodium();
    crypto_kx_seed_keypair(public_.data(), secret_.data(), seed.data());
    sodium_memzero(seed.data(), seed.size());
}

KeyExchange::~KeyExchange() {
    sodium_memzero(secret_.data(), secret_.size());
}

std::optional<ExchangedKeys> KeyExchange::finish(const Key& token_secret,
                                                 const ExchangeTranscript& said) const {
    LinkKeys shared;
    std::uint8_t* const to_server = shared.to_server.data();
    std::uint8_t* const to_client = shared.to_client.data();
    const int fault = public_ == said.server_public
                          ? crypto_kx_server_session_keys(to_server, to_client, public_.data(),
                                                          secret_.data(), said.client_public.data())
                          : crypto_kx_client_session_keys(to_client, to_server, public_.data(),
                                                          secret_.data(), said.server_public.data());
    if (fault != 0) return std::nullopt;
    const ExchangedKeys keys{keys_for("interlock packets 2", token_secret, said, shared),
                             keys_for("interlock datagrams 2", token_secret, said, shared)};
    sodium_memzero(&shared, sizeof shared);
    return keys;
}

}  // namespace ilk
