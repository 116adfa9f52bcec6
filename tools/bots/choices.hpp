#pragma once

#include "tools/bots/coverage.hpp"
#include "tools/bots/eyes.hpp"
#include "tools/navigation/nav_mesh.hpp"

// Each of these takes a mesh that has just been explored from where the bot stands.

namespace ilk {

struct Outing {
    EntityId target = EntityId::None;  ///< What to use at the end, if anything.
    Itinerary route;
};

/// The best of a few usable things: the nearer the better, and better still if no bot has had its way with
/// it.
[[nodiscard]] std::optional<Outing> choose_target(const Eyes& eyes, const NavMesh& mesh, Coverage& coverage,
                                                  Random& random);

/// Something that no bot has been to: what is near, and now and then what is not.
[[nodiscard]] std::optional<Outing> choose_sight(const Eyes& eyes, const NavMesh& mesh, Coverage& coverage,
                                                 Random& random);

/// Into a trigger, or to anywhere.
[[nodiscard]] std::optional<Outing> choose_stroll(const Eyes& eyes, const NavMesh& mesh, Random& random);

/// The likeliest thing to move `obstacle`: itself, what is wired to it, or what is beside it.
[[nodiscard]] std::optional<Outing> choose_control(const Eyes& eyes, const NavMesh& mesh,
                                                   const Entity& obstacle, const std::set<EntityId>& tried);

}  // namespace ilk
