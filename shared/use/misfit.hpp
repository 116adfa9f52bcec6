#pragma once

#include "shared/entity/query/use_plan.hpp"
#include "shared/entity/query/verdict.hpp"

namespace ilk {

struct Misfit {
    Refusal why;
    EntityId holder = EntityId::None;  ///< Where the thing was to go.
};

/// Why a use that picks up, stores, takes out or seats would now move nothing. Such a use is admitted all
/// the same, and is not accepted. It has no `why` for any other use, or for one that a script takes.
[[nodiscard]] Misfit misfit_of(const Scene& scene, const UsePlan& plan);

}  // namespace ilk
