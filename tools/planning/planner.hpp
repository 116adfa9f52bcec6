#pragma once

#include "tools/navigation/terrain.hpp"
#include "tools/planning/playthrough.hpp"

namespace ilk {

/// What has been seen of one entity, or of all copies of one template, in any state that was searched.
struct Findings {
    struct OfAction {
        bool was_accepted = false;
        bool was_declined = false;  ///< It was used so, and did not accept that.
        Refusal refusal;            ///< The one that came after the most conditions had held.
    };

    bool was_reached = false;
    bool has_given_way = false;                       ///< It has moved, or gone.
    std::map<std::pair<int, int>, OfAction> actions;  ///< By side and action.
    std::set<std::string, NameOrder> outputs;         ///< That it has fired.

    void note_refusal(SideChoice choice, Refusal why, EntityId entity);
};

/// What all parts of one search share.
struct Planner {
    const Scene& world;
    const Influence& influence;
    Terrain& terrain;

    bool scripts_read_the_clock = false;
    std::set<std::uint64_t> ambient;  ///< The countdowns that run with no player's help.

    std::map<EntityId, Findings> findings;
    /// Why trying everything that it knows of may not have been trying everything.
    std::set<std::string> doubts;

    void doubt(const std::string& text);
};

}  // namespace ilk
