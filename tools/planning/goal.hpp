#pragma once

#include <span>

#include "server/room/room.hpp"

namespace ilk {

inline constexpr std::size_t max_goal_parts = 32;

/// One thing that must come about, for any entity that answers to `entity`.
struct GoalPart {
    enum class Kind : std::uint8_t {
        State,   ///< It is in the state `name`. Only for `removed` must all of them be.
        Output,  ///< It has fired `name`.
        Amount,  ///< Its variable, key, item or tag `name` compares so with `value`.
    };

    Kind kind = Kind::State;
    std::string entity;
    std::string name;
    Comparison comparison = Comparison::AtLeast;
    Value value = 1;
    std::string text;         ///< As it was given.
    bool is_by_name = false;  ///< Once all of that name are gone, it does not come to mean a class.
};

/// All of its parts at once.
using Goal = std::vector<GoalPart>;

/// Reads `door=open`, `door=OnFullyOpen`, `van.bags>=3` or `player.keycard`. Throws std::invalid_argument,
/// with the nearest name, for one that means nothing in this world.
[[nodiscard]] GoalPart read_goal_part(const Scene& world, std::string_view text);

/// Whether `target` could mean the entity, whichever copy of a prefab or template it is in.
[[nodiscard]] bool answers_to_target(const Entity& entity, std::string_view target);

/// Follows one room, and says when it has met the goal.
class GoalWatch {
public:
    /// `goal` must outlive it. An empty one is never met.
    explicit GoalWatch(std::span<const GoalPart> goal = {}) : goal_{goal} {}

    /// Call it after each step.
    void follow(const Room& room);

    [[nodiscard]] bool is_met() const { return is_met_; }
    /// A bit for each part that has fired, or whose entity has been there.
    [[nodiscard]] std::uint32_t history() const { return history_; }

private:
    [[nodiscard]] bool holds(const Room& room, std::size_t index);

    std::span<const GoalPart> goal_;
    std::uint32_t history_ = 0;
    bool is_met_ = false;
};

}  // namespace ilk
