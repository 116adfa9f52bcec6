#pragma once

#include <deque>
#include <map>

#include "shared/entity/state/scene.hpp"

namespace ilk {

/// What was last done to each entity, with all that led to it.
class Histories {
public:
    /// Call it after every step.
    void note(const Scene& scene);

    /// Its latest change of state and, as far as there is room, its latest use, input of each name and change
    /// of each entry. Oldest first.
    [[nodiscard]] std::span<const Lineage> of(EntityId entity) const;
    /// Null if it has not been sent one.
    [[nodiscard]] Lineage latest_input(EntityId entity, std::string_view input) const;

private:
    void keep(const Lineage& link);

    std::map<EntityId, std::vector<Lineage>> by_entity_;
    std::deque<EntityId> gone_;  ///< The latest that the room has forgotten, which links may still name.
};

}  // namespace ilk
