#pragma once

#include "server/session/hub_listener.hpp"

namespace ilk {

/// Numbers the changes given to a storage, from 1. They reach the disk in this order.
using SaveMark = std::uint64_t;

struct SaveProgress {
    SaveMark saved = 0;  ///< This change and all before it are on disk.
    /// Empty unless the disk is full or failing. Rooms refuse uses meanwhile.
    std::string trouble;
    bool has_failed = false;  ///< The trouble has lasted so long that no verdict should wait for its end.
};

[[nodiscard]] inline std::string unsaved_command_error(const std::string& trouble) {
    return "the command was carried out, but is not saved yet: " + trouble;
}

/// The world that a room is to run.
struct WorldChoice {
    std::shared_ptr<const World> world;  ///< If it is null, `error` says why.
    std::string saved_name;  ///< Empty on a server with one world, whose saves follow that under any name.
    bool is_default = false;
    std::string error;
};

/// What a storage has of a room.
struct Recalled {
    std::shared_ptr<const Save> save;  ///< Null for a room that it has never kept.
    std::string error;                 ///< If not empty, the room must not open.
    /// If given, the room was saved on this world, and must be recalled on that. An empty name is the
    /// default's.
    std::optional<std::string> other_world;
};

/// Keeps a hub's rooms from one run to the next. No call waits for the disk.
class RoomStorage {
public:
    RoomStorage() = default;
    RoomStorage(const RoomStorage&) = delete;
    RoomStorage& operator=(const RoomStorage&) = delete;
    virtual ~RoomStorage() = default;

    /// Nothing while the room is being read: ask again on each tick, until it gives something.
    virtual std::optional<Recalled> recall(const std::string& room, const WorldChoice& choice) = 0;
    /// Gives a player what it had when it was last in the room.
    virtual void recall_player(const OpenRoom& room, Join& join) = 0;

    /// Takes what the room's last step changed, and gives the mark of its latest change.
    virtual SaveMark keep(const OpenRoom& room, std::span<const RoomEvent> events) = 0;
    virtual void close(const OpenRoom& room) = 0;
    /// In place of close(), for a room that goes to another level. Only its players' belongings are kept.
    virtual void move_on(const OpenRoom& room, const WorldChoice& next) = 0;

    /// Ends a tick: what it changed may now be written, as one group.
    virtual SaveProgress end_tick() = 0;
};

}  // namespace ilk
