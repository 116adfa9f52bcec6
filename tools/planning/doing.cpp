#include "tools/planning/doing.hpp"

#include <algorithm>
#include <cmath>
#include <ranges>

#include "shared/entity/query/conditions.hpp"
#include "shared/entity/query/places.hpp"
#include "shared/entity/query/usable.hpp"
#include "shared/entity/wiring/touch.hpp"
#include "tools/planning/deed_text.hpp"
#include "tools/planning/routing.hpp"
#include "tools/planning/walking.hpp"

namespace ilk {
namespace {

/// Between one deed and the next, for a client's verdict and for news of what it has done.
constexpr float pause_seconds = 0.1F;
constexpr float longest_use_seconds = 600;
constexpr int most_doors_on_one_way = 256;

Deed with_live_target(const Playthrough& play, Deed deed) {
    const Scene& scene = play.scene();
    const Entity* target = scene.entities.find_live(deed.target);
    const Entity* pattern = scene.entities.find(deed.pattern);
    if (!pattern || (target && target->made_from == deed.pattern)) return deed;
    deed.target = nearest_named(scene, scene.now, pattern->name, play.feet_of(deed.player));
    return deed;
}

class Doer {
public:
    Doer(Planner& planner, Playthrough& play, const Deed& deed)
        : planner_{planner},
          play_{play},
          deed_{deed},
          player_{deed.player},
          settings_{play.scene().settings()} {}

    bool perform() {
        // A plan that is being shortened may have lost the deed that gave her the code.
        if (type_of(deed_.argument) != ValueType::None &&
            std::ranges::count(play_.codes(), deed_.argument) == 0)
            return false;
        if (deed_.kind != Deed::Kind::Wait && deed_.kind != Deed::Kind::Rest) finish_use();
        if (deed_.manner == Deed::Manner::Approaching) return approach();
        const Vec3 start = play_.feet_of(player_);
        if (!get_there()) {
            if (play_.feet_of(player_) != start) note_walk();
            return false;
        }
        if (deed_.kind <= Deed::Kind::Touch) planner_.findings[pattern_].was_reached = true;
        if (deed_.manner == Deed::Manner::Late) wait_for_the_last_moment();
        const bool is_a_walk = deed_.kind == Deed::Kind::Go || deed_.kind == Deed::Kind::Touch;
        play_.log.deeds.push_back(
            {deed_, is_a_walk ? set_out_at_ : play_.seconds(), deed_text(play_, deed_)});
        const std::size_t steps_before = play_.log.steps.size();
        if (act()) return true;
        if (play_.log.steps.size() == steps_before) {
            play_.log.deeds.pop_back();
            if (play_.feet_of(player_) != start) note_walk();
        }
        return false;
    }

private:
    [[nodiscard]] const Scene& scene() const { return play_.scene(); }
    [[nodiscard]] const Entity* target() const { return scene().entities.find_live(deed_.target); }
    [[nodiscard]] const std::optional<RunningUse>& use() const { return play_.session_of(player_).use; }

    template <class Test>
    bool wait_until(float most_seconds, Test is_done) {
        for (Tick left = settings_.ticks_covering(most_seconds); !is_done(); --left) {
            if (left == 0 || play_.is_over()) return false;
            play_.tick();
        }
        return true;
    }

    void note_walk() {
        const Deed walked{.kind = Deed::Kind::Go, .player = deed_.player, .point = play_.feet_of(player_)};
        play_.log.deeds.push_back({walked, set_out_at_, deed_text(play_, walked)});
    }

    // Getting there

    bool approach() {
        std::optional<Itinerary> route = Router{planner_, play_, player_}.route_for(deed_);
        if (!route) route = Router{planner_, play_, player_, doors_of(planner_, scene())}.route_for(deed_);
        if (!route || route->waypoints.empty()) return false;
        walk(planner_, play_, player_, *route);
        note_walk();
        return true;
    }

    /// A target that moves, such as a guard, may have gone on by the time that she gets there.
    [[nodiscard]] bool has_lost_the_target() const {
        const Entity* entity = target();
        if (!entity || !moves_between(scene(), *entity, scene().now, scene().now + 1)) return false;
        if (deed_.kind == Deed::Kind::Touch) return !is_touching(scene(), play_.body_of(player_), *entity);
        return deed_.kind != Deed::Kind::Wait && deed_.kind != Deed::Kind::Throw &&
               !has_in_reach(play_, player_, *entity);
    }

    bool get_there() {
        bool opens_doors = deed_.manner == Deed::Manner::OpeningDoors;
        int setbacks = 0;
        for (int tries = 0; tries < most_doors_on_one_way && setbacks < 3 && !play_.is_over(); ++tries) {
            const std::optional<Itinerary> route = Router{planner_, play_, player_}.route_for(deed_);
            if (!route && !(opens_doors && open_next_door())) return false;
            if (!route) continue;
            set_out_at_ = play_.seconds();
            const std::uint32_t epoch = play_.session_of(player_).track.epoch;
            const bool has_arrived = walk(planner_, play_, player_, *route);
            if (has_arrived && !has_lost_the_target()) return true;
            ++setbacks;
            if (play_.session_of(player_).track.epoch != epoch) return false;
            // One has shut in her face.
            opens_doors = opens_doors || !has_arrived;
        }
        return false;
    }

    bool open_next_door() {
        if (!doors_ahead_.empty() && open(doors_ahead_.front())) return true;
        const std::set<EntityId> hopeful = hopeful_doors(planner_, play_, player_);
        const std::optional<Itinerary> route = Router{planner_, play_, player_, hopeful}.route_for(deed_);
        if (!route) return false;
        way_through_doors_ = *route;
        doors_ahead_ = in_the_way_of(planner_, scene(), resting_feet(play_, player_), *route);
        std::erase_if(doors_ahead_, [&](EntityId id) { return !hopeful.contains(id); });
        // The route also goes through the leaf of a door that stands open.
        const auto is_open = [&](EntityId id) { return scene().entities.find(id)->state_name() == "open"; };
        if (!std::ranges::all_of(doors_ahead_, is_open)) std::erase_if(doors_ahead_, is_open);
        return !doors_ahead_.empty() && open(doors_ahead_.front());
    }

    /// False if there is nothing to try. What it tries may not be enough.
    bool open(EntityId id) {
        std::erase(doors_ahead_, id);
        const std::optional<Itinerary> route = std::exchange(way_through_doors_, {});
        const Entity* door = scene().entities.find_live(id);
        if (!door) return false;
        const Transform shut = world_transform(scene(), *door, once_at_rest);
        const auto has_given_way = [&] {
            const Entity* now = scene().entities.find_live(id);
            return !now || !now->solid || world_transform(scene(), *now, once_at_rest) != shut;
        };
        const auto may_yet = [&] {
            return is_stirring(planner_, countdowns_of(planner_, play_), *scene().entities.find(id));
        };
        const std::optional<Deed> errand = nearest_way_to_move(*door);
        if (errand) {
            tried_.insert(errand->target);
            if (!Doer{planner_, play_, *errand}.perform()) return false;
            if (has_given_way()) return true;
        }
        doors_ahead_.clear();
        if (!may_yet() || !(errand || route)) return errand.has_value();
        if (!errand) walk(planner_, play_, player_, *route);
        for (float waited = 0; waited < patience_seconds && !play_.is_over(); waited += pause_seconds) {
            if (has_given_way() || !may_yet()) break;
            play_.wait(pause_seconds);
        }
        return errand || has_given_way();
    }

    [[nodiscard]] std::optional<Deed> nearest_way_to_move(const Entity& door) {
        const Router router{planner_, play_, player_};
        std::optional<Deed> best;
        float least = std::numeric_limits<float>::max();
        for (const Deed& way : ways_to_move(planner_, play_, player_, door)) {
            const std::optional<Itinerary> route =
                tried_.contains(way.target) ? std::nullopt : router.route_for(way);
            if (!route || route->cost >= least) continue;
            least = route->cost;
            best = way;
        }
        return best;
    }

    void wait_for_the_last_moment() {
        constexpr float lead_seconds = 0.5F;
        Tick soonest = never;
        for (const Countdown& countdown : countdowns_of(planner_, play_)) {
            if (settings_.seconds_in(countdown.left) > 2 * lead_seconds)
                soonest = std::min(soonest, countdown.left);
        }
        const std::optional<UsePlan> plan = this->plan();
        const float own_seconds = plan && plan->action() ? plan->action()->step.seconds : 0;
        if (soonest != never)
            play_.wait(std::max(settings_.seconds_in(soonest) - own_seconds - lead_seconds, 0.0F));
    }

    // Doing it

    bool act() {
        using enum Deed::Kind;
        switch (deed_.kind) {
            case Use:
            case Begin:
                return start_use() && see_use_through();
            case Wait:
            case Rest:
                return wait_for_a_change();
            case Take:
            case Put:
                return move_thing();
            case Select:
                return ask(StepType::Select, {{"index", deed_.number}});
            case PutDown:
                return ask(StepType::PutDown, {});
            case Throw:
                return throw_thing();
            case Dismount:
                return ask(StepType::Dismount, {});
            case Leave:
                play_.take(player_, StepType::Leave);
                play_.wait(5 * pause_seconds);
                return true;
            default:
                play_.wait(pause_seconds);
                return true;
        }
    }

    [[nodiscard]] std::optional<UsePlan> plan() const {
        const EntityId user = play_.crew()[player_].id;
        return target() ? plan_use(scene(), user, *target(), deed_.choice.side, deed_.choice.action)
                        : std::nullopt;
    }

    /// A step names a side and an action only where that tells them from others.
    [[nodiscard]] Table keys_of(const UsePlan& plan) const {
        Table keys{{"target", play_.name_for(player_, *target())}};
        const std::span<const Side> sides = sides_of(scene(), *scene().entities.find(plan.entity));
        if (sides.size() > 1 && !plan.side->name.empty()) keys["side"] = plan.side->name;
        const Action* action = plan.action();
        const bool has_a_choice =
            action && (plan.side->actions.size() > 1 || (sides.size() > 1 && keys.size() == 1));
        const std::string side = keys.contains("side") ? plan.side->name : "";
        const auto is_namesake = [&](const Action& other) {
            return &other != action && same_name(other.name, action->name);
        };
        if (has_a_choice && find_side(scene(), *target(), side, action->name) == deed_.choice &&
            std::ranges::none_of(plan.side->actions, is_namesake))
            keys["action"] = action->name;
        if (type_of(deed_.argument) != ValueType::None) keys["argument"] = deed_.argument;
        return keys;
    }

    bool start_use() {
        const auto is_allowed = [&] {
            const std::optional<UsePlan> now = plan();
            return now && !check_conditions(scene(), *now, ConditionTime::Admission).refusal;
        };
        if (!is_allowed()) {
            for (float waited = 0; !is_allowed(); waited += pause_seconds) {
                if (waited > patience_seconds || play_.is_over() || countdowns_of(planner_, play_).empty())
                    return false;
                play_.wait(pause_seconds);
            }
            play_.wait(pause_seconds);
            play_.log.deeds.back().seconds = play_.seconds();
        }
        if (!plan()) return false;
        verdicts_before_ = play_.log.verdicts.size();
        play_.take(player_, StepType::Use, keys_of(*plan()));
        play_.tick();
        return wait_until(patience_seconds, [&] {
            return !play_.is_busy(player_) || (use() && use()->execution.phase() == Phase::Acting);
        });
    }

    bool see_use_through() {
        if (deed_.kind == Deed::Kind::Begin) {
            play_.wait(pause_seconds);
            return use().has_value();
        }
        const Action* action = use() ? use()->plan.action() : nullptr;
        if (action && action->step.kind == StepKind::Continuous) hold_while_it_does_any_good(action->step);
        finish_use();
        play_.wait(pause_seconds);
        return has_committed();
    }

    void hold_while_it_does_any_good(const StepDef& step) {
        const EntityId used = use()->plan.entity;
        const std::optional<Value> doses = property_of(*scene().entities.find(used), "rate");
        const float glance_seconds =
            0.25F + (number_in(doses.value_or(0)) > 0.0F ? 1 / *number_in(*doses) : 0);
        const float longest =
            step.max_seconds > 0 ? step.max_seconds - 2 * glance_seconds : longest_use_seconds;
        const auto progress = [&] {
            const Entity* entity = scene().entities.find(used);
            return std::tuple{entity ? entity->motion.position_at(scene().now) : 0,
                              digest_of(planner_, scene(), used),
                              digest_of(planner_, scene(), play_.crew()[player_].id)};
        };
        for (float held = 0; held < longest && play_.is_busy(player_); held += glance_seconds) {
            const auto before = progress();
            play_.wait(glance_seconds);
            if (progress() == before) break;
        }
    }

    /// Lets go of a use that would last for ever, and waits for the end of any other.
    void finish_use() {
        if (!play_.is_busy(player_)) return;
        const Action* action = use() ? use()->plan.action() : nullptr;
        const StepKind kind = action ? action->step.kind : StepKind::Instant;
        if (kind == StepKind::Continuous && action->latch) {
            const Entity* seat = scene().entities.find(use()->plan.entity);
            play_.take(player_, StepType::Use, {{"target", play_.name_for(player_, *seat)}});
        } else if (kind == StepKind::Continuous) {
            play_.take(player_, StepType::Release);
        } else if (kind == StepKind::Game) {
            play_.wait(action->step.seconds + pause_seconds);
            if (play_.is_busy(player_)) play_.take(player_, StepType::Complete);
        }
        wait_until(longest_use_seconds, [&] { return !play_.is_busy(player_); });
    }

    [[nodiscard]] bool has_committed() const {
        const std::span<const Verdict> verdicts = std::span{play_.log.verdicts}.subspan(verdicts_before_);
        const auto own = std::ranges::find(verdicts, play_.crew()[player_].id, &Verdict::user);
        if (own == verdicts.end()) return false;
        if (deed_.kind != Deed::Kind::Use) return own->outcome == Outcome::Committed;

        Findings& findings = planner_.findings[pattern_];
        Findings::OfAction& action = findings.actions[{deed_.choice.side, deed_.choice.action}];
        if (own->outcome != Outcome::Committed) findings.note_refusal(deed_.choice, own->why);
        action.was_accepted = action.was_accepted || own->accepted;
        action.was_declined = action.was_declined || (own->outcome == Outcome::Committed && !own->accepted);
        return own->outcome == Outcome::Committed;
    }

    bool ask(StepType type, Table keys) {
        verdicts_before_ = play_.log.verdicts.size();
        play_.take(player_, type, std::move(keys));
        play_.wait(2 * pause_seconds);
        return has_committed();
    }

    bool move_thing() {
        const Entity* thing = scene().entities.find_live(deed_.thing);
        if (!thing || !target()) return false;
        const Entity& holder = deed_.kind == Deed::Kind::Take ? play_.body_of(player_) : *target();
        Table keys{{"target", play_.name_for(player_, *thing)}, {"holder", play_.name_for(player_, holder)}};
        if (deed_.number > 0) keys["amount"] = deed_.number;
        return ask(StepType::Move, std::move(keys));
    }

    bool throw_thing() {
        if (!target()) return false;
        const Vec3 eye = play_.feet_of(player_) + settings_.up * settings_.eye_height;
        const Vec3 way = world_transform(scene(), *target(), scene().now).at - eye;
        const Vec3 level = level_part(way, settings_.up);
        const auto degrees = static_cast<float>(deed_.number);
        const float fall = glm::length(level) * sine(degrees) / cosine(degrees) - glm::dot(way, settings_.up);
        if (fall <= 0) return false;
        const float flight_seconds = std::sqrt(2 * fall / settings_.gravity);
        const Vec3 velocity = (way + settings_.up * fall) / flight_seconds;
        if (!(glm::length(velocity) <= settings_.throw_speed)) return false;
        if (!ask(StepType::Throw, {{"velocity", rounded(velocity)}})) return false;
        return wait_until(patience_seconds, [&] {
            const Entity* thing = scene().entities.find_live(deed_.thing);
            return !thing || !flight_of(*thing);
        });
    }

    [[nodiscard]] Tick ticks_to_wait() const {
        Tick left = never;
        for (const Countdown& countdown : countdowns_of(planner_, play_)) {
            const bool is_awaited = deed_.kind == Deed::Kind::Rest ? !planner_.ambient.contains(countdown.id)
                                                                   : countdown.entity == deed_.target;
            if (is_awaited) left = std::min(left, countdown.left);
        }
        return left;
    }

    /// A door's timer runs out once as it arrives, and once more before it shuts.
    bool wait_for_a_change() {
        constexpr int most_timers = 32;
        if (deed_.number == 0 && ticks_to_wait() == never) return false;
        play_.wait(settings_.seconds_in(deed_.number));
        const std::uint64_t before = digest_of(planner_, scene(), deed_.target);
        for (int timers = 0; timers < most_timers && ticks_to_wait() != never; ++timers) {
            play_.wait(std::max(settings_.seconds_in(ticks_to_wait()), 2 * pause_seconds));
            const bool is_in_use =
                std::ranges::any_of(std::views::iota(std::size_t{0}, play_.crew().size()),
                                    [&](std::size_t player) { return play_.is_busy(player); });
            if (digest_of(planner_, scene(), deed_.target) != before || is_in_use) break;
        }
        play_.wait(pause_seconds);
        return true;
    }

    Planner& planner_;
    Playthrough& play_;
    const Deed& deed_;
    std::size_t player_;
    const Settings& settings_;
    EntityId pattern_ =
        target() ? pattern_of(*target()) : EntityId::None;  ///< The target may not outlast its use.
    double set_out_at_ = play_.seconds();
    std::vector<EntityId> doors_ahead_;
    std::optional<Itinerary> way_through_doors_;  ///< From where she stands, until she has set out.
    std::set<EntityId> tried_;
    std::size_t verdicts_before_ = 0;
};

}  // namespace

bool perform(Planner& planner, Playthrough& play, const Deed& deed) {
    const std::size_t steps_before = play.log.steps.size();
    const bool is_done = Doer{planner, play, with_live_target(play, deed)}.perform();
    // Her client must hear where she has been put before she goes on.
    if (!is_done && play.log.steps.size() > steps_before) play.wait(3 * pause_seconds);
    for (std::size_t player = 0; player < play.crew().size(); ++player) {
        find_footing(planner, play, player);
    }
    return is_done;
}

}  // namespace ilk
