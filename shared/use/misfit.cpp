#include "shared/use/misfit.hpp"

#include <algorithm>

#include "shared/entity/query/concealment.hpp"
#include "shared/entity/query/fitting.hpp"
#include "shared/entity/query/places.hpp"
#include "shared/entity/state/entity_class.hpp"

namespace ilk {
namespace {

Misfit nothing_to_move(std::string fail) {
    return {{.reason = Reason::Condition, .fail = std::move(fail)}};
}

Misfit misfit_in(const Scene& scene, const Entity& thing, EntityId holder) {
    if (where_is(thing).holder == holder) return nothing_to_move("same_place");
    return {plan_transfer(scene, thing, {.holder = holder, .index = any_index}).refusal, holder};
}

/// The use's argument may name any of the things, so one that fits is enough.
Misfit misfit_of_taking(const Scene& scene, const Entity& holder, EntityId user) {
    if (has_hidden_slot(holder) && !is_open_to(scene, holder, user)) return {};
    std::vector<const Entity*> things = contents_of(scene, holder);
    std::erase_if(things, [](const Entity* held) { return is_player(*held); });
    if (things.empty()) return nothing_to_move("empty");
    const auto fits = [&](const Entity* thing) { return !misfit_in(scene, *thing, user).why; };
    return std::ranges::any_of(things, fits) ? Misfit{} : misfit_in(scene, *things.front(), user);
}

bool only_picks_up(const Entity& thing, std::string_view input) {
    if (!as_carryable(thing) || is_held(thing)) return false;
    if (!input.empty()) return same_name(input, "PickUp");
    return find_use_function(*thing.type, thing.use_function) && !as_carryable(thing)->reports_use;
}

}  // namespace

Misfit misfit_of(const Scene& scene, const UsePlan& plan) {
    const Entity* used = scene.entities.find_live(plan.entity);
    const Entity* user = scene.entities.find_live(plan.user);
    const std::string input = plan.action() ? plan.action()->input : "";
    if (!used || !user || used->handlers.contains(input)) return {};
    if (only_picks_up(*used, input)) return misfit_in(scene, *used, plan.user);
    if (used->blueprint->slots.empty()) return {};

    if (same_name(input, "Mount")) return misfit_in(scene, *user, plan.entity);
    if (same_name(input, "TakeOut")) return misfit_of_taking(scene, *used, plan.user);
    if (!same_name(input, "Store")) return {};
    const Entity* held = held_thing(scene, plan.user);
    return held ? misfit_in(scene, *held, plan.entity) : nothing_to_move("not_holding");
}

}  // namespace ilk
