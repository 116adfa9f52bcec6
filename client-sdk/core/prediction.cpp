#include "client-sdk/core/prediction.hpp"

#include <algorithm>
#include <set>

#include "shared/entity/query/conditions.hpp"
#include "shared/entity/state/field.hpp"
#include "shared/use/move_rules.hpp"

namespace ilk {
namespace {

constexpr std::array phases_of_a_use{Phase::Moving, Phase::Acting, Phase::Ending};

/// Work that is older than this is played as if it were this old, which bounds what one update can cost.
constexpr float longest_replay_seconds = 10;

Tick earlier(Tick moment, Tick lead) {
    if (moment == never) return never;
    return static_cast<Tick>(std::max<std::int64_t>(std::int64_t{moment} - lead, -never));
}

void shift_moments(Entity& entity, Tick lead) {
    for_each_field(*entity.type, [&](const Field& field) {
        if (field.is_moment) field.set(entity, earlier(std::get<Tick>(field.get(entity)), lead));
    });
}

bool can_go_on(const Scene& scene, const UsePlan& plan, const UseEffects& effects) {
    if (!scene.entities.find_live(plan.entity)) return false;
    const ConditionTime time = effects.accepted ? ConditionTime::RunningPaid : ConditionTime::Running;
    return !check_conditions(scene, plan, time).refusal;
}

}  // namespace

std::optional<Tick> Prediction::Use::lead(Phase phase) const {
    const Stage& both = stage(phase);
    if (!both.local || !both.server) return std::nullopt;
    return std::max(*both.server - *both.local, 0);
}

Phase Prediction::Use::unplayed() const {
    if (answered || doomed) return Phase::None;
    for (const Phase phase : phases_of_a_use) {
        if (stage(phase).local && !stage(phase).server && !stage(phase).played) return phase;
    }
    return Phase::None;
}

void Prediction::follow(RequestNumber request, const UsePlan& plan) {
    uses_.try_emplace(request, Use{.plan = plan});
}

void Prediction::reach(const UsePhase& local, Tick now) {
    const auto found = uses_.find(local.request);
    if (found == uses_.end() || found->second.answered) return;
    Use& use = found->second;
    use.stage(local.phase).local = now;
    use.interrupted = local.interrupted;
    use.argument = local.argument;
}

void Prediction::hear(const UsePhase& from_server) {
    const auto found = uses_.find(from_server.request);
    if (found == uses_.end()) return;
    Stage& stage = found->second.stage(from_server.phase);
    if (!stage.server) stage.server = static_cast<Tick>(std::max(from_server.tick, 0.0));
}

void Prediction::hear(const Verdict& verdict) {
    const auto found = uses_.find(verdict.request);
    if (found == uses_.end()) return;
    Use& use = found->second;
    use.answered = true;
    // The other ending was never shown here, so there is no timeline of ours for it to keep.
    if (use.interrupted == (verdict.outcome == Outcome::Committed)) use.stage(Phase::Ending).local.reset();
}

void Prediction::follow(RequestNumber request, OwnMove move, Tick now) {
    uses_.try_emplace(request, Use{.move = std::move(move)}).first->second.stage(Phase::Ending).local = now;
}

void Prediction::hear_move(const Verdict& verdict, Tick server_tick) {
    const auto found = uses_.find(verdict.request);
    if (found == uses_.end()) return;
    found->second.answered = true;
    if (verdict.accepted) {
        found->second.stage(Phase::Ending).server = server_tick;
        return;
    }
    // The server will refuse what was built on it, so all of that goes back in this one frame.
    RequestNumber failed = verdict.request;
    for (auto& [request, later] : uses_) {
        if (!later.move || later.move->move.after != failed) continue;
        later.answered = true;
        failed = request;
    }
}

void Prediction::rename_stack(RequestNumber request, EntityId made) {
    for (auto& [number, use] : uses_) {
        if (use.move) ilk::rename_stack(use.move->move, request, made);
        for (EntityId* id : {&use.plan.aimed, &use.plan.entity}) {
            if (*id == provisional_id(request)) *id = made;
        }
    }
}

RequestNumber Prediction::last_open_transfer() const {
    RequestNumber last = 0;
    for (const auto& [request, use] : uses_) {
        if (use.move && use.move->move.kind == Move::Kind::Transfer && !use.answered && !use.doomed)
            last = request;
    }
    return last;
}

void Prediction::give_up() {
    uses_.clear();
    touches_ = {};
    bodies_ = {};
}

bool Prediction::is_decided(RequestNumber request, Phase phase) const {
    const auto found = uses_.find(request);
    return found == uses_.end() || found->second.answered || found->second.stage(phase).server;
}

std::optional<Tick> Prediction::lead_of(const Cause& cause) const {
    if (cause.is_touch()) return touches_.lead_of(cause);
    const auto found = uses_.find(cause.request);
    if (found == uses_.end() || cause.phase > Phase::Ending) return std::nullopt;
    return found->second.lead(cause.phase);
}

void Prediction::forget_finished(const Mirror& mirror) {
    std::set<RequestNumber> at_work;
    std::set<RequestNumber> touches_at_work;
    const auto note = [&](const Cause& cause) {
        (cause.is_touch() ? touches_at_work : at_work).insert(cause.request);
    };
    for (const EntityId id : mirror.waking) {
        note(mirror.scene.entities.find(id)->cause);
    }
    for (const QueuedInput& input : mirror.pending_inputs) {
        note(input.cause);
    }
    touches_.forget_finished(touches_at_work);
    std::erase_if(uses_,
                  [&](const auto& entry) { return entry.second.answered && !at_work.contains(entry.first); });
}

void Prediction::start_over(const Mirror& mirror) {
    Scene& scene = scene_.emplace(scene_over(mirror.scene));
    for (const EntityId id : mirror.waking) {
        const std::optional<Tick> lead = lead_of(scene.entities.find(id)->cause);
        if (!lead) continue;
        Entity& entity = scene.entities.edit(id);
        shift_moments(entity, *lead);
        scene.event_queue.timers.emplace(entity.wake_at, id);
    }
    for (QueuedInput input : mirror.pending_inputs) {
        const std::optional<Tick> lead = lead_of(input.cause);
        if (!lead) continue;
        input.due = earlier(input.due, *lead);
        scene.event_queue.inputs.append(std::move(input));
    }
    for (auto& [request, use] : uses_) {
        rewind(mirror, use);
    }
    touches_.rewind();
}

/// Takes the use back to where the server is with it.
void Prediction::rewind(const Mirror& mirror, Use& use) {
    for (Stage& stage : use.stages) {
        stage.played = false;
    }
    use.doomed = false;
    use.acted_through = never;
    // The server does not say what a running use has paid or is owed, so what was predicted of that stands.
    use.effects =
        use.stage(Phase::Acting).server ? use.effects_before_ending.value_or(use.effects) : UseEffects{};

    const std::optional<Tick> lead = use.lead(Phase::Acting);
    if (use.answered || !lead || !acts_every_tick(use.plan)) return;
    use.acted_through = std::max(*use.stage(Phase::Acting).local, mirror.tick - *lead);
    EntityStore& entities = scene_->entities;
    const bool is_shifted = entities.changes().contains(use.plan.entity);
    if (!is_shifted && entities.find_live(use.plan.entity))
        shift_moments(entities.edit(use.plan.entity), *lead);
}

Tick Prediction::next_busy_tick() const {
    Tick next = std::min(scene_->event_queue.next_due(), touches_.next_unplayed_tick());
    for (const auto& [request, use] : uses_) {
        if (use.unplayed() != Phase::None) next = std::min(next, *use.stage(use.unplayed()).local);
        if (use.acted_through != never) next = std::min(next, use.acted_through + 1);
    }
    return next;
}

void Prediction::play_phase(Dispatcher& world, RequestNumber request, Use& use, Phase phase) {
    use.stage(phase).played = true;
    if (phase == Phase::Ending) {
        use.acted_through = never;
        use.effects_before_ending = use.effects;
    }

    if (phase == Phase::Ending && use.interrupted) {
        affect_on_interrupt(world, use.plan, request, use.effects);
    } else if (!can_go_on(world.scene(), use.plan, use.effects)) {
        use.doomed = true;
    } else if (phase == Phase::Moving) {
        affect_on_start(world, use.plan, request);
    } else if (phase == Phase::Acting) {
        affect_on_acting(world, use.plan, request, use.effects);
        if (acts_every_tick(use.plan)) use.acted_through = world.scene().now;
    } else {
        affect_on_commit(world, use.plan, request, use.effects, use.argument);
    }
}

void Prediction::play_move(Dispatcher& world, RequestNumber request, Use& use) {
    const Scene& scene = world.scene();
    const auto& [user, move, pose] = *use.move;
    use.stage(Phase::Ending).played = true;
    const auto below = uses_.find(move.after);
    const Entity* player = scene.entities.find(user);
    use.doomed = !player || (below != uses_.end() && below->second.doomed);
    if (use.doomed) return;
    const auto now = static_cast<double>(scene.now);
    CheckedMove checked = check_move(scene, user, move, {in_seat(*player, pose), now, now});
    // A replay has her vehicle where the server last had it, and she got out where she had driven it to.
    if (move.kind == Move::Kind::Dismount) checked.move.vector = move.vector;
    use.doomed = static_cast<bool>(checked.refusal);
    if (!use.doomed) make_move(world, checked, request);
}

/// One tick of one use, in the server's order.
void Prediction::play(Dispatcher& world, RequestNumber request, Use& use) {
    const Tick now = world.scene().now;
    if (use.acted_through < now) {
        const bool goes_on = use.stage(Phase::Ending).local.value_or(never) >= now &&
                             can_go_on(world.scene(), use.plan, use.effects);
        use.acted_through = goes_on ? now : never;
        if (goes_on) affect_while_acting(world, use.plan, request, use.effects);
    }
    for (Phase phase = use.unplayed(); phase != Phase::None && *use.stage(phase).local <= now;
         phase = use.unplayed()) {
        if (use.move) {
            play_move(world, request, use);
        } else {
            play_phase(world, request, use, phase);
        }
    }
    world.run_due();
}

void Prediction::run_to(const Mirror& mirror, Tick now, Notices& notices) {
    if (!scene_) forget_finished(mirror);
    if (uses_.empty() && touches_.is_idle() && bodies_.empty()) return;
    if (!scene_) start_over(mirror);

    Scene& scene = *scene_;
    const Tick oldest = now - scene.settings().ticks_covering(longest_replay_seconds);
    for (Tick tick = next_busy_tick(); tick <= now; tick = next_busy_tick()) {
        scene.now = std::max(tick, oldest);
        Dispatcher world{scene, notices, Dispatcher::Mode::Prediction};
        world.run_due();
        for (auto& [request, use] : uses_) {
            play(world, request, use);
        }
        touches_.play(world, mirror.player);
    }
    scene.now = now;
    bodies_.show(scene, mirror.player);
}

}  // namespace ilk
