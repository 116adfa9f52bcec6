#include "server/store/replayer.hpp"

#include <algorithm>

namespace ilk {

Replayer::Replayer(std::istream& file)
    : reader_(file),
      world_(load_world_source(start().world)),
      room_(world_.scene, start().seed, start().save.get()) {}

bool Replayer::step() {
    std::optional<RecordedStep> next = reader_.next();
    if (!next) return false;
    recorded_ = std::move(*next);
    room_.step(recorded_.inputs);
    return true;
}

std::optional<Difference> Replayer::difference() const {
    const std::vector<RoomEvent>& expected = recorded_.events;
    const std::vector<RoomEvent>& actual = room_.events();
    const auto [recorded, replayed] = std::ranges::mismatch(expected, actual);
    Difference found{.event_index = static_cast<std::size_t>(recorded - expected.begin())};
    if (recorded != expected.end()) found.recorded = *recorded;
    if (replayed != actual.end()) found.replayed = *replayed;

    const bool same_state =
        recorded_.digest ? *recorded_.digest == room_.digest() : room_.scene().entities.changes().empty();
    if (same_state && !found.recorded && !found.replayed) return std::nullopt;
    return found;
}

}  // namespace ilk
