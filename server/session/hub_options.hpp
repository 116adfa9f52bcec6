#pragma once

#include <functional>

#include "protocol/transport/transport.hpp"
#include "server/session/hub_listener.hpp"

namespace ilk {

class RoomStorage;

/// The room of a client that names none.
inline constexpr std::string_view default_room = "main";

struct HubLimits {
    std::size_t rooms = 4096;
    std::size_t players_per_room = 1024;
    std::size_t sessions = 16384;
    /// Links that have not said hello. One more pushes the oldest out.
    std::size_t pending_handshakes = 1024;
    float handshake_seconds = 10;
    float resume_seconds = 60;
    float reserve_seconds = 300;  ///< How long a room that was opened in advance waits for its first player.
    /// From a link that is not trusted. Two seconds' worth may come at once.
    std::int32_t messages_per_second = 600;
    /// What a client may leave unread, beyond its welcome.
    std::size_t queued_bytes = std::size_t{4} << 20U;
    std::size_t unacknowledged_verdicts = 4096;
};

/// From the system's entropy.
[[nodiscard]] std::uint64_t unguessable_number();

/// Gives the world of that name, or null. It may throw FileError.
using FindWorld = std::function<std::shared_ptr<const World>(const std::string& name)>;

struct HubOptions {
    /// Of every room. Without one, each room draws its own from `random`.
    std::optional<std::uint64_t> seed;
    /// The source of session keys.
    std::function<std::uint64_t()> random = unguessable_number;
    /// May change a client's start (`at`, `items`, `tags`) before its room sees it.
    std::function<void(std::string_view room, Join& join)> amend_join;
    HubLimits limits;

    /// Saves rooms, if given. It must last until the last tick.
    RoomStorage* storage = nullptr;
    /// Runs a job on another thread. If given, a large world is described to a joining client there.
    std::function<void(std::function<void()>)> run_elsewhere;
    /// The worlds that a room may run, beside the hub's own.
    FindWorld find_world;
    bool keeps_chains = false;  ///< For the inspector.
};

/// What a hub holds now, and how often each limit has been met since it began.
struct HubCounts {
    std::size_t rooms = 0;
    std::size_t sessions = 0;
    std::size_t links = 0;

    std::uint64_t resumed = 0;
    std::uint64_t expired = 0;
    std::uint64_t malformed = 0;
    std::uint64_t refused_full = 0;
    std::uint64_t refused_spawns = 0;
    std::uint64_t dropped_handshakes = 0;
    std::uint64_t dropped_floods = 0;
    std::uint64_t dropped_slow_readers = 0;
};

struct SessionInfo {
    EntityId player = EntityId::None;
    std::string name;
    bool trusted = false;
    std::optional<LinkStats> link;  ///< Nothing while it waits to be resumed.
};

using HubListeners = std::vector<HubListener*>;
using OnResult = std::function<void(const CommandResult&)>;

}  // namespace ilk
