#pragma once

#include "protocol/codec.hpp"
#include "server/session/host/interest.hpp"

namespace ilk {

/// Tells clients where players stand: each change once, and again now and then, since any snapshot may be
/// lost.
class PoseRelay {
public:
    /// Takes up the room's last step.
    void gather(const Room& room, std::uint32_t world_generation);
    /// What to send a client with this interest set, or with none, that was welcomed so many ticks ago. The
    /// packets last until the next call.
    [[nodiscard]] std::span<const Bytes> packets_for(const InterestSet* interest_set, Tick since_welcome,
                                                     std::uint32_t revision);

private:
    [[nodiscard]] std::span<const Bytes> write_chosen(PacketWriter& writer, std::uint32_t revision);

    struct SharedPackets {
        PacketWriter writer;
        std::optional<std::span<const Bytes>> packets;
    };

    const Settings* settings_ = nullptr;
    Snapshot whole_;
    std::vector<PoseCode> codes_;    ///< One for each of those poses.
    std::vector<EntityId> players_;  ///< Likewise.
    std::vector<const PoseCode*> chosen_;
    Snapshot part_;
    std::array<SharedPackets, wire_revision> shared_;  ///< By revision, from 1.
    PacketWriter part_writer_;
};

}  // namespace ilk
