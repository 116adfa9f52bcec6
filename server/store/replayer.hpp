#pragma once

#include "server/store/recording.hpp"

namespace ilk {

/// Where a step that was run again first differs from its recording. One of the two may have no event there.
struct Difference {
    std::size_t event_index = 0;
    std::optional<RoomEvent> recorded;
    std::optional<RoomEvent> replayed;
    /// The last fault of the recording's own release that the room has met, and no longer has.
    std::string_view corrected_fault;
};

/// Runs a recording's inputs through a new room. Throws Malformed for a bad file, and FileError for a bad
/// world.
class Replayer {
public:
    /// `file` must outlive the replayer.
    explicit Replayer(std::istream& file);

    void keep_chains() { room_.keep_chains(); }

    /// Runs the next tick. False if there is none.
    [[nodiscard]] bool step();

    [[nodiscard]] const RecordingStart& start() const { return reader_.start(); }
    [[nodiscard]] const World& world() const { return world_; }
    /// Once step() has given false.
    [[nodiscard]] bool cut_short() const { return reader_.cut_short(); }

    // These are of the last step.
    [[nodiscard]] const Room& room() const { return room_; }
    [[nodiscard]] const RecordedStep& recorded() const { return recorded_; }
    [[nodiscard]] std::optional<Difference> difference() const;

private:
    RecordingReader reader_;
    World world_;
    Room room_;
    RecordedStep recorded_;
};

}  // namespace ilk
