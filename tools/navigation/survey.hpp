#pragma once

#include "shared/entity/state/scene.hpp"

namespace ilk {

/// Recast's space: metres, with y up.
class MeshSpace {
public:
    explicit MeshSpace(const Settings& settings);

    [[nodiscard]] Vec3 from_world(const Vec3& point) const { return direction(point) / metre_; }
    [[nodiscard]] Vec3 to_world(const Vec3& point) const;
    [[nodiscard]] Hull from_world(const Hull& hull, const Transform& place) const;
    [[nodiscard]] Solid from_world(const Solid& solid, const Transform& place) const;

private:
    [[nodiscard]] Vec3 direction(const Vec3& world) const;

    Vec3 x_;
    Vec3 y_;
    Vec3 z_;
    float metre_;
};

/// A stretch of ground that can be crossed only while a mover is, or is not, at one end of its path.
struct Barrier {
    enum class Kind : std::uint8_t {
        Barrier,  ///< The entity stands here: a door, open or shut.
        Deck,     ///< The entity is the floor here: a lift.
    };

    Kind kind = Kind::Barrier;
    EntityId entity = EntityId::None;
    Vec3 size{0};  ///< The entity's, to know it again by.
    float position = 0;
    Box bounds;
};

/// A ride from the middle of one deck to the middle of the other, by their places among the gates.
struct Lift {
    std::size_t from = 0;
    std::size_t to = 0;
};

/// A world's shape, in mesh space. It owns all that it holds, so another thread can build a mesh from it.
struct Survey {
    MeshSpace space;
    std::vector<Solid> blocks;
    std::vector<Barrier> gates;
    std::vector<Lift> lifts;
    /// The world has no floor, so a plane at the start's height stands in for one.
    bool floorless = false;
    /// A bot stops a little off its spot, and where there is no floor may rise to what it wants. A plan is
    /// exact.
    bool is_for_bots = false;
    std::vector<Box> room_for_furniture;
};

/// An entity that a survey takes for part of the level, though it may come and go.
struct Fixture {
    EntityId entity = EntityId::None;
    Transform placement;
    Vec3 size{0};

    bool operator==(const Fixture&) const = default;
};

/// Copies of prefabs, and solid things that were spawned or have meshes, in order.
[[nodiscard]] std::vector<Fixture> fixtures_of(const Scene& scene);

/// `start` is where a player's feet begin.
[[nodiscard]] Survey survey_of(const Scene& scene, const Vec3& start);
/// The same with no entity in it.
[[nodiscard]] Survey bare_survey_of(const Scene& scene, const Vec3& start);

/// The entity's shape, if it stood at `place`.
[[nodiscard]] std::vector<Solid> blocks_of(const MeshSpace& space, const Scene& scene, const Entity& entity,
                                           const Transform& place);

}  // namespace ilk
