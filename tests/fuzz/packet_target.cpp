#include <set>

#include "protocol/codec.hpp"
#include "tests/fuzz/target.hpp"

// The decoders of both directions alone, which run far more inputs than a server or a client around them can.

namespace ilk::fuzz {
namespace {

enum class Decoder : std::uint8_t { ClientBatch, PoseUpdate, ServerBatch, Snapshot, Kinds };

/// Gives what it read, written again.
std::vector<Bytes> rewritten(Decoder decoder, Packet packet) {
    if (decoder == Decoder::ClientBatch) return {encode(decode_client_batch(packet))};
    if (decoder == Decoder::PoseUpdate) return {encode(decode_pose_update(packet))};
    if (decoder == Decoder::Snapshot) return encode(SnapshotReader{}.read(packet).value_or(Snapshot{}), {});
    const std::optional<ServerBatch> batch = ServerBatchReader{}.read(packet);
    return batch ? encode(*batch) : std::vector<Bytes>{};
}

/// The first byte picks the decoder.
void run_packet(std::string_view input) {
    if (input.empty()) return;
    const auto decoder =
        static_cast<Decoder>(static_cast<std::uint8_t>(input.front()) % static_cast<int>(Decoder::Kinds));
    std::vector<Bytes> packets;
    try {
        packets = rewritten(decoder, Bytes{input.begin() + 1, input.end()});
    } catch (const Malformed&) {
        return;
    }
    // What was read is passed on, to recordings and to other players, so it must be fit to read again.
    for (const Bytes& packet : packets) {
        std::ignore = rewritten(decoder, packet);
    }
}

/// The packets among the other targets' seeds, where a batch is of kind 0 and a pose update of kind 1.
std::vector<std::string> packet_seeds() {
    std::set<std::string> seeds;
    const auto take_from = [&](const Target& target, Decoder batch) {
        for (const std::string& session : target.seeds()) {
            for (const Frame& one : frames_in(session)) {
                const auto decoder = static_cast<char>(static_cast<int>(batch) + one.kind);
                if (one.kind < 2) seeds.insert(decoder + std::string{one.bytes.begin(), one.bytes.end()});
            }
        }
    };
    take_from(server_target(), Decoder::ClientBatch);
    take_from(client_target(), Decoder::ServerBatch);
    return {seeds.begin(), seeds.end()};
}

}  // namespace

Target packet_target() {
    return {"packet", run_packet, packet_seeds};
}

}  // namespace ilk::fuzz
