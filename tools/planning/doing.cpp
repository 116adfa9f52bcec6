#include "tools/planning/doing.hpp"

#include <algorithm>
#include <ranges>

#include "shared/entity/query/conditions.hpp"
#include "shared/entity/query/places.hpp"
#include "shared/entity/query/usable.hpp"
#include "tools/planning/deed_text.hpp"
#include "tools/planning/situation.hpp"
#include "tools/planning/throwing.hpp"
#include "tools/planning/travelling.hpp"
#include "tools/planning/walking.hpp"

namespace ilk {
namespace {

constexpr float longest_use_seconds = 600;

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
        const auto run_errand = [&](const Deed& errand) { return Doer{planner_, play_, errand}.perform(); };
        Traveller traveller{planner_, play_, deed_, run_errand};
        if (deed_.manner == Deed::Manner::Approaching) return traveller.approach();
        if (!traveller.get_there()) {
            traveller.note_walk();
            return false;
        }
        if (deed_.kind <= Deed::Kind::Touch) planner_.findings[pattern_].was_reached = true;
        if (deed_.manner == Deed::Manner::Late) wait_for_the_last_moment();
        const bool is_a_walk = deed_.kind == Deed::Kind::Go || deed_.kind == Deed::Kind::Touch;
        play_.log.deeds.push_back(
            {deed_, is_a_walk ? traveller.set_out_at() : play_.seconds(), deed_text(play_, deed_)});
        const std::size_t steps_before = play_.log.steps.size();
        if (act()) return true;
        if (play_.log.steps.size() == steps_before) {
            play_.log.deeds.pop_back();
            traveller.note_walk();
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
        if (own->outcome != Outcome::Committed) findings.note_refusal(deed_.choice, own->why, own->entity);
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
        const auto aim = [&] {
            return target() ? aim_at(planner_, play_, play_.feet_of(player_), *target()) : std::nullopt;
        };
        std::optional<Vec3> velocity = aim();
        if (!velocity) {
            const std::optional<Itinerary> way = way_back_to_throw(planner_, play_, player_, *target());
            if (way && walk(planner_, play_, player_, *way)) velocity = aim();
            play_.log.deeds.back().seconds = play_.seconds();
        }
        if (!velocity || !ask(StepType::Throw, {{"velocity", rounded(*velocity)}})) return false;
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

    /// Such a timer looks the same after each round, whatever it has set off.
    [[nodiscard]] bool awaits_a_clock() const {
        return std::ranges::any_of(countdowns_of(planner_, play_), [&](const Countdown& countdown) {
            return countdown.entity == deed_.target && planner_.ambient.contains(countdown.id);
        });
    }

    /// A door's timer runs out once as it arrives, and once more before it shuts.
    bool wait_for_a_change() {
        const int most_timers = awaits_a_clock() ? 1 : 32;
        if (deed_.number == 0 && ticks_to_wait() == never) return false;
        play_.wait(settings_.seconds_in(deed_.number));
        const std::uint64_t before = digest_of(planner_, scene(), deed_.target);
        for (int timers = 0; timers < most_timers; ++timers) {
            const Tick left = ticks_to_wait();
            if (left == never) break;
            play_.wait(std::max(settings_.seconds_in(left), 2 * pause_seconds));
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
