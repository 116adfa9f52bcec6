#pragma once

#include <optional>
#include <span>

#include "shared/entity/query/use_plan.hpp"
#include "shared/entity/query/verdict.hpp"

namespace ilk {

/// A use that runs on this machine: the player's own, or one that it observes.
struct UseView {
    UseContext context;
    Phase phase = Phase::None;
    float progress = 0;
    std::optional<Vec3> walk_to;  ///< Where the game should take the character, while its walk lasts.
};

/// One action of one side, as a HUD would show it.
struct Offer {
    UsePlan plan;
    Refusal why;           ///< Empty if it is available, as far as this machine can tell.
    bool unknown = false;  ///< A condition that only the server can test stands in the way, or does not.
    float progress = 0;
    std::int32_t holders = 0;          ///< This player among them.
    EntityId holder = EntityId::None;  ///< The first of them.
};

/// What the server would say to this use now, by its own admission rule. `running` is every use on this
/// machine. Nothing if the target has no such side or action, or cannot be used at all.
[[nodiscard]] std::optional<Offer> offer_of(const Scene& scene, double tick, EntityId user, EntityId target,
                                            SideChoice choice, std::span<const UseView> running);

/// Every action of every side of the target. The one that a press would take comes first. One that would be
/// admitted, and then find no room for what it moves, has that as its `why`.
[[nodiscard]] std::vector<Offer> offers_of(const Scene& scene, double tick, EntityId user, EntityId target,
                                           std::span<const UseView> running);

}  // namespace ilk
