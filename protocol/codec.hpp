#pragma once

#include <memory>
#include <stdexcept>

#include "protocol/messages.hpp"
#include "protocol/pose_codes.hpp"
#include "protocol/transport/transport.hpp"

namespace ilk {

using Bytes = std::vector<std::uint8_t>;

/// Thrown by every decoder: the bytes fail verification, or a value in them is out of range.
class Malformed : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

[[nodiscard]] Bytes encode(const ClientBatch& batch);
[[nodiscard]] Bytes encode(const PoseUpdate& update);

/// Encodes for a server, in memory that it keeps. The packets last until its next call.
class PacketWriter {
public:
    PacketWriter();
    PacketWriter(const PacketWriter&) = delete;
    PacketWriter& operator=(const PacketWriter&) = delete;
    ~PacketWriter();

    /// One packet, or several if the batch is large.
    [[nodiscard]] std::span<Bytes> write(const ServerBatch& batch);
    /// As many packets as it takes to keep each within a datagram. The codes stand for the snapshot's poses.
    [[nodiscard]] std::span<Bytes> write(const Snapshot& snapshot, std::span<const PoseCode* const> codes);
    /// The same, for a client of revision 1.
    [[nodiscard]] std::span<Bytes> write(const Snapshot& snapshot, const Settings& settings);

private:
    struct Storage;

    void add(Packet packet);
    [[nodiscard]] std::span<Bytes> take_packets();

    std::unique_ptr<Storage> storage_;
    std::vector<Bytes> packets_;
    std::size_t written_ = 0;
};

/// The same, for a caller that writes too seldom to keep a writer.
[[nodiscard]] std::vector<Bytes> encode(const ServerBatch& batch);
[[nodiscard]] std::vector<Bytes> encode(const Snapshot& snapshot, const Settings& settings);

/// A pose's numbers are left to the room to judge: a client that sends a NaN is corrected, not dropped.
[[nodiscard]] ClientBatch decode_client_batch(Packet packet);
[[nodiscard]] PoseUpdate decode_pose_update(Packet packet);

/// Decodes one world's snapshots, each of which may build on the poses before it.
class SnapshotReader {
public:
    explicit SnapshotReader(const Settings& settings = {}, std::uint32_t world_generation = 0)
        : settings_(settings), world_generation_(world_generation) {}

    /// Nothing for one of another world.
    [[nodiscard]] std::optional<Snapshot> read(Packet packet);
    void note_poses_in(const ServerBatch& batch);

private:
    Settings settings_;
    std::uint32_t world_generation_;
    PoseCodeReader codes_;
};

inline constexpr std::size_t max_server_batch_bytes = std::size_t{512} << 20U;

/// Decodes the server's reliable packets, and joins the parts of a large batch.
class ServerBatchReader {
public:
    /// Nothing until a batch is whole.
    [[nodiscard]] std::optional<ServerBatch> read(Packet packet);

private:
    Bytes parts_;
};

}  // namespace ilk
