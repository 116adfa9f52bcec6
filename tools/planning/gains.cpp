#include "tools/planning/gains.hpp"

#include <algorithm>

#include "shared/entity/state/entity_class.hpp"
#include "shared/entity/state/player.hpp"
#include "tools/planning/walking.hpp"

namespace ilk {
namespace {

bool is_unnoticed(const Planner& planner, const Entity& entity) {
    return entity.connections.empty() && !planner.influence.bearing_of(entity).is_watched &&
           planner.world.entities.children_of(entity.id).empty();
}

bool is_a_taken_pickup(const Planner& planner, const Entity& before, const Entity& after) {
    return before.type->name == "pickup" && !before.removed && after.removed && is_unnoticed(planner, before);
}

bool is_an_opened_door(const Planner& planner, const Entity& before, const Entity& after) {
    return before.type->name == "door" && !after.removed && before.motion.to != after.motion.to &&
           is_unnoticed(planner, before) && planner.influence.bearing_of(before).is_only_opened &&
           before.usable == after.usable && before.variables == after.variables && before.tags == after.tags;
}

bool has_only_gained_items(const Planner& planner, const Entity& before, const Entity& after,
                           std::span<const EntityId> opened) {
    const auto is_no_worse = [&](const auto& item) {
        const Demand* demand = planner.influence.demand_for(item.first);
        const std::int32_t more = after.item_count(item.first) - before.item_count(item.first);
        if (!demand || more == 0) return true;
        const bool was_for_this_door =
            demand->asked_by.size() == 1 && std::ranges::count(opened, *demand->asked_by.begin()) > 0;
        return demand->more_is_better && (more > 0 || was_for_this_door);
    };
    const bool is_else_the_same = before.tags == after.tags && before.variables == after.variables &&
                                  before.contacts == after.contacts && before.opened == after.opened &&
                                  before.parent == after.parent && can_use(before) == can_use(after);
    return is_else_the_same && std::ranges::all_of(before.items, is_no_worse) &&
           std::ranges::all_of(after.items, is_no_worse);
}

bool can_all_go_back(Planner& planner, const Playthrough& before, const Playthrough& after) {
    planner.terrain.arrange(after.scene());
    for (std::size_t player = 0; player < after.crew().size(); ++player) {
        if (planner.terrain.zone_at(resting_feet(before, player)) !=
            planner.terrain.zone_at(resting_feet(after, player)))
            return false;
    }
    return true;
}

}  // namespace

Gain gain_between(Planner& planner, const Standing& before, const Standing& after) {
    const EntityStore& earlier = before.play.scene().entities;
    const EntityStore& later = after.play.scene().entities;
    const bool is_all_still = before.situation.countdowns.empty() && after.situation.countdowns.empty();
    if (!is_all_still || planner.world.scripts || earlier.next_id() != later.next_id() ||
        before.play.codes() != after.play.codes() || before.play.draws() != after.play.draws() ||
        before.play.goal().history() != after.play.goal().history())
        return Gain::Doubtful;

    std::vector<EntityId> opened;
    std::vector<EntityId> richer;
    for (const EntityId id : earlier.all()) {
        const Entity& was = *earlier.find(id);
        const Entity* is = later.find(id);
        if (&was == is || !planner.influence.matters(was)) continue;
        if (!is || was.parent != is->parent || (was.type->loose && was.placement != is->placement))
            return Gain::Doubtful;
        if (digest_of(planner, before.play.scene(), id) == digest_of(planner, after.play.scene(), id))
            continue;
        if (is_player(was)) {
            richer.push_back(id);
        } else if (is_an_opened_door(planner, was, *is)) {
            // With a drawbridge, the number of zones says nothing.
            if (planner.terrain.is_deck(before.play.scene(), was) ||
                planner.terrain.is_deck(after.play.scene(), *is))
                return Gain::Doubtful;
            opened.push_back(id);
        } else if (!is_a_taken_pickup(planner, was, *is)) {
            return Gain::Doubtful;
        }
    }

    // A door that has joined two zones and cut no other in two.
    const bool has_only_joined =
        opened.size() <= 1 && after.situation.zones + opened.size() <= before.situation.zones;
    const auto is_richer = [&](EntityId id) {
        return has_only_gained_items(planner, *earlier.find(id), *later.find(id), opened);
    };
    if ((opened.empty() && richer.empty()) || !has_only_joined || !std::ranges::all_of(richer, is_richer) ||
        !can_all_go_back(planner, before.play, after.play))
        return Gain::Doubtful;
    return richer.empty() ? Gain::ForAll : Gain::ForOne;
}

}  // namespace ilk
