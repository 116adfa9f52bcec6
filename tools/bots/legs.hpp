#pragma once

#include "tools/bots/eyes.hpp"
#include "tools/navigation/route.hpp"

namespace ilk {

/// Moves a bot's character as a game would: along a route, up steps, down drops and on lifts.
class Legs {
public:
    explicit Legs(float metres_a_second) : metres_a_second_{metres_a_second} {}

    /// The server has put it here, so whatever way it was going is void.
    void place(const Vec3& feet);
    void follow(Itinerary route) { waypoints_ = std::move(route.waypoints); }
    void stop() { waypoints_.clear(); }

    /// Walks for `seconds`, and tells the client where that leaves it.
    void step(interlock::Client& client, float seconds);

    [[nodiscard]] const Vec3& feet() const { return feet_; }
    [[nodiscard]] Pose pose(const Eyes& eyes) const {
        return {feet_, view_, eyes.scene.settings().eye_height};
    }
    /// False once it has arrived, or has met a wall.
    [[nodiscard]] bool walking() const { return !waypoints_.empty(); }
    /// False while it falls or rides.
    [[nodiscard]] bool steady() const { return !falling_ && !riding_; }
    /// The door in its way, or the lift that is not where it needs it.
    [[nodiscard]] EntityId obstacle() const { return obstacle_; }
    void look_at(const Eyes& eyes, const Vec3& point);

private:
    void advance(const Eyes& eyes, float stride);
    void find_footing(const Eyes& eyes, float stride);
    [[nodiscard]] EntityId missing_lift(const Eyes& eyes) const;

    float metres_a_second_;
    Vec3 feet_{0};
    Vec3 view_{1, 0, 0};
    std::deque<Waypoint> waypoints_;
    EntityId obstacle_ = EntityId::None;
    bool falling_ = false;
    bool riding_ = false;
    bool floating_ = false;  ///< There is no floor below at all, so it keeps to its route's height.
    EntityId ground_ = EntityId::None;
    Vec3 feet_on_ground_{0};
};

}  // namespace ilk
