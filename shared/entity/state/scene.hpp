#pragma once

#include "shared/base/random.hpp"
#include "shared/entity/state/entity_store.hpp"
#include "shared/entity/state/event_queue.hpp"
#include "shared/entity/state/script_call.hpp"
#include "shared/space/level.hpp"

namespace ilk {

/// Settings that a trusted command may change while the room runs.
struct Switches {
    bool allow_player_use = true;
    bool debug_player_use = false;

    bool operator==(const Switches&) const = default;
};

/// A world at one tick, as the server holds it or as a client does.
struct Scene {
    std::shared_ptr<const Level> level;
    std::shared_ptr<const Scripts> scripts;  ///< Null on a client, and in a world that has none.
    EntityStore entities;
    EventQueue event_queue;
    Tick now = 0;
    /// By so much the clock has been turned back, in a room that grew too old for it.
    std::int64_t ticks_before = 0;
    Random random;
    std::int32_t last_connection = 0;
    Switches switches;
    std::uint32_t refused_spawns = 0;  ///< For the operator; no rule reads it.
    /// A rule sets this where it does otherwise than release 1 did, to what was wrong: "the dead touched
    /// things". No rule reads it. It lets a replay of an older recording say why it goes another way.
    mutable std::string_view corrected_fault;
    /// For that release's recordings and servers: nothing falls, and a carried thing that is removed or
    /// teleported is not dropped first.
    bool carries_as_release_1 = false;
    std::optional<ChainLog> chain_log;  ///< Only in a room that somebody may inspect.

    [[nodiscard]] const Settings& settings() const { return level->settings(); }
};

[[nodiscard]] Scene empty_scene(std::shared_ptr<const Level> level);

/// A scene that goes on from `below` without changing it. `below` must outlive it.
[[nodiscard]] Scene scene_over(const Scene& below);

/// Numbers a new connection, which under the output-id rule also gives it its use type.
void number_connection(Scene& scene, Connection& connection);

/// Where an entity is at `tick`, which may be a fraction, with its own and its parents' moves.
/// A player is at its feet, and does not turn.
[[nodiscard]] Transform world_transform(const Scene& scene, const Entity& entity, double tick);

[[nodiscard]] Vec3 world_feet(const Scene& scene, const Pose& pose, double tick);
[[nodiscard]] Vec3 world_eye(const Scene& scene, const Pose& pose, double tick);
[[nodiscard]] Box body_box(const Scene& scene, const Pose& pose, double tick);

/// `pose` with its feet in the seat, if the player has one.
[[nodiscard]] Pose in_seat(const Entity& player, Pose pose);

/// Those of a copy of a prefab, or of an entity with a mesh, in its own space.
[[nodiscard]] std::span<const Solid> solids_of(const Scene& scene, const Entity& entity);

/// Whether `entity` is `ancestor` or hangs from it.
[[nodiscard]] bool descends_from(const Scene& scene, EntityId entity, EntityId ancestor);

/// Whether that would make no cycle, and not nest too deep.
[[nodiscard]] bool can_hang_from(const Scene& scene, EntityId entity, EntityId parent);
/// The player that the entity is or hangs from, or `None`.
[[nodiscard]] EntityId carrier_of(const Scene& scene, const Entity& entity);

/// Whether the entity or one of its parents moves at any time from `first` to `last`.
[[nodiscard]] bool moves_between(const Scene& scene, const Entity& entity, Tick first, Tick last);

}  // namespace ilk
