#pragma once

#include "protocol/messages.hpp"
#include "shared/use/effects.hpp"

namespace ilk {

/// An entity that differs from the world's, or that the world does not have.
struct SavedEntity {
    EntityId base = EntityId::None;  ///< The world's entity that `patch` changes: itself, or its template.
    EntityPatch patch;               ///< With no base, it changes the defaults of the class that it names.
};

/// A use that was running. It does not go on, but its entity may be owed an `off`.
struct SavedUse {
    EntityId user = EntityId::None;
    EntityId entity = EntityId::None;
    std::uint8_t side = 0;
    std::uint8_t action = 0;
    UseEffects effects;

    bool operator==(const SavedUse&) const = default;
};

/// Where a room had got to in an earlier run, in the ids of the world that it now opens on.
/// Its players are among the entities. They leave on the first step, which frees all that they held.
struct Save {
    Tick now = 0;
    std::uint64_t random = 0;
    std::int32_t last_connection = 0;
    bool allow_player_use = true;
    std::vector<SavedEntity> entities;
    std::vector<QueuedInput> inputs;
    std::vector<PlayerPose> poses;
    std::vector<SavedUse> uses;
};

}  // namespace ilk
