#pragma once

#include "server/admin/history/room_view.hpp"

namespace ilk {

/// Keeps a journal for each of a hub's rooms.
class Journals final : public HubListener {
public:
    void room_opened(const OpenRoom& room) override;
    void room_stepped(const OpenRoom& room, std::span<const RoomInput> inputs,
                      std::span<const RoomEvent> events) override;
    void room_closed(const OpenRoom& room) override;

    /// Null if there is no such room. While the default room is closed, it shows as the world is written.
    [[nodiscard]] std::shared_ptr<const RoomView> view(const Hub& hub, const std::string& room) const;

private:
    struct Kept {
        std::string serial;
        Journal journal;
    };
    std::map<const OpenRoom*, Kept> kept_;
    std::string process_ = std::to_string(static_cast<std::uint32_t>(unguessable_number()));
    std::int64_t last_serial_ = 0;
};

}  // namespace ilk
