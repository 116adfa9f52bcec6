#include "client-sdk/core/offers.hpp"

#include <algorithm>

#include "shared/entity/query/usable.hpp"
#include "shared/use/admission.hpp"
#include "shared/use/misfit.hpp"
#include "shared/use/use_key.hpp"

namespace ilk {

std::optional<Offer> offer_of(const Scene& scene, double tick, EntityId user, EntityId target,
                              SideChoice choice, std::span<const UseView> running) {
    const Entity* entity = scene.entities.find_live(target);
    const auto plan = entity ? plan_use(scene, user, *entity, choice.side, choice.action) : std::nullopt;
    if (!plan) return std::nullopt;

    Offer offer{.plan = *plan};
    std::int32_t rivals = 0;
    for (const UseView& use : running) {
        if (use.context.entity != plan->entity || use.context.side != plan->side_index) continue;
        const bool is_own = use.context.user == user;
        // A new press ends the player's own use first, so that one is in nobody's way.
        if (!is_own) ++rivals;
        if (offer.holders++ == 0) offer.holder = use.context.user;
        const bool is_this_action = use.phase == Phase::Acting && use.context.action == plan->action_index;
        if (is_this_action && (is_own || offer.progress == 0)) offer.progress = use.progress;
    }

    // Work on a wheel or a task is the entity's, and stays when its user leaves.
    if (plan->action() && plan->action()->step.kind == StepKind::Continuous) {
        offer.progress = scene.entities.find(plan->entity)->motion.position_at(tick);
    }

    const Pose* pose = scene.entities.pose_of(user);
    const ConditionResult admission = pose ? check_admission(scene, *plan, {*pose, tick, tick}, rivals)
                                           : ConditionResult{{Reason::OutOfRange}};
    offer.why = admission.refusal;
    offer.unknown = admission.unknown && !admission.refusal;
    return offer;
}

std::vector<Offer> offers_of(const Scene& scene, double tick, EntityId user, EntityId target,
                             std::span<const UseView> running) {
    std::vector<Offer> offers;
    const Entity* entity = scene.entities.find_live(target);
    if (!entity) return offers;

    const Entity& owner = use_owner(scene, *entity);
    const std::span<const Side> sides = sides_of(scene, owner);
    for (std::size_t side = 0; side < std::min<std::size_t>(sides.size(), no_action); ++side) {
        const std::size_t actions = std::clamp<std::size_t>(sides[side].actions.size(), 1, no_action);
        for (std::size_t action = 0; action < actions; ++action) {
            const SideChoice choice{static_cast<std::uint8_t>(side), static_cast<std::uint8_t>(action)};
            std::optional<Offer> offer = offer_of(scene, tick, user, target, choice, running);
            if (!offer) continue;
            if (!offer->why && !owner.secret) offer->why = misfit_of(scene, offer->plan).why;
            offer->unknown = offer->unknown && !offer->why;
            offers.push_back(std::move(*offer));
        }
    }
    if (const Pose* pose = scene.entities.pose_of(user)) {
        const SideChoice pressed = choose_use(scene, user, *entity, *pose, tick);
        std::ranges::stable_sort(offers, {}, [&](const Offer& offer) {
            return std::pair{offer.plan.side_index != pressed.side,
                             offer.plan.action_index != pressed.action};
        });
    }
    return offers;
}

}  // namespace ilk
