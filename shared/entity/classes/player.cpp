#include "shared/entity/entity_class.hpp"

namespace ilk {

/// A character, on a client or on the server. As an entity it can be an activator, a target and a parent,
/// and its items, tags and variables replicate like any others. Worlds cannot declare one.
const EntityClass& player_class() {
    static const EntityClass type{.name = "player", .has_shape = false, .passes_inputs = true};
    return type;
}

}  // namespace ilk
