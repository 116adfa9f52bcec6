#pragma once

#include <set>

#include "server/session/hub_listener.hpp"

namespace ilk {

/// Logs rooms and players coming and going, problems in the wiring, and at debug level every event.
class RoomLog final : public HubListener {
public:
    void room_opened(const OpenRoom& room) override;
    void room_stepped(const OpenRoom& room, std::span<const RoomInput> inputs,
                      std::span<const RoomEvent> events) override;
    void room_closed(const OpenRoom& room) override;
    void farewell_given(std::string_view room, std::string_view player, const Farewell& farewell) override;

private:
    /// Those that each room has logged, since a faulty loop has the same problem on every turn.
    std::map<const OpenRoom*, std::set<std::string>> problems_;
};

}  // namespace ilk
