#pragma once

#include <span>

#include "server/room/room_state.hpp"

namespace ilk {

/// Decides every use in one world. It owns no socket, clock or thread: equal worlds, seeds and inputs give
/// equal events. The server, the scenario runner and the replayer all drive this class. A copy taken between
/// steps has the same future as the original.
class Room {
public:
    /// The room shares `world`, and copies only the entities that it changes.
    Room(std::shared_ptr<const Scene> world, std::uint64_t seed, const Save* save = nullptr);
    /// Goes on from `state`, whose scene lies over `world`.
    Room(std::shared_ptr<const Scene> world, RoomState state)
        : world_(std::move(world)), state_(std::move(state)) {}

    /// Applies `inputs` in order, and runs one tick; the first is tick 0, unless it goes on from a save. A
    /// bad input gets a verdict, a correction or an error, never an exception. The events, and
    /// scene().entities.changes(), last until the next step.
    const std::vector<RoomEvent>& step(std::span<const RoomInput> inputs);

    [[nodiscard]] const std::vector<RoomEvent>& events() const { return events_; }
    [[nodiscard]] const RoomState& state() const { return state_; }
    [[nodiscard]] const Scene& scene() const { return state_.scene; }

    /// For replaying that release's recordings, whose corrections and drops must come again.
    void play_as_release_1() {
        state_.checks_moves_as_release_1 = true;
        state_.scene.carries_as_release_1 = true;
    }

    /// From now on the scene's `chain_log` says what led to what in each step.
    void keep_chains() { state_.scene.chain_log.emplace(); }

    /// Covers what the last step changed, down to the bits of each number.
    [[nodiscard]] std::uint64_t digest() const;

private:
    void forget_removed();

    std::shared_ptr<const Scene> world_;
    RoomState state_;
    std::vector<RoomEvent> events_;
    Notices notices_;  ///< Only so that no step allocates its own.
};

}  // namespace ilk
