#pragma once

#include <deque>

#include "server/admin/history/journals.hpp"
#include "server/admin/routes/tick_thread.hpp"

namespace ilk {

inline constexpr std::chrono::seconds patience_for_a_save{10};

[[nodiscard]] HttpError no_such_room(const std::string& room);

/// A running server's rooms, as HTTP threads look at them.
class LiveRooms {
public:
    LiveRooms(TickThread& tick_thread, const Journals& journals)
        : tick_thread_(tick_thread), journals_(journals) {}

    /// As it is now. Throws HttpError if there is no such room.
    [[nodiscard]] std::shared_ptr<const RoomView> now(const std::string& room);
    /// The same, but kept for held(), so that all that a paused page asks about is of one moment.
    std::shared_ptr<const RoomView> hold(const std::string& room);
    /// Throws HttpError once later ones have pushed it out.
    [[nodiscard]] std::shared_ptr<const RoomView> held(const std::string& serial, Tick tick);

private:
    TickThread& tick_thread_;
    const Journals& journals_;
    std::mutex holding_;
    std::deque<std::shared_ptr<const RoomView>> held_;
};

}  // namespace ilk
