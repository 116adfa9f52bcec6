#include "tools/bots/coverage.hpp"

#include <algorithm>

#include "shared/entity/query/usable.hpp"
#include "shared/entity/state/entity_class.hpp"

namespace ilk {
namespace {

std::string words_for(const interlock::Refusal& why) {
    return interlock::name_of(why.reason) + (why.fail.empty() ? "" : ": " + std::string{why.fail});
}

}  // namespace

bool is_out_of_reach(const interlock::Offer& offer) {
    return offer.why.reason == interlock::Reason::OutOfRange ||
           offer.why.reason == interlock::Reason::Blocked;
}

void Coverage::Action::note(const interlock::Verdict& verdict) {
    ++tries;
    const bool committed = verdict.outcome == interlock::Outcome::Committed;
    // A drill that jams has been run, though the jam ended the use.
    if (verdict.accepted) succeeded = true;
    // A bot's own change of mind says nothing about the world.
    if (verdict.why.reason != interlock::Reason::Cancelled || tries == 1) {
        why = committed ? "not accepted" : words_for(verdict.why);
    }
}

Coverage::Action& Coverage::Thing::note(const interlock::Offer& offer) {
    reached = true;
    Action& action = actions[{offer.side, offer.action}];
    action.name = offer.side_name;
    if (!offer.side_name.empty() && !offer.action_name.empty()) action.name += '.';
    action.name += offer.action_name;
    if (action.name.empty()) action.name = "use";
    if (offer.why) action.why = words_for(offer.why);
    return action;
}

bool Coverage::Thing::is_exhausted() const {
    return reached && std::ranges::all_of(actions, [](const auto& entry) { return entry.second.succeeded; });
}

Coverage::Thing& Coverage::of(const Scene& scene, const Entity& entity) {
    const Entity& owner = use_owner(scene, entity);
    const std::string name = is_player(owner) ? "" : owner.name;
    const auto key = owner.spawned ? std::pair{EntityId::None, std::string{owner.type->name} + name}
                                   : std::pair{owner.id, name};
    const auto [entry, is_new] = things_.try_emplace(key);
    if (is_new) {
        entry->second = {name, std::string{owner.type->name}, world_transform(scene, owner, scene.now).at};
    }
    return entry->second;
}

}  // namespace ilk
