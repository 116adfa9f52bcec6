#pragma once

#include "server/room/room.hpp"
#include "server/world/world.hpp"

namespace ilk {

/// A room that a hub runs, with all that it was started from. A reload closes it and opens another.
struct OpenRoom {
    std::string name;  ///< A client chose it, so it is only ever text.
    std::shared_ptr<const World> world;
    std::uint64_t seed = 0;
    std::shared_ptr<const Save> save;  ///< What it went on from, if anything.
    Room room;
};

/// Watches a hub: for recordings, traces, logs, metrics and the inspector.
/// It is called from inside Hub::tick() and Hub::keep_room(), and may call only the hub's const members.
class HubListener {
public:
    HubListener() = default;
    HubListener(const HubListener&) = delete;
    HubListener& operator=(const HubListener&) = delete;
    virtual ~HubListener() = default;

    /// The room has not been stepped yet, and stays at this address until it is closed.
    virtual void room_opened(const OpenRoom& /*room*/) {}
    virtual void room_stepped(const OpenRoom& /*room*/, std::span<const RoomInput> /*inputs*/,
                              std::span<const RoomEvent> /*events*/) {}
    virtual void room_closed(const OpenRoom& /*room*/) {}

    /// A client is told that its session is over, or never began. The names are empty if it gave none.
    virtual void farewell_given(std::string_view /*room*/, std::string_view /*player*/,
                                const Farewell& /*farewell*/) {}
};

}  // namespace ilk
