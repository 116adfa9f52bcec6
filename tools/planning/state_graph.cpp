#include "tools/planning/state_graph.hpp"

#include <algorithm>
#include <ranges>

#include "tools/planning/doing.hpp"
#include "tools/planning/walking.hpp"

namespace ilk {
namespace {

/// A door that opens for good need not be raced, so the state in which it is on its way need not be searched.
void wait_if_nothing_is_lost(Planner& planner, Playthrough& play) {
    constexpr float longest_seconds = 10;
    const auto is_soon = [&](const Countdown& countdown) {
        return !planner.ambient.contains(countdown.id) &&
               play.scene().settings().seconds_in(countdown.left) <= longest_seconds;
    };
    std::vector<Countdown> countdowns =
        play.is_over() ? std::vector<Countdown>{} : countdowns_of(planner, play);
    if (countdowns.empty() || !std::ranges::all_of(countdowns, is_soon)) return;

    const Scene& before = play.scene();
    const auto is_a_lift = [&](const Countdown& countdown) {
        const Entity& entity = *before.entities.find(countdown.entity);
        return entity.solid && entity.type->name != "door";
    };
    if (play.crew().size() > 1 && std::ranges::any_of(countdowns, is_a_lift)) return;

    Playthrough later = play;
    const auto has_changed = [&](const auto& change) {
        const EntityId id = change.first;
        return !is_mute(planner, *later.scene().entities.find(id)) &&
               digest_of(planner, later.scene(), id) != digest_of(planner, before, id);
    };
    for (Tick left = before.settings().ticks_covering(longest_seconds); !countdowns.empty();) {
        for (Tick due = std::ranges::min(countdowns, {}, &Countdown::left).left; due > 0; --due) {
            later.tick();
            if (--left < 0 || later.is_over() ||
                std::ranges::any_of(later.scene().entities.changes(), has_changed))
                return;
        }
        countdowns = countdowns_of(planner, later);
    }
    const auto zones_in = [&](const Scene& scene) {
        planner.terrain.arrange(scene);
        return planner.terrain.zones().all().size();
    };
    if (zones_in(before) == zones_in(later.scene())) play = std::move(later);
}

void note_what_gave_way(Planner& planner, const Scene& before, const Scene& after) {
    for (const EntityId id : before.entities.all()) {
        const Entity* was = before.entities.find_live(id);
        const Entity* is = after.entities.find_live(id);
        if (was && was->solid && (!is || !is->solid || is->motion.to != was->motion.to))
            planner.findings[pattern_of(*was)].has_given_way = true;
    }
}

std::size_t bytes_of(const Playthrough& play, const Scene& world) {
    constexpr std::size_t bytes_of_an_entity = 2048;
    constexpr std::size_t entities_in_the_rest = 48;
    return (play.scene().entities.size() - world.entities.size() + entities_in_the_rest) * bytes_of_an_entity;
}

}  // namespace

bool play_out(Planner& planner, Playthrough& play, std::span<const Deed> deeds) {
    for (const Deed& deed : deeds) {
        if (play.is_over()) break;
        const Tick began = play.scene().now;
        perform(planner, play, deed);
        if (play.scene().now == began) return false;
        wait_if_nothing_is_lost(planner, play);
    }
    return true;
}

void play_what_can_be(Planner& planner, Playthrough& play, std::span<const Deed> deeds,
                      std::vector<Deed>& done) {
    constexpr int most_left_undone = 4;
    int left_undone = 0;
    for (Deed deed : deeds) {
        if (play.is_over() || left_undone > most_left_undone) return;
        bool is_done = play_out(planner, play, {&deed, 1});
        if (!is_done && deed.manner == Deed::Manner::Plain) {
            deed.manner = Deed::Manner::OpeningDoors;
            is_done = play_out(planner, play, {&deed, 1});
        }
        if (is_done) done.push_back(deed);
        left_undone += is_done ? 0 : 1;
    }
}

StateGraph::StateGraph(Planner& planner, Playthrough start, std::size_t bytes)
    : planner_{planner}, start_{std::move(start)}, spare_bytes_{bytes} {
    start_.log = {};
    std::ignore = add(first_state, {}, start_, situation_of(planner, start_));
}

StateId StateGraph::add(StateId parent, std::vector<Deed> deeds, Playthrough play, Situation situation) {
    const Tick slack = play.scene().settings().ticks_covering(0.1F);
    const auto [first, last] = by_key_.equal_range(situation.key);
    for (auto entry = first; entry != last && !play.is_over(); ++entry) {
        const Situation& known = states_[entry->second].situation;
        if (known.time_left >= situation.time_left - slack &&
            known.time_to_deadlines >= situation.time_to_deadlines - 10 * slack)
            return entry->second;
    }

    const auto id = static_cast<StateId>(states_.size());
    if (!play.is_over()) by_key_.emplace(situation.key, id);
    states_.push_back({parent, std::move(deeds), std::exchange(play.log, {}).steps, play.scene().now,
                       std::move(situation), play.goal().is_met(), play.is_over()});
    keep(id, std::move(play));
    return id;
}

void StateGraph::keep(StateId id, Playthrough play) {
    const std::size_t bytes = bytes_of(play, planner_.world);
    kept_.push_front({id, std::move(play), bytes});
    kept_by_state_[id] = kept_.begin();
    for (kept_bytes_ += bytes; kept_bytes_ > spare_bytes_ && kept_.size() > 1; kept_.pop_back()) {
        kept_bytes_ -= kept_.back().bytes;
        kept_by_state_.erase(kept_.back().state);
    }
}

Playthrough StateGraph::playthrough_of(StateId id) {
    std::vector<StateId> to_play;
    StateId known = id;
    for (; known != first_state && !kept_by_state_.contains(known); known = states_[known].parent) {
        to_play.push_back(known);
    }
    if (known != first_state) kept_.splice(kept_.begin(), kept_, kept_by_state_.at(known));
    Playthrough play = known == first_state ? start_ : kept_.front().play;
    for (const StateId state : std::views::reverse(to_play)) {
        play.replay(states_[state].steps, states_[state].now);
    }
    if (!to_play.empty()) keep(id, play);
    return play;
}

StateId StateGraph::last_calm_state(StateId id) const {
    while (id != first_state && !states_[id].situation.is_calm) {
        id = states_[id].parent;
    }
    return id;
}

/// She has stood idle while the others set off what is now under way.
bool StateGraph::could_have_prepared(StateId id, std::size_t player) const {
    constexpr std::size_t most_deeds_since = 8;
    std::size_t deeds = 0;
    const auto is_hers = [&](const Deed& deed) {
        return deed.player == player && deed.kind != Deed::Kind::Wait;
    };
    for (const StateId calm = last_calm_state(id); id != calm; id = states_[id].parent) {
        deeds += states_[id].deeds.size();
        if (deeds > most_deeds_since || std::ranges::any_of(states_[id].deeds, is_hers)) return false;
    }
    return deeds > 0;
}

const std::vector<Transition>& StateGraph::transitions_of(StateId id) {
    std::optional<std::vector<Transition>>& transitions = states_[id].transitions;
    if (transitions) return *transitions;
    transitions.emplace();
    if (states_[id].is_over) return *transitions;

    for (Option& option : options_in(planner_, playthrough_of(id), states_[id].situation)) {
        transitions->push_back({option});
        const bool has_a_place = option.deed.kind <= Deed::Kind::Go && option.deed.kind != Deed::Kind::LetGo;
        if (!has_a_place || option.deed.manner != Deed::Manner::Plain ||
            !could_have_prepared(id, option.deed.player))
            continue;
        option.deed.manner = Deed::Manner::Prepared;
        option.cost += 1;
        transitions->push_back({option});
    }
    return *transitions;
}

std::vector<Deed> StateGraph::deeds_for(StateId from, const Deed& deed) const {
    std::vector<Deed> deeds;
    if (deed.kind == Deed::Kind::CatchUp) {
        for (StateId id = from; id != first_state; id = states_[id].parent) {
            if (!states_[id].has_fetched_an_item || states_[id].deeds.back().player != deed.number) continue;
            Deed& copy = *deeds.insert(deeds.begin(), states_[id].deeds.back());
            copy.player = deed.player;
            copy.manner = Deed::Manner::OpeningDoors;
        }
        return deeds;
    }
    deeds = {deed};
    if (deed.manner != Deed::Manner::Prepared) return deeds;
    for (StateId id = from; id != last_calm_state(from); id = states_[id].parent) {
        deeds.insert(deeds.begin(), states_[id].deeds.begin(), states_[id].deeds.end());
    }
    deeds.insert(deeds.begin(), deed)->manner = Deed::Manner::Approaching;
    return deeds;
}

Transition StateGraph::follow(StateId from, std::size_t index) {
    std::vector<Transition>& transitions = *states_[from].transitions;
    if (std::exchange(transitions[index].is_tried, true)) return transitions[index];
    ++tries_;

    const Deed deed = transitions[index].option.deed;
    const Deed::Manner manner = deed.manner;
    const StateId parent = manner == Deed::Manner::Prepared ? last_calm_state(from) : from;
    const Playthrough before = playthrough_of(parent);
    Playthrough play = before;
    std::vector<Deed> deeds = deeds_for(from, deed);
    if (deed.kind == Deed::Kind::CatchUp) {
        play_what_can_be(planner_, play, std::exchange(deeds, {}), deeds);
        if (deeds.empty()) return transitions[index];
    } else if (!play_out(planner_, play, deeds)) {
        return transitions[index];
    }
    note_what_gave_way(planner_, before.scene(), play.scene());
    for (const auto& [source, output] : play.log.outputs) {
        planner_.findings[source].outputs.insert(output);
    }
    if (play.draws() != before.draws()) planner_.doubt("chance plays a part, and only one seed was tried");
    Situation situation = situation_of(planner_, play);

    Transition& transition = transitions[index];
    transition.ticks = play.scene().now - before.scene().now;
    if (!play.is_over() && parent == from) {
        const Standing was{before, states_[from].situation};
        transition.gain = gain_between(planner_, was, {play, situation});
        transition.is_a_loss = gain_between(planner_, {play, situation}, was) != Gain::Doubtful;
    }
    const bool starts_a_second_timer =
        !states_[from].situation.is_calm &&
        situation.countdowns.size() > states_[from].situation.countdowns.size() &&
        before.scene().settings().seconds_in(states_[from].situation.time_left) > 2;
    const bool has_fetched = lacks_an_item_of(before.body_of(deed.player), play.body_of(deed.player));
    const std::size_t known = states_.size();
    transition.to = add(parent, std::move(deeds), std::move(play), std::move(situation));
    if (states_.size() > known) states_.back().has_fetched_an_item = has_fetched;

    if (starts_a_second_timer && manner == Deed::Manner::Plain &&
        transition.option.deed.kind == Deed::Kind::Use) {
        Option late = transition.option;
        late.deed.manner = Deed::Manner::Late;
        late.cost += 6;
        transitions.push_back({late});
    }
    return transitions[index];
}

std::optional<StateId> StateGraph::after(std::span<const Deed> deeds) {
    Playthrough play = start_;
    if (!play_out(planner_, play, deeds)) return std::nullopt;
    Situation situation = situation_of(planner_, play);
    return add(first_state, {deeds.begin(), deeds.end()}, std::move(play), std::move(situation));
}

std::vector<Deed> StateGraph::deeds_to(StateId id) const {
    std::vector<Deed> deeds;
    for (; id != first_state; id = states_[id].parent) {
        deeds.insert(deeds.begin(), states_[id].deeds.begin(), states_[id].deeds.end());
    }
    return deeds;
}

}  // namespace ilk
