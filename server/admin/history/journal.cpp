#include "server/admin/history/journal.hpp"

#include <algorithm>

#include "server/admin/history/explanation.hpp"
#include "server/admin/history/held_phase.hpp"
#include "shared/entity/query/trace.hpp"
#include "shared/entity/query/usable.hpp"

namespace ilk {
namespace {

PhaseSpan span_of(const StepDef* step, bool on_server) {
    std::optional<NetPolicy> policy;
    PhaseSpan span;
    if (step) {
        policy = step->policy;
        span.kind = step->kind;
    }
    span.user_leads = !on_server && leads_step(policy, {.is_user = true});
    span.server_leads = on_server || leads_step(policy, {.is_server = true});
    return span;
}

/// A request is judged from the pose that came with it, which the player may have left since.
Pose judged_pose(const RoomState& room, const Player& player, std::span<const RoomInput> inputs,
                 const Verdict& verdict) {
    const bool is_about_reach =
        verdict.why.reason == Reason::OutOfRange || verdict.why.reason == Reason::Blocked;
    if (verdict.outcome != Outcome::Rejected || !is_about_reach) return *player.track.pose();
    for (const RoomInput& input : inputs) {
        const auto* said = std::get_if<PhaseInput>(&input);
        if (said && said->phase.user == verdict.user && said->phase.request == verdict.request) {
            return vouched_pose(player.track, room.scene, said->phase.pose);
        }
    }
    return *player.track.pose();
}

/// It takes over the memory of `text`.
std::string label_in(std::string text, const Entity* entity) {
    if (entity && entity->name.empty()) return entity_label(*entity);
    text = entity ? std::string_view{entity->name} : "nothing";
    return text;
}

}  // namespace

void Journal::note(const RoomState& room, std::span<const RoomInput> inputs,
                   std::span<const RoomEvent> events) {
    histories_.note(room.scene);
    refusals_of_last_step_.clear();
    for (const PlayerPose& press : room.missed_presses) {
        note_refusal(std::make_shared<EndedUse>(explain_missed_press(room.scene, press)));
    }
    for (const RoomEvent& event : events) {
        if (const auto* phase = std::get_if<UsePhase>(&event)) note_phase(room, *phase);
        if (const auto* verdict = std::get_if<Verdict>(&event)) note_verdict(room, inputs, *verdict);
        if (const auto* notice = std::get_if<Notice>(&event)) note_notice(room.scene.now, *notice);
    }
    for (const RoomInput& input : inputs) {
        const auto* said = std::get_if<PhaseInput>(&input);
        if (!said || !is_held(room, said->phase)) continue;
        UseCourse* course = find_running(said->phase.user, said->phase.request);
        if (!course) continue;
        PhaseSpan& current = course->acting.began == never ? course->moving : course->acting;
        current.held_from = std::min(current.held_from, room.scene.now);
    }
}

UseCourse* Journal::find_running(EntityId user, RequestNumber request) {
    const auto found = std::ranges::find_if(
        running_, [&](const UseCourse& course) { return course.user == user && course.request == request; });
    return found == running_.end() ? nullptr : &*found;
}

void Journal::note_phase(const RoomState& room, const UsePhase& phase) {
    const Scene& scene = room.scene;
    if (phase.phase == Phase::Acting) {
        if (UseCourse* course = find_running(phase.user, phase.request)) course->acting.began = scene.now;
    }
    if (phase.phase != Phase::Moving) return;

    // A use that ended on this tick may have left its entity with no sides but those that were authored.
    const Entity* entity = scene.entities.find(phase.entity);
    std::span<const Side> sides;
    if (entity)
        sides = entity->blueprint->sides.empty() ? sides_of(scene, *entity) : entity->blueprint->sides;
    const Side* side = phase.side < sides.size() ? &sides[phase.side] : nullptr;
    const StepDef* move = side && side->move ? &*side->move : nullptr;
    const StepDef* action =
        side && phase.action < side->actions.size() ? &side->actions[phase.action].step : nullptr;
    const auto player = room.players.find(phase.user);
    const bool on_server = player != room.players.end() && player->second.on_server;

    running_.push_back({phase.user, phase.request, phase.entity, phase.side, phase.action,
                        span_of(move, on_server), span_of(action, on_server)});
    running_.back().moving.began = scene.now;
}

void Journal::note_verdict(const RoomState& room, std::span<const RoomInput> inputs, const Verdict& verdict) {
    const Scene& scene = room.scene;
    const Entity* entity = scene.entities.find(verdict.entity);
    EndedUse& use = ended_.next();
    use = {.course = {verdict.user, verdict.request, verdict.entity},
           .verdict = verdict,
           .ended = scene.now,
           .user_name = label_in(std::move(use.user_name), scene.entities.find(verdict.user)),
           .entity_name = label_in(std::move(use.entity_name), entity)};
    if (UseCourse* course = find_running(verdict.user, verdict.request)) {
        use.course = std::exchange(*course, running_.back());
        running_.pop_back();
    }

    const auto player = room.players.find(verdict.user);
    if (entity && player != room.players.end() && player->second.track.pose()) {
        const Vec3 eye = world_eye(scene, judged_pose(room, player->second, inputs, verdict), scene.now);
        use.sight = SightLine{eye, nearest_point(scene, *entity, eye, scene.now)};
    }
    explain(use, scene, histories_, running_);
    if (use.is_refusal()) note_refusal(std::make_shared<EndedUse>(use));
}

void Journal::note_refusal(const SharedUse& use) {
    refusals_.next() = use;
    refusals_of_last_step_.push_back(use);
}

void Journal::note_notice(Tick now, const Notice& notice) {
    if (notice.kind != Notice::Kind::Output && notice.kind != Notice::Kind::Problem) return;
    Firing& firing = notice.kind == Notice::Kind::Output ? outputs_.next() : problems_.next();
    firing.tick = now;
    firing.entity = notice.entity;
    firing.name = notice.name;
}

}  // namespace ilk
