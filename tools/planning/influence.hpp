#pragma once

#include <unordered_map>

#include "tools/planning/goal.hpp"

namespace ilk {

using EntityLinks = std::unordered_map<EntityId, std::vector<EntityId>>;

/// Of what can matter, though no way is seen from it to the goal. Nothing counts as farther.
inline constexpr int background_distance = 7;

/// What an entity of the world, and each copy of it, has to do with the goal.
struct Bearing {
    std::optional<int> distance;  ///< In links of wiring or conditions. Nothing if it cannot matter.
    bool is_watched = false;      ///< The goal, a condition or a script may read its state.
    bool takes_argument = false;
    bool is_only_opened = true;      ///< No wiring sends it anything but `Open` and `Unlock`.
    std::vector<EntityId> controls;  ///< For what is solid: itself, and then all that is wired to it.
};

/// What is asked of the items, tags and variables of one name.
struct Demand {
    int distance = 0;
    float plenty = 0;            ///< More than this is no better.
    bool more_is_better = true;  ///< Nothing wants to see less of it.
    std::set<EntityId> asked_by;
};

/// Who can bear on the goal, by the wiring as it is written. It errs towards saying that something can. The
/// search leaves the rest alone, and tries first what is nearest.
class Influence {
public:
    /// With an empty goal, everything matters. `doors_before` change only what is near the goal.
    Influence(const Scene& world, std::span<const GoalPart> goal, const EntityLinks& doors_before = {});

    [[nodiscard]] const Bearing& bearing_of(const Entity& entity) const;
    [[nodiscard]] bool matters(const Entity& entity) const { return bearing_of(entity).distance.has_value(); }
    /// Null if nothing that matters reads that name.
    [[nodiscard]] const Demand* demand_for(std::string_view name) const;
    [[nodiscard]] bool has_arguments() const { return has_arguments_; }

private:
    class Tracing;

    std::unordered_map<EntityId, Bearing> bearings_;
    std::map<std::string, Demand, NameOrder> demands_;
    bool reads_everything_ = false;
    bool has_arguments_ = false;
};

}  // namespace ilk
