#pragma once

#include <functional>

#include "tools/navigation/route.hpp"
#include "tools/planning/planner.hpp"

namespace ilk {

/// Between one deed and the next, for a client's verdict and for news of what it has done.
inline constexpr float pause_seconds = 0.1F;

/// Takes a player to where her deed is done, and deals with the doors on the way.
class Traveller {
public:
    /// Does a deed that may move a door, and says whether it could.
    using RunErrand = std::function<bool(const Deed&)>;

    Traveller(Planner& planner, Playthrough& play, const Deed& deed, RunErrand run_errand)
        : planner_{planner},
          play_{play},
          deed_{deed},
          player_{deed.player},
          run_errand_{std::move(run_errand)} {}

    [[nodiscard]] bool get_there();
    /// Goes only as far as the first shut door. False if that is no way at all.
    bool approach();
    /// Logs the last stretch as a deed of its own, if she has moved.
    void note_walk();

    /// When the last stretch began.
    [[nodiscard]] double set_out_at() const { return set_out_at_; }

private:
    [[nodiscard]] const Scene& scene() const { return play_.scene(); }
    [[nodiscard]] bool has_lost_the_target() const;
    [[nodiscard]] bool open_next_door();
    [[nodiscard]] bool open(EntityId id);
    [[nodiscard]] std::optional<Deed> nearest_way_to_move(const Entity& door);

    Planner& planner_;
    Playthrough& play_;
    const Deed& deed_;
    std::size_t player_;
    RunErrand run_errand_;

    double set_out_at_ = play_.seconds();
    Vec3 last_logged_feet_ = play_.feet_of(player_);
    std::vector<EntityId> doors_ahead_;
    std::optional<Itinerary> way_through_doors_;  ///< From where she stands, until she has set out.
    std::set<EntityId> tried_;
};

}  // namespace ilk
