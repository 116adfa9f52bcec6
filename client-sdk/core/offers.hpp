#pragma once

#include <optional>
#include <span>

#include "client-sdk/core/client.hpp"

namespace ilk {

/// What the server would say to this use now, by its own admission rule. `running` is every use on this
/// machine. Nothing if the target has no such side or action, or cannot be used at all.
[[nodiscard]] std::optional<Offer> offer_of(const Scene& scene, double tick, EntityId user, EntityId target,
                                            SideChoice choice, std::span<const UseView> running);

/// Every action of every side of the target. The one that a press would take comes first.
[[nodiscard]] std::vector<Offer> offers_of(const Scene& scene, double tick, EntityId user, EntityId target,
                                           std::span<const UseView> running);

}  // namespace ilk
