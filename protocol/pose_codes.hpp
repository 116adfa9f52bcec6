#pragma once

#include <array>

#include "protocol/messages.hpp"
#include "protocol/transport/transport.hpp"
#include "shared/base/flat_map.hpp"

// Relayed poses since wire revision 2. A code leaves out whatever all of a player's recent poses share, so it
// can be read with any one of them, and no loss makes the server and a client disagree. docs/protocol.md has
// the bytes.

namespace ilk {

/// A pose this old still serves to read a code.
inline constexpr float recent_pose_seconds = 0.2F;

/// A pose as others see it: its feet in 128ths of a metre, its view in 127ths, and its eyes in 128ths of the
/// usual height.
struct RoundedPose {
    std::array<std::int64_t, 3> feet{};
    std::array<std::uint8_t, 4> look{};
    EntityId ground = EntityId::None;
};

[[nodiscard]] RoundedPose rounded_pose(const Pose& pose, const Settings& settings);
[[nodiscard]] Pose pose_of(const RoundedPose& rounded, const Settings& settings);

struct PoseCode {
    EntityId player = EntityId::None;
    std::uint8_t size = 0;
    std::array<std::uint8_t, 43> bytes{};
};

/// With no `recent` poses, the code stands alone.
[[nodiscard]] PoseCode pose_code(EntityId player, const RoundedPose& pose,
                                 std::span<const RoundedPose> recent);

/// Writes from the front of `left`, which is in the order of its players, as many as fit. Gives the size.
std::size_t write_pose_codes(std::span<const PoseCode* const>& left, std::span<std::uint8_t> out);

/// Remembers each player's last pose, to read the next by.
class PoseCodeReader {
public:
    /// Skips those that it has no recent pose for. Throws Malformed.
    void read(Packet codes, Tick tick, const Settings& settings, std::vector<PlayerPose>& poses);
    /// For a pose that came in a batch.
    void note(const PlayerPose& standing, Tick tick, const Settings& settings);

private:
    struct LastPose {
        Tick tick = 0;
        RoundedPose pose;
    };

    void keep(EntityId player, const LastPose& pose);

    FlatMap<EntityId, LastPose> last_;
};

}  // namespace ilk
