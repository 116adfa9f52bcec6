#pragma once

#include "shared/entity/state/scene.hpp"
#include "tools/scenario/step.hpp"

namespace ilk {

inline constexpr float walking_metres_per_second = 3;

/// An entity's name, or for one that has none its number: `#12`.
[[nodiscard]] std::string trace_name(const Entity& entity);

/// What a step means by a name: the nearest that has it. One that is removed still counts, as a player may
/// not know that yet.
[[nodiscard]] EntityId nearest_named(const Scene& scene, double tick, const std::string& name,
                                     const Vec3& from, EntityId player = EntityId::None);

/// Stands in for the game's movement code: it walks in straight lines, and rides what it stands on.
/// `scene` and `tick` are the world as its own machine shows it.
class Character {
public:
    /// With its feet in world space.
    [[nodiscard]] const Pose& pose() const { return pose_; }

    [[nodiscard]] bool is_walking() const { return goal_.has_value(); }

    /// Puts it on the floor at `feet`, and ends its walk.
    void place(const Vec3& feet);
    /// The server has put it at `feet`. A cheat obeys that only if it is a teleport.
    void hear_correction(const Vec3& feet, bool is_teleport);

    /// From now on it obeys every correction.
    void stop_cheating() { honest_ = true; }

    void look_at(const Scene& scene, const Vec3& point);
    /// On the floor, if `ground` is not under its feet. It steps off when it walks over the edge.
    void stand_on(const Scene& scene, double tick, EntityId ground);
    void walk(const Vec3& to, float speed, bool honest);

    /// Walks, turns or steps on to something, as the step asks. Gives the step's target, if it has one.
    EntityId take(const Step& step, const Scene& scene, double tick, EntityId player);
    /// A game has its character follow a seat, and takes it up again from where she is let out.
    void follow_seat(const Scene& scene, double tick, EntityId player, bool has_got_out = false);

    /// Goes on for `seconds`: with its own walk if it has one, and otherwise to where a use has `asked`.
    void advance(const Scene& scene, double tick, double seconds, const std::optional<Vec3>& asked);

private:
    void step_towards(const Scene& scene, double tick, const Vec3& spot, float distance);

    Pose pose_;
    Transform ground_place_;  ///< Where its ground was when it last looked.
    Vec3 on_ground_{0};       ///< Its feet, in the ground's space, as is `goal_`.
    std::optional<Vec3> goal_;
    float speed_ = 0;
    bool honest_ = true;
};

}  // namespace ilk
