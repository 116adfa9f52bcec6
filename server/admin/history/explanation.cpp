#include "server/admin/history/explanation.hpp"

#include <cmath>
#include <map>

#include "server/admin/history/condition_text.hpp"
#include "server/store/timeline.hpp"
#include "shared/entity/query/aiming.hpp"
#include "shared/entity/query/conditions.hpp"
#include "shared/entity/query/places.hpp"
#include "shared/entity/query/reach.hpp"
#include "shared/entity/query/trace.hpp"
#include "shared/entity/query/usable.hpp"
#include "shared/entity/state/carryable.hpp"
#include "shared/use/misfit.hpp"

namespace ilk {
namespace {

constexpr std::string_view uses_are_off = "nobody can use anything while allow_player_use is 0";

std::string rounded_text(float number) {
    return number_text(std::round(number * 100) / 100);
}

std::string length_text(const Scene& scene, float length) {
    return rounded_text(length) + (scene.settings().metre == 1 ? " m" : " units");
}

std::string failure_text(const Condition& condition, const Refusal& why) {
    using Subject = Condition::Subject;
    if (condition.subject == Subject::Cooldown)
        return "its cooldown has " + rounded_text(why.measured) + " s to go";
    const bool is_counted = condition.subject == Subject::Item || condition.subject == Subject::Variable;
    const bool has_number = is_counted && type_of(condition.value) != ValueType::Text;
    return "it needs " + condition_text(condition) +
           (has_number ? ", and found " + number_text(why.measured) : "");
}

/// `None` for a solid of the level.
EntityId blocker_of(const Scene& scene, const SightLine& sight, const Verdict& verdict) {
    for (const Hit& hit : trace(scene, {sight.eye, sight.target}, scene.now)) {
        if (!hit.stops_sight()) continue;
        if (hit.solid) break;
        const bool is_kin = descends_from(scene, verdict.entity, hit.entity->id) ||
                            descends_from(scene, hit.entity->id, verdict.entity);
        if (!is_kin) return hit.entity->id;
    }
    return EntityId::None;
}

/// Of a refusal for reach or sight.
std::string reach_text(const Scene& scene, const EndedUse& use) {
    const Refusal& why = use.verdict.why;
    if (why.reason == Reason::OutOfRange) {
        if (why.limit == 0) return "the player has no body yet";
        return "it is " + length_text(scene, why.measured) + " away, and the limit is " +
               length_text(scene, why.limit);
    }
    const EntityId blocker = use.sight ? blocker_of(scene, *use.sight, use.verdict) : EntityId::None;
    return (blocker == EntityId::None ? "a wall" : entity_label(scene, blocker)) + " blocks sight after " +
           length_text(scene, why.measured) + " of " + length_text(scene, why.limit);
}

/// "ForbidUse from trap at 12.5 s"
std::string input_text(const Scene& scene, const ChainLink& input) {
    std::string sender;
    if (const Lineage& before = input.before)
        sender = before->kind == ChainLink::Kind::Command ? " from a command" : " from " + before->label;
    return input.name + sender + " at " + rounded_text(scene.settings().seconds_in(input.tick)) + " s";
}

/// Nothing for a refusal that a use may get too.
std::string_view move_text(const Refusal& why) {
    static const std::map<std::string_view, std::string_view> texts{
        {"empty", "it is empty"},
        {"inside_itself", "a container cannot go into itself"},
        {"no_room", "there is no room for it there"},
        {"no_such_place", "the holder has no such slot or place"},
        {"not_accepted", "the slot does not accept it"},
        {"not_holding", "the player does not hold it"},
        {"not_open", "the player has not opened that holder"},
        {"not_seated", "the player is in no seat"},
        {"owned", "another player is moving it"},
        {"place_changed", "that place holds something else than the player saw"},
        {"rolled_back", "an earlier move that it was made on top of failed"},
        {"same_place", "it is there already"},
        {"too_deep", "containers would nest too deep"},
        {"too_few", "the stack has fewer"},
        {"too_heavy", "a slot would carry too much weight"},
        {"too_many_things", "the room has no space for another stack"},
    };
    const auto found = texts.find(why.fail);
    return found == texts.end() || why.condition ? "" : found->second;
}

/// Gives one use its sentence.
class Explainer {
public:
    Explainer(EndedUse& use, const Scene& scene, const Histories& histories,
              std::span<const UseCourse> running)
        : use_(use),
          verdict_(use.verdict),
          why_(use.verdict.why),
          scene_(scene),
          histories_(histories),
          running_(running) {}

    [[nodiscard]] std::string text() {
        if (!move_text(why_).empty()) return std::string{move_text(why_)};
        switch (why_.reason) {
            case Reason::None:
                return verdict_.accepted ? "" : declined_text();
            case Reason::Busy:
                return busy_text();
            case Reason::Gone:
                return "it was gone when the request came";
            case Reason::Unusable:
                if (!scene_.switches.allow_player_use) return std::string{uses_are_off};
                return "players cannot use it now, or it has no such side or action";
            case Reason::OutOfRange:
            case Reason::Blocked:
                return reach_text(scene_, use_);
            case Reason::Condition:
                return !why_.condition && why_.fail == "cannot_use" ? forbidden_text()
                                                                    : failed_condition_text();
            case Reason::Overloaded:
                return "the player already has " + number_text(why_.limit) + " requests waiting";
            case Reason::Cancelled:
                return "the player let go, or went on to something else";
            case Reason::Server:
                return why_.fail.empty() ? "the server ended it" : "the server ended it (" + why_.fail + ')';
            case Reason::Timeout:
                return "the player had not finished after " + rounded_text(why_.limit) + " s";
            case Reason::Disconnected:
                return "the player left, or fell silent";
            case Reason::Removed:
                break;
        }
        return "it was removed during the use";
    }

private:
    [[nodiscard]] std::string forbidden_text() {
        use_.lineage = histories_.latest_input(verdict_.user, "ForbidUse");
        if (!use_.lineage)
            return "the player may use nothing: can_use is false, and no ForbidUse of this run set it";
        return "the player may use nothing since " + input_text(scene_, *use_.lineage);
    }

    [[nodiscard]] std::string failed_condition_text() {
        const std::string key = why_.fail.empty() ? "" : " (" + why_.fail + ')';
        const Entity* owner = scene_.entities.find(why_.condition_owner);
        if (!owner || !why_.condition) return "a condition does not hold" + key;
        use_.condition_pattern = pattern_of(*owner);
        const Condition& failed =
            condition_at(owner->blueprint->sides.at(why_.condition->side), *why_.condition);
        const std::string holder = owner->id == verdict_.entity ? "" : "as to " + entity_label(*owner) + ", ";
        return holder + failure_text(failed, why_) + key;
    }

    [[nodiscard]] std::string busy_text() const {
        if (why_.limit == 0)
            return "after a timeout the player must wait " + rounded_text(why_.measured) + " s more";
        const auto other = std::ranges::find(running_, verdict_.entity, &UseCourse::entity);
        const std::string holder = other == running_.end() ? "" : " by " + entity_label(scene_, other->user);
        return "it is in use" + holder + ": " + number_text(why_.measured) + " of " +
               number_text(why_.limit) + " places taken";
    }

    /// Of a use that would have moved something: a pick-up, or an action of something with slots.
    [[nodiscard]] std::string transfer_text(const Entity& entity, const Entity& user) const {
        const std::optional<UsePlan> plan =
            plan_use(scene_, user.id, entity, use_.course.side, use_.course.action);
        if (!plan) return {};
        const Misfit misfit = misfit_of(scene_, *plan);
        if (misfit.why.fail == "not_holding") return "the player holds nothing to store";
        if (misfit.why.fail == "no_room") return fullness_text(misfit.holder);
        if (misfit.why) return std::string{move_text(misfit.why)};
        const std::string input = plan->action() ? plan->action()->input : "";
        const bool is_pick_up = as_carryable(entity) && (input.empty() || same_name(input, "PickUp"));
        return is_pick_up && is_held(entity) ? "it is held by " + entity_label(scene_, entity.parent) : "";
    }

    [[nodiscard]] std::string fullness_text(EntityId holder) const {
        if (holder != verdict_.user) return entity_label(scene_, holder) + " is full";
        const Entity* held = held_thing(scene_, holder);
        return "the player's hands are full" + (held ? ", with " + entity_label(*held) : "");
    }

    [[nodiscard]] std::string declined_text() {
        const Entity* entity = scene_.entities.find(verdict_.entity);
        const Entity* user = scene_.entities.find(verdict_.user);
        if (entity && find_field(*entity->type, "locked") && property_of(*entity, "locked") == Value{true}) {
            use_.lineage = histories_.latest_input(entity->id, "Lock");
            return use_.lineage ? "it is locked since " + input_text(scene_, *use_.lineage) : "it is locked";
        }
        if (std::string misfit = entity && user ? transfer_text(*entity, *user) : ""; !misfit.empty())
            return misfit;
        if (!entity || entity->state_name().empty()) return "it did not accept the use";
        return "it did not accept the use while " + std::string{entity->state_name()};
    }

    EndedUse& use_;
    const Verdict& verdict_;
    const Refusal& why_;
    const Scene& scene_;
    const Histories& histories_;
    std::span<const UseCourse> running_;
};

std::string missed_entity_text(const Scene& scene, const Entity& seen, const Pose& pose, EndedUse& use) {
    const std::string start = "the press found nothing to use, and was aimed at " + use.entity_name + ": ";
    if (sides_of(scene, use_owner(scene, seen)).empty()) return start + "players cannot use that";
    use.verdict.why = check_reach(scene, seen, pose, scene.settings().use_range, scene.now);
    if (!use.verdict.why) return start + "the server has that within reach, but the player's screen did not";
    return start + reach_text(scene, use);
}

}  // namespace

void explain(EndedUse& use, const Scene& scene, const Histories& histories,
             std::span<const UseCourse> running) {
    use.explanation = Explainer{use, scene, histories, running}.text();
}

EndedUse explain_missed_press(const Scene& scene, const PlayerPose& press) {
    const Entity* seen = scene.entities.find(under_crosshair(scene, press.pose, scene.now));
    const EntityId seen_id = seen ? seen->id : EntityId::None;
    const Vec3 eye = world_eye(scene, press.pose, scene.now);
    const Vec3 end_of_reach = eye + press.pose.view * scene.settings().use_range;
    EndedUse use{.course = {.user = press.player, .entity = seen_id},
                 .verdict = {.user = press.player, .entity = seen_id, .outcome = Outcome::Rejected},
                 .is_missed_press = true,
                 .ended = scene.now,
                 .user_name = entity_label(scene, press.player),
                 .entity_name = seen ? entity_label(*seen) : "nothing",
                 .sight = SightLine{eye, seen ? nearest_point(scene, *seen, eye, scene.now) : end_of_reach}};
    if (!scene.switches.allow_player_use) {
        use.explanation = uses_are_off;
    } else if (seen) {
        use.explanation = missed_entity_text(scene, *seen, press.pose, use);
    } else {
        const auto is_wall = [](const Hit& hit) { return hit.solid != nullptr; };
        const bool meets_wall = std::ranges::any_of(trace(scene, {eye, end_of_reach}, scene.now), is_wall);
        use.explanation = std::string{"the press found nothing to use, and was aimed at "} +
                          (meets_wall ? "a wall" : "no entity");
    }
    return use;
}

}  // namespace ilk
