#include "protocol/seal/link_cipher.hpp"

#include "protocol/seal/bytes.hpp"

namespace ilk {
namespace {

static_assert(seal_bytes == sizeof(LittleEndian) + crypto_aead_chacha20poly1305_ietf_ABYTES);

using PacketNonce = std::array<std::uint8_t, crypto_aead_chacha20poly1305_ietf_NPUBBYTES>;

PacketNonce nonce_of(Channel channel, std::uint64_t counter) {
    PacketNonce nonce{static_cast<std::uint8_t>(channel)};
    std::ranges::copy(little_endian(counter), nonce.end() - sizeof(LittleEndian));
    return nonce;
}

}  // namespace

LinkKeys keys_from(const Key& token_secret, Packet input) {
    std::array<std::uint8_t, 2 * sizeof(Key)> digest{};
    crypto_generichash(digest.data(), digest.size(), input.data(), input.size(), token_secret.data(),
                       token_secret.size());
    Packet halves = digest;
    return {take<Key>(halves), take<Key>(halves)};
}

LinkKeys derive_link_keys(const Key& token_secret, const LinkSalts& salts) {
    std::vector<std::uint8_t> input;
    append(input, std::string_view{"interlock link 1"});
    append(input, salts.client);
    append(input, salts.server);
    return keys_from(token_secret, input);
}

void seal_packet(const Key& key, Channel channel, std::uint64_t counter, Packet plain,
                 std::vector<std::uint8_t>& sealed) {
    sealed.resize(plain.size() + seal_bytes);
    std::ranges::copy(little_endian(counter), sealed.begin());
    crypto_aead_chacha20poly1305_ietf_encrypt(&sealed[sizeof(LittleEndian)], nullptr, plain.data(),
                                              plain.size(), nullptr, 0, nullptr,
                                              nonce_of(channel, counter).data(), key.data());
}

void LinkCipher::seal(Channel channel, Packet plain, std::vector<std::uint8_t>& sealed) {
    seal_packet(sending_, channel, ++sent_[static_cast<std::size_t>(channel)], plain, sealed);
}

bool LinkCipher::open(Channel channel, Packet sealed, std::vector<std::uint8_t>& plain) {
    if (sealed.size() <= seal_bytes) return false;
    plain.resize(sealed.size() - seal_bytes);
    const std::uint64_t counter = take_number(sealed);

    // Both channels keep order, so the replay window is one number, and nothing is added to it that could
    // wrap.
    std::uint64_t& latest = received_[static_cast<std::size_t>(channel)];
    if (counter <= latest || (channel == Channel::Reliable && counter - latest != 1)) return false;
    if (crypto_aead_chacha20poly1305_ietf_decrypt(
            plain.data(), nullptr, nullptr, sealed.data(), sealed.size(), nullptr, 0,
            nonce_of(channel, counter).data(), receiving_.data()) != 0) {
        return false;
    }
    latest = counter;
    return true;
}

}  // namespace ilk
