#include <algorithm>

#include "protocol/enet/datagram_seal.hpp"
#include "tests/fuzz/target.hpp"

// What a player who has the link's keys can put inside a sealed datagram.

namespace ilk::fuzz {
namespace {

enum class Arrival : std::uint8_t { AsItIs, Sealed, SealedAsProbe, Kinds };

/// Takes any tag for sound, as a fuzzer cannot make one.
class OpenCipher final : public DatagramCipher {
public:
    void seal(std::uint32_t /*counter*/, Packet /*clear*/, Packet plain,
              std::uint8_t* sealed) const override {
        std::fill_n(std::ranges::copy(plain, sealed).out, tag_bytes, 0);
    }

    bool open(std::uint32_t /*counter*/, Packet /*clear*/, Packet sealed,
              std::uint8_t* plain) const override {
        std::ranges::copy(sealed.first(sealed.size() - tag_bytes), plain);
        return true;
    }
};

void open_as_it_is(DatagramSeal& receiver, Packet sealed) {
    std::vector<std::uint8_t> plain(ENET_PROTOCOL_MAXIMUM_MTU);
    const std::optional<std::size_t> size = receiver.open(sealed, plain, 0);
    require(!size || (*size >= head_bytes(plain) && *size <= plain.size()), "what is opened is a datagram");
}

void seal_and_open(std::vector<std::uint8_t> sent, bool keeps_size) {
    constexpr std::size_t least_bytes = address_bytes + time_bytes + checksum_bytes;
    constexpr std::size_t most_bytes = 1400;
    if (sent.size() < least_bytes || sent.size() > most_bytes || DatagramSeal::is_sealed(sent)) return;
    std::fill_n(&sent[head_bytes(sent) - checksum_bytes], checksum_bytes, 0);

    Datagram datagram{.size = sent.size()};
    std::ranges::copy(sent, datagram.storage.begin());
    DatagramSeal{std::make_unique<OpenCipher>()}.seal(datagram, 0, keeps_size);
    require(datagram.size <= sent.size() + DatagramSeal::added_bytes, "a seal adds no more than it says");

    DatagramSeal receiver{std::make_unique<OpenCipher>()};
    std::vector<std::uint8_t> opened(ENET_PROTOCOL_MAXIMUM_MTU);
    opened.resize(receiver.open(datagram.bytes(), opened, 0).value_or(0));
    require(opened == sent, "a datagram is opened as it was sealed");
    require(!receiver.open(datagram.bytes(), datagram.storage, 0), "no datagram is opened twice");
}

void run_datagram(std::string_view input) {
    DatagramSeal receiver{std::make_unique<OpenCipher>()};
    for (const Frame& one : frames_in(input)) {
        const auto arrival = static_cast<Arrival>(one.kind % static_cast<int>(Arrival::Kinds));
        if (arrival == Arrival::AsItIs) {
            open_as_it_is(receiver, one.bytes);
        } else {
            seal_and_open(one.bytes, arrival == Arrival::SealedAsProbe);
        }
    }
}

std::vector<std::string> datagram_seeds() {
    Datagram datagram{.size = 64, .storage = {0x80, 1, 2, 3, 0, 0, 0, 0, 6, 0, 0, 1}};
    const std::string plain = frame(Arrival::Sealed, datagram.bytes());
    DatagramSeal{std::make_unique<OpenCipher>()}.seal(datagram, 0);
    return {plain, frame(Arrival::AsItIs, datagram.bytes())};
}

}  // namespace

Target datagram_target() {
    return {"datagram", run_datagram, datagram_seeds};
}

}  // namespace ilk::fuzz
