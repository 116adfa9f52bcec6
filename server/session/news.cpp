#include "server/session/news.hpp"

#include <algorithm>

#include "server/room/running_use.hpp"
#include "shared/base/overloaded.hpp"
#include "shared/entity/entity_class.hpp"

namespace ilk {
namespace {

/// No event names this id, as one with no cause names `None`.
constexpr Viewer bystander{EntityId{~std::uint32_t{0}}};

bool is_told(const Notice& notice, const Viewer& viewer) {
    switch (notice.kind) {
        case Notice::Kind::Cue:
            return true;
        case Notice::Kind::Item:
            return notice.entity == viewer.player;
        case Notice::Kind::State:
            return notice.cause.user == viewer.player;
        case Notice::Kind::Used:
        case Notice::Kind::Output:
        case Notice::Kind::Problem:
            return viewer.trusted;
    }
    return false;
}

Notice as_seen(const Scene& scene, Notice notice, const Viewer& viewer) {
    if (notice.cause.user != viewer.player) notice.cause = {};
    const Entity* entity = scene.entities.find(notice.entity);
    if (notice.kind == Notice::Kind::Cue && entity && entity->secret) notice.value = {};
    return notice;
}

bool moved_since(const Track& track, Tick tick) {
    const std::vector<Track::Point>& history = track.history;
    for (std::size_t index = history.size(); index-- > 0 && history[index].tick > tick;) {
        if (index == 0 || history[index].pose != history[index - 1].pose) return true;
    }
    return false;
}

}  // namespace

News::News(const Room& room, std::span<const RoomEvent> events, const Switches& switches_before)
    : scene_(room.scene()), events_(events), common_{.tick = scene_.now} {
    if (scene_.switches != switches_before) common_.switches = scene_.switches;
    add_patches(common_, bystander.player);
    add_events(common_, bystander);

    const Overloaded note_whom{
        [&](const Notice& notice) {
            if (is_told(notice, {notice.cause.user})) concerned_.insert(notice.cause.user);
            if (notice.kind == Notice::Kind::Item) concerned_.insert(notice.entity);
        },
        [&](const Correction& correction) { concerned_.insert(correction.player); },
        [&](const AimShown& shown) { concerned_.insert(shown.player); },
        [](const auto&) {},
    };
    for (const RoomEvent& event : events) {
        std::visit(note_whom, event);
    }
}

void News::add_patches(ServerBatch& batch, EntityId viewer) const {
    for (const auto& [id, before] : scene_.entities.changes()) {
        EntityPatch patch = patch_for(scene_, before ? &*before : nullptr, *scene_.entities.find(id), viewer);
        if (!patch.empty()) batch.patches.push_back(std::move(patch));
    }
}

void News::add_events(ServerBatch& batch, const Viewer& viewer) const {
    const Overloaded add{
        [&](const UsePhase& phase) { batch.phases.push_back(phase); },
        [&](const Verdict& verdict) {
            if (viewer.trusted && verdict.user != viewer.player) batch.verdicts.push_back(verdict);
        },
        [&](const Notice& notice) {
            if (is_told(notice, viewer)) batch.notices.push_back(as_seen(scene_, notice, viewer));
        },
        [&](const Correction& correction) {
            if (correction.player == viewer.player) batch.correction = correction;
        },
        [&](const AimShown& shown) {
            if (shown.player == viewer.player) batch.shapes = shown.shapes;
        },
        [](const auto&) {},
    };
    for (const RoomEvent& event : events_) {
        std::visit(add, event);
    }
}

bool News::concerns(const Viewer& viewer) const {
    return (viewer.trusted && !events_.empty()) || concerned_.contains(viewer.player) ||
           scene_.entities.changes().contains(viewer.player);
}

ServerBatch News::for_viewer(const Viewer& viewer) const {
    ServerBatch batch{.tick = common_.tick, .switches = common_.switches};
    // Of all the patches, only that of its own body can differ.
    if (scene_.entities.changes().contains(viewer.player)) {
        add_patches(batch, viewer.player);
    } else {
        batch.patches = common_.patches;
    }
    add_events(batch, viewer);
    return batch;
}

std::vector<Notice> News::cues_for_newcomer() const {
    std::vector<Notice> cues;
    std::ranges::copy_if(common_.notices, std::back_inserter(cues), [&](const Notice& notice) {
        return notice.kind == Notice::Kind::Cue && scene_.entities.find_live(notice.entity);
    });
    return cues;
}

const std::vector<QueuedInput>& News::inputs_caused_by(EntityId player) const {
    static const std::vector<QueuedInput> none;
    if (!caused_) {
        caused_.emplace();
        for (const auto& [due, input] : scene_.agenda.inputs) {
            if (input.cause) (*caused_)[input.cause.user].push_back(input);
        }
    }
    const auto found = caused_->find(player);
    return found == caused_->end() ? none : found->second;
}

bool has_nothing_to_tell(const ServerBatch& batch) {
    return !batch.switches && batch.patches.empty() && batch.phases.empty() && batch.verdicts.empty() &&
           batch.notices.empty() && !batch.pending_inputs && !batch.correction && batch.shapes.empty() &&
           batch.results.empty();
}

Verdict as_its_user_sees(Verdict verdict) {
    if (verdict.why.secret) {
        verdict.why.measured = 0;
        verdict.why.limit = 0;
    }
    return verdict;
}

ServerBatch welcome_batch(const Room& room, EntityId player) {
    const Scene& scene = room.scene();
    Welcome welcome{.player = player,
                    .rules_revision = rules_revision,
                    .epoch = room.state().players.at(player).track.epoch,
                    .settings = scene.settings(),
                    .solids = scene.level->solids()};
    for (const EntityClass* type : entity_classes()) {
        welcome.classes.push_back({std::string{type->name}, {type->states.begin(), type->states.end()}});
    }

    ServerBatch batch{.tick = scene.now, .switches = scene.switches};
    for (const auto& [id, other] : room.state().players) {
        if (other.track.pose()) welcome.poses.push_back({id, *other.track.pose()});
        if (!other.use) continue;
        const Execution& execution = other.use->execution;
        batch.phases.push_back(phase_message(execution, Phase::Moving, other.use->began));
        if (execution.phase() == Phase::Acting) {
            batch.phases.push_back(phase_message(execution, Phase::Acting, execution.phase_began()));
        }
    }
    batch.welcome = std::move(welcome);
    return batch;
}

std::vector<EntityPatch> describe_entities(const Scene& scene, EntityId viewer) {
    std::vector<EntityPatch> patches;
    for (const EntityId id : scene.entities.all()) {
        const Entity& entity = *scene.entities.find(id);
        const bool is_forgotten = entity.spawned && entity.removed;
        if (!is_forgotten && !entity.is_template)
            patches.push_back(patch_for(scene, nullptr, entity, viewer));
    }
    return patches;
}

ServerPulse pulse_of(const Room& room) {
    constexpr Tick repeats = 3;
    constexpr std::uint32_t ticks_between_reminders = 15;
    ServerPulse pulse{.tick = room.scene().now};
    for (const auto& [id, player] : room.state().players) {
        if (!player.track.pose()) continue;
        const std::uint32_t turn = static_cast<std::uint32_t>(pulse.tick) + static_cast<std::uint32_t>(id);
        if (turn % ticks_between_reminders == 0 || moved_since(player.track, pulse.tick - repeats)) {
            pulse.poses.push_back({id, *player.track.pose()});
        }
    }
    return pulse;
}

}  // namespace ilk
