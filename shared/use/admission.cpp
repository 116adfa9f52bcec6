#include "shared/use/admission.hpp"

#include "shared/entity/query/concealment.hpp"
#include "shared/entity/query/places.hpp"
#include "shared/entity/query/reach.hpp"
#include "shared/use/container_access.hpp"

namespace ilk {
namespace {

float reach_range(const Settings& settings, const UsePlan& plan, bool arrived) {
    if (!plan.has_walk()) return settings.use_range;
    // A walk may stop a little short of a spot that is itself at the edge of reach.
    return arrived ? settings.use_range + arrival_metres * settings.metre : settings.approach_range;
}

}  // namespace

Refusal reach_now_or_as_seen(const Scene& scene, const Entity& entity, const Viewpoint& from, float range) {
    Refusal refusal = check_reach(scene, entity, from.pose, range, from.now);
    if (refusal && from.seen != from.now && !check_reach(scene, entity, from.pose, range, from.seen))
        return {};
    refusal.secret = refusal && entity.secret;
    return refusal;
}

Refusal check_use_reach(const Scene& scene, const UsePlan& plan, const Viewpoint& from, bool arrived) {
    const Entity* entity = scene.entities.find_live(plan.entity);
    if (!entity || is_concealed(scene, plan.entity, plan.user)) return {Reason::Gone};
    if (descends_from(scene, plan.entity, plan.user)) return {};

    const float range = reach_range(scene.settings(), plan, arrived);
    const Entity* handle = plan.aimed == plan.entity ? nullptr : scene.entities.find_live(plan.aimed);
    if (handle && !reach_now_or_as_seen(scene, *handle, from, range)) return {};
    return reach_now_or_as_seen(scene, *entity, from, range);
}

ConditionResult check_admission(const Scene& scene, const UsePlan& plan, const Viewpoint& from,
                                std::int32_t holders) {
    if (!scene.switches.allow_player_use) return {{Reason::Unusable}};
    if (Refusal refusal = check_use_reach(scene, plan, from, false)) return {std::move(refusal)};
    const Place place = where_is(*scene.entities.find(plan.entity));
    if (place.holder != EntityId::None && !is_player(*scene.entities.find(plan.entity))) {
        if (Refusal refusal = ContainerAccess{scene, plan.user, from}.reach_into(place))
            return {std::move(refusal)};
    }
    if (holders >= plan.side->capacity) {
        return {{Reason::Busy, static_cast<float>(holders), static_cast<float>(plan.side->capacity)}};
    }
    return check_conditions(scene, plan, ConditionTime::Admission);
}

}  // namespace ilk
