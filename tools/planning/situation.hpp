#pragma once

#include "tools/planning/planner.hpp"

namespace ilk {

/// Where scripts read the clock, the crew waits so long at a time, and each such step is another state.
inline constexpr float clock_step_seconds = 5;

/// Something that is otherwise than the world began: "the vault's door is open". It does not say which
/// player, or which copy of a template.
struct Fact {
    std::uint64_t id = 0;
    std::uint64_t family = 0;     ///< Shared by the values of one variable.
    int distance = 0;             ///< From the goal.
    bool is_a_milestone = false;  ///< A variable of the world, or a counter, that will stay so.
};

/// Something that is going to happen by itself.
struct Countdown {
    EntityId entity = EntityId::None;
    std::uint64_t id = 0;
    Tick left = 0;
};

/// A room, less all that cannot matter to the goal.
struct Situation {
    std::vector<Fact> facts;  ///< In the order of their ids.
    std::vector<Countdown> countdowns;
    std::vector<std::uint64_t> players;  ///< The same for two who could change places.
    std::size_t zones = 0;

    std::uint64_t shape = 0;  ///< Of all that is so, whatever the time.
    /// Of that, and of what is under way. Of two situations with one key, the one with more time left can do
    /// all that the other can.
    std::uint64_t key = 0;
    Tick time_left = 0;
    Tick time_to_deadlines = 0;
    bool is_calm = true;  ///< Nothing that a player set off is under way.
};

/// Empty once the play is over. Otherwise it leaves the terrain arranged for that room.
[[nodiscard]] Situation situation_of(Planner& planner, const Playthrough& play);

[[nodiscard]] std::vector<Countdown> countdowns_of(const Planner& planner, const Playthrough& play);

/// Of its facts, but for where it lies. It is 0 for an entity that is as the world began.
[[nodiscard]] std::uint64_t digest_of(const Planner& planner, const Scene& scene, EntityId id);

/// Nobody notices such a button come out again, or such a relay's lockout end.
[[nodiscard]] bool is_mute(const Planner& planner, const Entity& entity);

/// Lets the room run for a while with nobody doing anything, to fill in `planner.ambient`.
void find_ambient(Planner& planner, Playthrough idle, float seconds);

}  // namespace ilk
