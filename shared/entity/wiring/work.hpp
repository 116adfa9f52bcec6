#pragma once

#include "shared/entity/state/scene.hpp"

// Work is counted in a script's steps and not read from a clock, so that a replay runs out at the same place.

namespace ilk {

inline constexpr std::int64_t steps_per_delivery = 40;
inline constexpr std::int64_t steps_per_look = 4;
inline constexpr std::int64_t steps_per_spawn = 500;

/// What a room's queued inputs may cause, and how much of that it can save up.
inline constexpr std::int64_t wiring_steps_per_second = 12'000'000;
inline constexpr std::int64_t wiring_steps_in_reserve = 3'000'000;

/// The work done on a scene since the meter was made: the part that grows with what the room holds.
class WorkMeter {
public:
    explicit WorkMeter(const Scene& scene)
        : entities_(scene.entities), looks_before_(entities_.looks()), id_before_(entities_.next_id()) {}

    [[nodiscard]] std::int64_t spawned() const { return std::int64_t{entities_.next_id()} - id_before_; }
    [[nodiscard]] std::int64_t steps_to_look() const {
        return (entities_.looks() - looks_before_) * steps_per_look;
    }
    [[nodiscard]] std::int64_t steps() const { return steps_to_look() + spawned() * steps_per_spawn; }

private:
    const EntityStore& entities_;
    std::int64_t looks_before_;
    std::int64_t id_before_;
};

}  // namespace ilk
