#pragma once

#include "server/admin/history/room_view.hpp"
#include "server/admin/http/json.hpp"

// What the inspector's panel shows.

namespace ilk {

/// An entity as a link to the page names it.
struct EntityMark {
    EntityId id = EntityId::None;
    std::string name;
    std::string serial;  ///< Of the room in which it had that id. In any other, only its name counts.
};

/// All about the entity, with its wiring as it is now and its history. Null if the room never had it.
[[nodiscard]] Json selection_json(const RoomView& room, const EntityMark& mark);

/// The links from this one back to the start of its chain.
[[nodiscard]] Json lineage_json(const Lineage& lineage);

}  // namespace ilk
