#pragma once

#include <set>

#include "server/room/room.hpp"

// What a client is told of a room. Together with patch_for(), this decides all that leaves the server.

namespace ilk {

struct Viewer {
    EntityId player = EntityId::None;
    bool trusted = false;
};

/// What one step has to tell, apart from a client's own verdicts and results.
class News {
public:
    /// `room` and `events` must stay as they are while this is in use.
    News(const Room& room, std::span<const RoomEvent> events, const Switches& switches_before);

    /// What every client is told.
    [[nodiscard]] const ServerBatch& common() const { return common_; }
    /// Whether this client is told anything else.
    [[nodiscard]] bool concerns(const Viewer& viewer) const;
    [[nodiscard]] ServerBatch for_viewer(const Viewer& viewer) const;

    /// A welcome describes the end of its tick, which leaves that tick's cues untold.
    [[nodiscard]] std::vector<Notice> cues_for_newcomer() const;

    /// The queued inputs that the player's uses caused.
    [[nodiscard]] const std::vector<QueuedInput>& inputs_caused_by(EntityId player) const;

private:
    void add_patches(ServerBatch& batch, EntityId viewer) const;
    void add_events(ServerBatch& batch, const Viewer& viewer) const;

    const Scene& scene_;
    std::span<const RoomEvent> events_;
    ServerBatch common_;
    std::set<EntityId> concerned_;
    mutable std::optional<std::map<EntityId, std::vector<QueuedInput>>> caused_;
};

[[nodiscard]] bool has_nothing_to_tell(const ServerBatch& batch);

/// Without the numbers that would tell of a secret.
[[nodiscard]] Verdict as_its_user_sees(Verdict verdict);

/// The room as it stands, with its running uses, but for the entities.
[[nodiscard]] ServerBatch welcome_batch(const Room& room, EntityId player);
/// A patch for every entity but the templates, whose copies are described as they are spawned.
[[nodiscard]] std::vector<EntityPatch> describe_entities(const Scene& scene, EntityId viewer);

/// The poses that have lately changed, and in turn the others, since any pulse may be lost.
[[nodiscard]] ServerPulse pulse_of(const Room& room);

}  // namespace ilk
