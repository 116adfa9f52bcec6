#pragma once

#include <fstream>
#include <mutex>

#include "server/admin/history/room_view.hpp"
#include "server/store/replayer.hpp"

namespace ilk {

/// What one pass over a recording found.
struct RecordingOutline {
    std::string room;
    Tick first_tick = 0;
    Tick last_tick = 0;
    std::vector<SharedUse> refusals;    ///< Oldest first.
    std::vector<std::string> warnings;  ///< Why it may not show all that happened.
    std::string serial;                 ///< Of the file's bytes, so that a link holds for any copy.
};

/// Shows a recording at any tick. Its memory grows only with the recording's refusals: it keeps a few copies
/// of the room, evenly spread, and replays from the nearest.
class Playback {
public:
    /// Plays the file through once. Throws FileError if it is not a recording.
    explicit Playback(const std::string& file);

    [[nodiscard]] const RecordingOutline& outline() const { return outline_; }
    [[nodiscard]] const World& world() const { return *world_; }
    /// At the nearest tick that there is. For any thread.
    [[nodiscard]] std::shared_ptr<const RoomView> view(Tick tick);

private:
    struct Position {
        Replayer replayer;
        Journal journal;
        std::streampos offset;

        [[nodiscard]] Tick tick() const { return replayer.room().scene().now; }
    };

    [[nodiscard]] bool step();
    void play_through();
    void add_to_outline();
    void leave_bookmark();

    std::ifstream file_;
    std::shared_ptr<const World> world_;
    RecordingOutline outline_;
    std::vector<std::unique_ptr<const Position>> bookmarks_;
    Tick ticks_between_bookmarks_ = 64;
    bool has_differed_ = false;
    std::mutex seeking_;
    std::optional<Position> now_;
};

}  // namespace ilk
