#pragma once

#include <interlock/client.hpp>

#include "vec2.hpp"

namespace heist {

/// An upright box, which may be turned: a wall, or an entity's shape.
struct Block {
    Vec2 centre;
    Vec2 half;
    Vec2 axis{1, 0};
    float bottom = 0;
    float top = 0;
    interlock::Entity entity = interlock::Entity::None;

    [[nodiscard]] std::vector<Vec2> corners() const;
    [[nodiscard]] Vec2 nearest_to(Vec2 point) const;
    /// How far a ray gets before it enters the block, up to `limit`.
    [[nodiscard]] float distance_along(Vec2 from, Vec2 direction, float limit) const;
};

struct Thing : interlock::EntityInfo {
    interlock::Entity entity;

    [[nodiscard]] Block block() const;
};

/// What the client shows in this frame. A game with its own scene would keep that in step from events.
struct Level {
    Level() = default;
    explicit Level(const interlock::Client& client);

    /// Null if there is none.
    [[nodiscard]] const Thing* find(interlock::Entity entity) const;
    [[nodiscard]] const Thing* find(std::string_view name) const;

    std::vector<Thing> things;
    std::vector<Block> blocks;  ///< All that stops a body.
};

}  // namespace heist
