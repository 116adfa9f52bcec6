#pragma once

#include <variant>

#include "protocol/messages.hpp"

// All that goes into a room and comes out of it. A recording is these and nothing else.

namespace ilk {

struct Join {
    std::uint32_t ticket = 0;  ///< The driver's own number, which `Joined` repeats.
    std::string name;
    bool on_server = false;
    bool spectator = false;
    std::optional<Vec3>
        at;  ///< Otherwise the world's next spawn point, or failing that the player's first pose.
    Table items;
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
struct Pulse {
    EntityId player = EntityId::None;
    std::optional<PoseReport> pose;

    bool operator==(const Pulse&) const = default;
};

struct PhaseInput {
    UsePhase phase;  ///< Its `user` is the sender, whatever the packet said.
    std::int32_t round_trip_ms = 0;

    bool operator==(const PhaseInput&) const = default;
};

struct DebugAim {
    EntityId player = EntityId::None;
    Pose pose;

    bool operator==(const DebugAim&) const = default;
};

struct CommandInput {
    EntityId sender = EntityId::None;
    Command command;

    bool operator==(const CommandInput&) const = default;
};

/// Ends every use, before a shutdown or a reload.
struct EndAllUses {
    bool operator==(const EndAllUses&) const = default;
};

using RoomInput = std::variant<Join, Leave, Pulse, PhaseInput, DebugAim, CommandInput, EndAllUses>;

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
