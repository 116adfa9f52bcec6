#pragma once

#include <string>

#include "protocol/messages.hpp"

// The bench's world, and what each player does in it. Switches stand in a square, three metres apart. Each
// player has a stretch of them to itself, walks up and down it, and uses one every second as it passes.

namespace ilk {

inline constexpr int load_frame_rate = 60;

struct Workload {
    int room_size = 16;
    int entities = 64;  ///< In each room. At least one for each player.
    float view_range = 0;
    bool relay_poses = true;
};

[[nodiscard]] std::string world_text(const Workload& workload);

/// What a player does on one frame.
struct Stride {
    Pose pose;
    EntityId passing = EntityId::None;
    Phase reaches = Phase::None;  ///< With that entity, on this very frame.
};

[[nodiscard]] Stride stride_of(const Workload& workload, int seat, std::int64_t frame);

}  // namespace ilk
