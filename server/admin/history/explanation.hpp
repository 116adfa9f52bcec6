#pragma once

#include "server/admin/history/ended_use.hpp"
#include "server/admin/history/histories.hpp"

namespace ilk {

/// Says why the use came to nothing, in a sentence with its numbers, while `scene` is as its step left it.
/// `running` are the other uses.
void explain(EndedUse& use, const Scene& scene, const Histories& histories,
             std::span<const UseCourse> running);

/// What the player had in view when her press found nothing to use.
[[nodiscard]] EndedUse explain_missed_press(const Scene& scene, const PlayerPose& press);

}  // namespace ilk
