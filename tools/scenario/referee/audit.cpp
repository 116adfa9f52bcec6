#include "tools/scenario/referee/audit.hpp"

#include <array>

#include "tools/scenario/literal.hpp"
#include "tools/scenario/trace.hpp"

namespace ilk {

std::string Breach::text() const {
    constexpr std::array<std::string_view, 11> promises{
        "one verdict per request",
        "each event once and in order",
        "no claim outlives its use",
        "no side over capacity",
        "items are conserved",
        "conditions hold",
        "no commit sooner than allowed",
        "nobody farther than allowed",
        "every view converges",
        "honest play is not refused",
        "equal inputs give equal events",
    };
    return "at " + seconds_literal(t) + " s, \"" +
           std::string{promises.at(static_cast<std::size_t>(invariant))} + "\" broke: " + detail;
}

std::string Audit::named(EntityId id) const {
    const Entity* entity = run_.scene().entities.find(id);
    return entity ? trace_name(*entity) : '#' + text_of(id);
}

std::string Audit::use_named(EntityId user, RequestNumber request) const {
    return "request " + std::to_string(request) + " of " + named(user);
}

}  // namespace ilk
