#pragma once

#include "protocol/command.hpp"
#include "protocol/geometry.hpp"
#include "shared/entity/query/patch.hpp"
#include "shared/entity/query/verdict.hpp"
#include "shared/entity/state/notice.hpp"
#include "shared/space/debug_shape.hpp"
#include "shared/space/sound_pose.hpp"
#include "shared/use/move.hpp"

// The messages as plain data. schema/ gives their bytes, and codec/ goes between the two.

namespace ilk {

/// Rises only if the two ends can no longer talk at all.
inline constexpr std::uint32_t wire_version = 1;
/// Rises with each release that adds to the messages. Each end says its own, and is sent only what it knows.
inline constexpr std::uint32_t wire_revision = 2;

/// No room's clock goes further. It leaves room to add any wait or lead without overflow.
inline constexpr Tick last_tick = never - never / 8;

inline constexpr std::size_t max_name_bytes = 255;
inline constexpr std::size_t max_value_bytes = 1024;  ///< Of text in an argument or a command.
inline constexpr std::size_t max_messages_per_client_batch = 6;

/// Proves that a new link belongs to an old session. Zero is none.
struct SessionKey {
    std::uint64_t high = 0;
    std::uint64_t low = 0;

    auto operator<=>(const SessionKey&) const = default;
};

struct PoseReport {
    Pose pose;
    std::uint32_t sequence = 0;
    std::uint32_t epoch =
        0;  ///< A teleport or a correction raises it, which voids the poses still in flight.

    bool operator==(const PoseReport&) const = default;
};

/// A place on a player's path. It is reached in a straight line from the one before.
struct PathPoint {
    Pose pose;
    std::uint32_t sequence = 0;
    std::uint32_t clock_ms = 0;  ///< By the player's own clock, which may wrap.
    Tick tick = 0;               ///< That its screen showed.

    bool operator==(const PathPoint&) const = default;
};

inline constexpr std::size_t max_points_per_update = 16;
inline constexpr std::size_t max_points_per_batch = 256;

/// A stretch of the path that a player walked. Every corner goes in a batch, in order with the requests. A
/// pose update repeats the last few, so that the server seldom has to wait for that.
struct PathPart {
    ShortList<PathPoint, 2> points;
    std::uint32_t epoch = 0;
    /// Only in a pose update: the sequence of the corner before its points, or 0. It means nothing without
    /// it.
    std::optional<std::uint32_t> follows;

    bool operator==(const PathPart&) const = default;
};

inline constexpr std::size_t max_bodies_per_update = 8;
/// By so much the length of a body's quaternion may differ from 1.
inline constexpr float rotation_tolerance = 0.01F;

/// Where its owner's machine has a body, in world space.
struct BodyPose {
    EntityId body = EntityId::None;
    std::int32_t epoch = 0;
    Transform place;

    bool operator==(const BodyPose&) const = default;
};

/// A use has reached a phase. It goes from user to server, where a new request number makes it a request,
/// and from the server to the user and to observers.
struct UsePhase {
    EntityId user = EntityId::None;
    RequestNumber request = 0;
    EntityId entity = EntityId::None;
    std::uint8_t side = 0;
    std::uint8_t action = 0;
    Phase phase = Phase::Moving;
    bool interrupted = false;
    /// From the server, when the phase began. From the user, the tick that its screen showed.
    double tick = 0;

    // Only from the user:
    bool released = false;
    std::optional<PoseReport> pose;
    Value argument;
    std::optional<Move> move;  ///< It asks for this, and for no use.

    bool operator==(const UsePhase&) const = default;
};

/// Where the server says that a player stands.
struct Correction {
    EntityId player = EntityId::None;
    Pose pose;
    std::uint32_t epoch = 0;
    Refusal why;  ///< Empty for a teleport.

    bool operator==(const Correction&) const = default;
};

struct Hello {
    std::uint32_t version = wire_version;
    std::string room;
    std::string name;
    bool trusted = false;
    bool spectator = false;  ///< Has no body.
    SessionKey resume;
    bool again = false;  ///< It said hello before, on a link that was lost before any welcome.
    std::uint32_t revision = wire_revision;
    std::string world;                     ///< For a room that has none yet.
    std::vector<GeometryHash> geometries;  ///< It has these, and keeps them for as long as this link lasts.
};

struct ClientBatch {
    std::optional<Hello> hello;
    std::vector<Command> commands;
    ShortList<UsePhase, 3> phases;
    std::optional<Pose> debug_aim;  ///< Of a press.
    bool found_nothing = false;     ///< That press did.

    bool goodbye = false;
    std::uint32_t world_generation = 0;  ///< Of the world whose ids it names.
    PathPart path;                       ///< Up to where its first phase was reached.
    /// If not 0, it has predicted a touch, and asks to be told once its path is walked up to this sequence.
    std::uint32_t awaited_pose = 0;
};

/// What a client sends on the pose channel, twenty times a second.
struct PoseUpdate {
    std::optional<PoseReport> pose;
    RequestNumber answered = 0;  ///< It has the verdicts of this request and all before.
    std::uint32_t world_generation = 0;
    PathPart path;  ///< It ends at `pose`. Empty from a client of revision 1.
    std::vector<BodyPose> bodies;
};

struct ClassOutline {
    std::string name;
    std::vector<std::string> states;
};

struct PlayerPose {
    EntityId player = EntityId::None;
    Pose pose;
};

/// Starts a client's view afresh. The batch that holds it describes all that is in view.
struct Welcome {
    EntityId player = EntityId::None;
    SessionKey session;
    std::uint32_t rules_revision = 0;
    std::uint32_t world_generation = 0;  ///< Changes whenever ids come to mean other entities.
    std::uint32_t epoch = 0;
    Settings settings;
    std::vector<Solid> solids;
    std::vector<ClassOutline> classes;
    std::uint32_t revision = wire_revision;  ///< The server's.
    std::string world;                       ///< The name of the one that the room runs.
    std::int64_t ticks_before = 0;           ///< How much older the room is than its clock says.
    std::uint32_t path_sequence = 0;         ///< Of the last point that the server has.
    GeometryHash geometry_hash = 0;          ///< If there is one, it takes the place of `solids`.
    /// Not sent if the hello named it, or it was the last on this link.
    std::shared_ptr<const PackedGeometry> geometry;
};

/// Why a session is over, or never began.
struct Farewell {
    enum class Kind : std::uint8_t {
        Left,
        Unreachable,
        Version,
        Refused,
        Full,
        Kicked,
        Shutdown,
        Malformed,
        Expired,
        TooSlow,
    };

    Kind kind = Kind::Left;
    std::string text;
};

/// All that one tick has to tell one client reliably. The client applies it as a whole.
struct ServerBatch {
    Tick tick = 0;
    std::optional<Welcome> welcome;
    std::optional<Farewell> farewell;
    std::optional<Switches> switches;
    std::vector<EntityPatch> patches;
    std::vector<UsePhase> phases;
    std::vector<Verdict> verdicts;
    std::vector<Notice> notices;
    /// The queued inputs that this client's uses and touches caused, in place of those sent before.
    std::optional<std::vector<QueuedInput>> pending_inputs;
    std::optional<Correction> correction;
    std::vector<DebugShape> shapes;
    std::vector<CommandResult> results;
    std::vector<PlayerPose> poses;  ///< Of the players that this batch describes.
    std::vector<EntityId>
        out_of_view;  ///< Once all else is applied, the client forgets these and their uses.
    /// If not 0, the client has now been told of every touch up to its pose of this sequence number.
    std::uint32_t checked_pose = 0;
};

/// What the server sends on the pose channel. Its tick also keeps the client's clock.
struct Snapshot {
    Tick tick = 0;
    std::vector<PlayerPose> poses;  ///< A room shares one snapshot, so the receiver's own may be among them.
    std::uint32_t world_generation = 0;  ///< A snapshot may overtake a reload's welcome, or lag behind it.
};

}  // namespace ilk
