#include "protocol/seal/datagram_ciphers.hpp"

#include "protocol/seal/bytes.hpp"

namespace ilk {
namespace {

using DatagramNonce = std::array<std::uint8_t, crypto_aead_aes256gcm_NPUBBYTES>;

static_assert(sizeof(DatagramNonce) == crypto_aead_chacha20poly1305_ietf_NPUBBYTES);
static_assert(DatagramCipher::tag_bytes == crypto_aead_chacha20poly1305_ietf_ABYTES);
static_assert(DatagramCipher::tag_bytes == crypto_aead_aes256gcm_ABYTES);

DatagramNonce datagram_nonce(std::uint32_t counter) {
    DatagramNonce nonce{};
    std::ranges::copy(little_endian(counter), nonce.end() - sizeof(LittleEndian));
    return nonce;
}

class ChaChaDatagrams final : public DatagramCipher {
public:
    ChaChaDatagrams(const Key& sending, const Key& receiving) : sending_{sending}, receiving_{receiving} {}
    ~ChaChaDatagrams() override {
        sodium_memzero(&sending_, sizeof sending_);
        sodium_memzero(&receiving_, sizeof receiving_);
    }

    void seal(std::uint32_t counter, Packet clear, Packet plain, std::uint8_t* sealed) const override {
        crypto_aead_chacha20poly1305_ietf_encrypt(sealed, nullptr, plain.data(), plain.size(), clear.data(),
                                                  clear.size(), nullptr, datagram_nonce(counter).data(),
                                                  sending_.data());
    }

    bool open(std::uint32_t counter, Packet clear, Packet sealed, std::uint8_t* plain) const override {
        return crypto_aead_chacha20poly1305_ietf_decrypt(
                   plain, nullptr, nullptr, sealed.data(), sealed.size(), clear.data(), clear.size(),
                   datagram_nonce(counter).data(), receiving_.data()) == 0;
    }

private:
    Key sending_;
    Key receiving_;
};

class AesDatagrams final : public DatagramCipher {
public:
    AesDatagrams(const Key& sending, const Key& receiving) {
        crypto_aead_aes256gcm_beforenm(&sending_, sending.data());
        crypto_aead_aes256gcm_beforenm(&receiving_, receiving.data());
    }
    ~AesDatagrams() override {
        sodium_memzero(&sending_, sizeof sending_);
        sodium_memzero(&receiving_, sizeof receiving_);
    }

    void seal(std::uint32_t counter, Packet clear, Packet plain, std::uint8_t* sealed) const override {
        crypto_aead_aes256gcm_encrypt_afternm(sealed, nullptr, plain.data(), plain.size(), clear.data(),
                                              clear.size(), nullptr, datagram_nonce(counter).data(),
                                              &sending_);
    }

    bool open(std::uint32_t counter, Packet clear, Packet sealed, std::uint8_t* plain) const override {
        return crypto_aead_aes256gcm_decrypt_afternm(plain, nullptr, nullptr, sealed.data(), sealed.size(),
                                                     clear.data(), clear.size(),
                                                     datagram_nonce(counter).data(), &receiving_) == 0;
    }

private:
    crypto_aead_aes256gcm_state sending_{};
    crypto_aead_aes256gcm_state receiving_{};
};

}  // namespace

Sealings sealings_over(const Transport& carrier) {
    start_sodium();
    Sealings sealings = bit_of(Sealing::Packets);
    if (!carrier.can_seal_datagrams()) return sealings;
    sealings |= bit_of(Sealing::ChaChaDatagrams);
    if (crypto_aead_aes256gcm_is_available() != 0) sealings |= bit_of(Sealing::AesDatagrams);
    return sealings;
}

std::unique_ptr<DatagramCipher> make_datagram_cipher(Sealing sealing, const Key& sending,
                                                     const Key& receiving) {
    if (sealing == Sealing::AesDatagrams) return std::make_unique<AesDatagrams>(sending, receiving);
    return std::make_unique<ChaChaDatagrams>(sending, receiving);
}

}  // namespace ilk
