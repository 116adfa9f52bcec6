#include "server/admin/routes/live_rooms.hpp"

#include <thread>

namespace ilk {
namespace {

constexpr std::size_t most_held = 8;

/// While a saved room is closed, the world as it is written would pass for its state, which is on disk.
bool must_be_opened(const Hub& hub, const std::string& room) {
    return room == default_room && hub.saves_rooms() && !hub.draining() && !hub.has_room(room);
}

}  // namespace

HttpError no_such_room(const std::string& room) {
    return {http_status::not_found, "no room is called " + in_quotes(room)};
}

std::shared_ptr<const RoomView> LiveRooms::now(const std::string& room) {
    if (room.empty()) return now(std::string{default_room});
    using Answer = std::optional<std::shared_ptr<const RoomView>>;
    const auto look = [this, room](const AdminHost& host) -> Answer {
        if (must_be_opened(host.hub, room)) host.hub.keep_room(room);
        if (host.hub.find_room(room) || !host.hub.has_room(room)) return journals_.view(host.hub, room);
        return std::nullopt;
    };

    const auto deadline = std::chrono::steady_clock::now() + patience_for_a_save;
    Answer view = tick_thread_.read<Answer>(look);
    while (!view) {
        if (std::chrono::steady_clock::now() > deadline)
            throw HttpError{http_status::unavailable, "the room's save has not been read"};
        std::this_thread::sleep_for(std::chrono::milliseconds{10});
        view = tick_thread_.read<Answer>(look);
    }
    if (!*view) throw no_such_room(room);
    return *view;
}

std::shared_ptr<const RoomView> LiveRooms::hold(const std::string& room) {
    std::shared_ptr<const RoomView> view = now(room);
    const std::lock_guard turn{holding_};
    if (held_.size() == most_held) held_.pop_front();
    return held_.emplace_back(std::move(view));
}

std::shared_ptr<const RoomView> LiveRooms::held(const std::string& serial, Tick tick) {
    const std::lock_guard turn{holding_};
    for (const std::shared_ptr<const RoomView>& view : held_) {
        if (view->serial == serial && view->scene.now == tick) return view;
    }
    throw HttpError{http_status::conflict, "the server no longer holds that moment"};
}

}  // namespace ilk
