#include "tools/bots/ambition.hpp"

#include <algorithm>
#include <cmath>

#include "shared/base/digest.hpp"
#include "shared/entity/state/carryable.hpp"

namespace ilk {
namespace {

constexpr std::size_t fewest_tries = 3;
constexpr std::size_t most_tries = 40;
/// It would go so much farther for what has been done once less.
constexpr float seconds_a_time = 25;
/// It stops looking when it has found as good.
constexpr float good_enough_seconds = 8;

/// Copies of a template have one name, and a client is not told that they are copies.
std::uint64_t aim_of(const Scene& scene, const Deed& deed) {
    const Entity& target = *scene.entities.find(deed.target);
    Digest aim;
    aim.add_value(is_player(target) ? Value{} : target.spawned ? Value{target.name} : Value{target.id});
    aim.add_number(deed.choice.side * 256U + deed.choice.action);
    aim.add_value(deed.argument);
    return aim.value();
}

bool can_be_left_to_a_bot(const Deed& deed) {
    return deed.kind != Deed::Kind::Throw && deed.kind != Deed::Kind::Begin && deed.kind != Deed::Kind::LetGo;
}

class Ambition {
public:
    Ambition(const std::shared_ptr<const Scene>& seen, EntityId player, Terrain& terrain,
             const Habits& habits)
        : seen_{*seen},
          habits_{habits},
          influence_{*seen, {}},
          planner_{*seen, influence_, terrain},
          start_{seen, player, influence_},
          graph_{ready_planner(), start_, std::size_t{32} << 20U} {}

    BotPlan find() {
        Disappointments disappointments;
        Search search{graph_, disappointments, first_state, Search::Scope::AllPlay};
        consider_actions_in(first_state);
        const auto may_stop = [&](std::size_t tries) {
            return tries >= fewest_tries && best_score_ <= good_enough_seconds;
        };
        for (std::size_t tries = 0; tries < most_tries && !may_stop(tries); ++tries) {
            const std::optional<StateId> state = search.step();
            if (search.is_exhausted()) break;
            if (!state) continue;
            if (!std::ranges::all_of(graph_[*state].deeds, can_be_left_to_a_bot) ||
                seconds_to(*state) / 4 >= best_score_) {
                search.close(*state);
                continue;
            }
            consider_changes_in(*state);
            consider_actions_in(*state);
        }
        return {steps_of(best_.deeds), best_.aim};
    }

private:
    Planner& ready_planner() {
        find_ambient(planner_, start_, 2);
        return planner_;
    }

    [[nodiscard]] float seconds_to(StateId state) const {
        return seen_.settings().seconds_in(graph_[state].now - seen_.now);
    }

    void consider(StateId state, const Deed* last, std::uint64_t aim, float score) {
        if (score >= best_score_) return;
        best_score_ = score;
        best_ = {graph_.deeds_to(state), aim};
        if (last) best_.deeds.push_back(*last);
    }

    void consider_actions_in(StateId state) {
        const Playthrough play = graph_.playthrough_of(state);
        for (const Transition& transition : graph_.transitions_of(state)) {
            const Deed& deed = transition.option.deed;
            if (deed.kind != Deed::Kind::Use || transition.option.is_refused_now) continue;
            const std::uint64_t aim = aim_of(play.scene(), deed);
            // Putting down what she has just fetched is new, and no progress.
            const Entity& target = *play.scene().entities.find(deed.target);
            if (is_held(target) && !is_player(target) && habits_.of(aim) > 0) continue;
            consider(state, &deed, aim,
                     seconds_to(state) + transition.option.cost + seconds_a_time * habits_.of(aim));
        }
    }

    /// A bag more in the van is nearer to whatever the van is waiting for.
    void consider_changes_in(StateId state) {
        for (const Fact& fact : graph_[state].situation.facts) {
            if (!fact.is_a_milestone) continue;
            consider(state, nullptr, fact.id,
                     seconds_to(state) / 4 + seconds_a_time * habits_.of(fact.id) / 5);
        }
    }

    /// With each door that is opened on the way, and without what a bot's legs see to by themselves.
    std::vector<Deed> steps_of(const std::vector<Deed>& deeds) {
        Playthrough play = start_;
        play_out(planner_, play, deeds);
        std::vector<Deed> steps;
        for (const DoneDeed& done : play.log.deeds) {
            const Deed::Kind kind = done.deed.kind;
            if (kind != Deed::Kind::Go && kind != Deed::Kind::Wait) steps.push_back(done.deed);
        }
        // The last may be a lift's ride away, which a bot's legs can manage even if this could not.
        if (!deeds.empty() && deeds.back().kind == Deed::Kind::Use &&
            (steps.empty() || steps.back().target != deeds.back().target))
            steps.push_back(deeds.back());
        return steps;
    }

    const Scene& seen_;
    const Habits& habits_;
    Influence influence_;
    Planner planner_;
    Playthrough start_;
    StateGraph graph_;
    BotPlan best_;
    float best_score_ = std::numeric_limits<float>::max();
};

}  // namespace

float Habits::of(std::uint64_t aim) const {
    const auto found = times_.find(aim);
    return found == times_.end() ? 0 : found->second;
}

void Habits::add(std::uint64_t aim, float times) {
    times_[aim] = std::max(of(aim) + times, 0.0F);
}

void Habits::fade_to(double seconds) {
    constexpr double half_life_seconds = 90;
    const auto kept = static_cast<float>(std::exp2(-std::abs(seconds - faded_at_) / half_life_seconds));
    faded_at_ = seconds;
    for (auto& [aim, times] : times_) {
        times *= kept;
    }
    std::erase_if(times_, [](const auto& entry) { return entry.second < 0.01F; });
}

BotPlan plan_something_new(const std::shared_ptr<const Scene>& seen, EntityId player, Terrain& terrain,
                           Habits& habits) {
    habits.fade_to(seen->settings().seconds_in(seen->now));
    BotPlan plan = Ambition{seen, player, terrain, habits}.find();
    habits.add(plan.aim, 1);
    return plan;
}

}  // namespace ilk
