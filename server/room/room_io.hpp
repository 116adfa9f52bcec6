#pragma once

#include <variant>

#include "protocol/messages.hpp"
#include "shared/entity/query/patch.hpp"

// All that goes into a room and comes out of it. A recording is these and nothing else.

namespace ilk {

/// What a player keeps from one stay in a room to the next.
struct Belongings {
    Table items;
    Table tags;
    Table variables;
    /// Only on the way to another level: the player's own ties to what it carries, and then each such thing.
    /// Their ids are the old room's, and their ticks count from the moment that it ended.
    std::vector<EntityPatch> carried;

    [[nodiscard]] static Belongings of(const Entity& body) { return {body.items, body.tags, body.variables}; }
    bool operator==(const Belongings&) const = default;
};

struct Join {
    std::uint32_t ticket = 0;  ///< The driver's own number, which `Joined` repeats.
    std::string name;
    bool on_server = false;
    bool spectator = false;
    bool guest = false;  ///< It gave no name, so nothing is kept for it.
    /// Otherwise the world's next spawn point, or failing that the player's first pose.
    std::optional<Vec3> at;
    std::optional<Belongings> belongings;  ///< In place of what the world gives a new player.
    Table items;                           ///< These two are set on top of either.
    Table tags;
    RequestNumber last_request = 0;  ///< Of a session that is older than this room.

    bool operator==(const Join&) const = default;
};

struct Leave {
    EntityId player = EntityId::None;
    bool may_return = false;  ///< Only the link is gone: the character stays, with its items.

    bool operator==(const Leave&) const = default;
};

/// A sign of life, with a pose unless the player has no body.
struct PoseInput {
    EntityId player = EntityId::None;
    std::optional<PoseReport> pose;
    PathPart path;  ///< In place of `pose`, from any client since revision 2.
    std::vector<BodyPose> bodies;

    bool operator==(const PoseInput&) const = default;
};

struct PhaseInput {
    UsePhase phase;  ///< Its `user` is the sender, whatever the packet said.
    std::int32_t round_trip_ms = 0;

    bool operator==(const PhaseInput&) const = default;
};

/// A press that found nothing or, while `sv_debug_player_use` is on, any press.
struct DebugAim {
    EntityId player = EntityId::None;
    Pose pose;
    bool found_nothing = false;

    bool operator==(const DebugAim&) const = default;
};

struct CommandInput {
    EntityId sender = EntityId::None;
    Command command;

    bool operator==(const CommandInput&) const = default;
};

/// Ends every use, and every later request, as interrupted by the server; until one with no `why`.
struct Suspend {
    std::string why;  ///< The verdicts' `fail` key.

    bool operator==(const Suspend&) const = default;
};

/// A longer stall counts as this.
inline constexpr Tick longest_stall = 100'000;

/// The server stood still for so long before this step. Players' machines went on.
struct Stall {
    Tick ticks = 0;

    bool operator==(const Stall&) const = default;
};

/// The driver could not do what an entity asked of it. The room tells of that as of any problem in its
/// wiring.
struct Complaint {
    EntityId entity = EntityId::None;
    std::string text;

    bool operator==(const Complaint&) const = default;
};

using RoomInput =
    std::variant<Join, Leave, PoseInput, PhaseInput, DebugAim, CommandInput, Suspend, Stall, Complaint>;

struct Joined {
    std::uint32_t ticket = 0;
    EntityId player = EntityId::None;

    bool operator==(const Joined&) const = default;
};

struct Left {
    EntityId player = EntityId::None;
    std::string reason;  ///< Given with a kick.

    bool operator==(const Left&) const = default;
};

struct AimShown {
    EntityId player = EntityId::None;
    std::vector<DebugShape> shapes;

    bool operator==(const AimShown&) const = default;
};

/// A UsePhase here is the server's own execution starting, entering Acting or finishing.
using RoomEvent = std::variant<Joined, Left, UsePhase, Verdict, Notice, Correction, AimShown, CommandResult>;

}  // namespace ilk
