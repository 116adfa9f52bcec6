#include "server/admin/history/journals.hpp"

namespace ilk {

void Journals::room_opened(const OpenRoom& room) {
    kept_[&room].serial = process_ + '-' + std::to_string(++last_serial_);
}

void Journals::room_stepped(const OpenRoom& room, std::span<const RoomInput> inputs,
                            std::span<const RoomEvent> events) {
    kept_.at(&room).journal.note(room.room.state(), inputs, events);
}

void Journals::room_closed(const OpenRoom& room) {
    kept_.erase(&room);
}

std::shared_ptr<const RoomView> Journals::view(const Hub& hub, const std::string& room) const {
    const OpenRoom* open = hub.find_room(room);
    if (!open && room != default_room) return nullptr;
    if (!open) {
        const std::string serial = process_ + "-world" + std::to_string(hub.world_generation());
        return std::make_shared<RoomView>(
            RoomView{hub.shared_world(), scene_over(*hub.world().scene), serial});
    }

    const RoomState& state = open->room.state();
    const Kept& kept = kept_.at(open);
    return std::make_shared<RoomView>(RoomView{open->world, state.scene, kept.serial, true, state.players,
                                               kept.journal, hub.sessions(room)});
}

}  // namespace ilk
