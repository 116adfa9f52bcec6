#include "server/room/room.hpp"

#include <algorithm>

#include "server/room/characters.hpp"
#include "server/room/commands.hpp"
#include "server/room/lone_poses.hpp"
#include "server/room/move_requests.hpp"
#include "server/room/movement.hpp"
#include "server/room/owned_bodies.hpp"
#include "server/room/path_walk.hpp"
#include "server/room/players.hpp"
#include "server/room/requests.hpp"
#include "server/room/restoring.hpp"
#include "server/room/running_use.hpp"
#include "shared/base/overloaded.hpp"
#include "shared/entity/query/aiming.hpp"
#include "shared/entity/wiring/touch.hpp"

namespace ilk {
namespace {

/// Null for a player who has left, whose last packets may still arrive.
Player* hear_from(Turn& turn, EntityId id) {
    Player* player = turn.find_player(id);
    if (!player) return nullptr;
    player->last_heard = turn.scene.now;
    follow_presence(turn, *player);
    return player;
}

void show_aim(Turn& turn, const DebugAim& input) {
    const Player* player = hear_from(turn, input.player);
    if (!player || !player->track.pose()) return;
    const PoseReport claim{input.pose, player->track.sequence, player->track.epoch};
    const Pose pose = vouched_pose(player->track, turn.scene, claim);
    if (input.found_nothing) turn.room.missed_presses.push_back({player->id, pose});
    if (!turn.scene.switches.debug_player_use) return;
    AimShown shown{.player = player->id};
    std::ignore = aim(turn.scene, player->id, pose, turn.scene.now, &shown.shapes);
    turn.tell(std::move(shown));
}

void take_input(Turn& turn, const RoomInput& input) {
    const Overloaded take{
        [&](const Join& join) { add_player(turn, join); },
        [&](const Leave& leave) {
            Player* player = turn.find_player(leave.player);
            if (player && leave.may_return) lose_player(turn, *player);
            if (player && !leave.may_return) remove_player(turn, leave.player);
        },
        [&](const PoseInput& moved) {
            Player* player = hear_from(turn, moved.player);
            if (!player) return;
            for (const BodyPose& body : moved.bodies) {
                receive_body_pose(turn, *player, body);
            }
            if (moved.pose) receive_lone_pose(turn, *player, *moved.pose);
            if (!moved.path.points.empty()) receive_path(turn, *player, moved.path);
        },
        [&](const PhaseInput& said) {
            Player* player = hear_from(turn, said.phase.user);
            if (!player) return;
            if (said.phase.pose) receive_lone_pose(turn, *player, *said.phase.pose);
            receive_phase(turn, *player, said);
        },
        [&](const DebugAim& debug) { show_aim(turn, debug); },
        [&](const CommandInput& given) { turn.tell(run_command(turn, given)); },
        [&](const Suspend& suspend) { turn.room.suspension = suspend.why; },
        [&](const Stall& stall) {
            note_stall_for_bodies(turn.room, stall.ticks);
            for (auto& [id, player] : turn.room.players) {
                note_stall(player.track, turn.scene, stall.ticks);
            }
        },
        [&](const Complaint& complaint) { turn.world.problem(complaint.entity, complaint.text); },
    };
    std::visit(take, input);
}

/// The players with something to decide, in an order that favours no id.
ShortList<Player*, 64> draw_lots(RoomState& room) {
    ShortList<Player*, 64> busy;
    for (auto& [id, player] : room.players) {
        if (player.use || !player.waiting.empty()) busy.push_back(&player);
    }
    room.arbiter.shuffle(std::span{busy.begin(), busy.size()});
    return busy;
}

bool has_removed_any(const Scene& scene) {
    const auto is_removed = [&](const auto& change) { return !scene.entities.find_live(change.first); };
    return std::ranges::any_of(scene.entities.changes(), is_removed);
}

/// Observers hear of a use's end on the tick of its entity's removal. An end may remove more, hence the loop.
void end_uses_of_removed(Turn& turn, std::span<Player* const> players) {
    for (bool any_ended = true; any_ended;) {
        turn.settle();
        any_ended = false;
        for (Player* player : players) {
            if (!player->use || turn.scene.entities.find_live(player->use->plan.entity)) continue;
            interrupt_use(turn, *player, {Reason::Removed});
            any_ended = true;
        }
    }
}

}  // namespace

Room::Room(std::shared_ptr<const Scene> world, std::uint64_t seed, const Save* save)
    : world_(std::move(world)), state_{.scene = scene_over(*world_), .arbiter = {~seed}} {
    state_.scene.now = -1;
    state_.scene.random = {seed};
    if (save) restore(state_, *save);
}

void Room::forget_removed() {
    EntityStore& entities = state_.scene.entities;
    std::vector<EntityId> gone;
    for (const auto& [id, before] : entities.changes()) {
        const Entity& entity = *entities.find(id);
        if (entity.removed && entity.spawned) gone.push_back(id);
    }
    entities.forget_changes();
    for (const EntityId id : gone) {
        remember_name(state_, *entities.find(id));
        entities.erase(id);
    }
}

const std::vector<RoomEvent>& Room::step(std::span<const RoomInput> inputs) {
    events_.clear();
    forget_removed();
    ++state_.scene.now;
    notices_.clear();
    state_.missed_presses.clear();
    if (state_.scene.chain_log) state_.scene.chain_log->links.clear();
    Turn turn{state_, notices_, events_};
    start_scripts(turn);

    clear_up_last_run(turn);
    turn.settle();
    for (const RoomInput& input : inputs) {
        take_input(turn, input);
    }

    for (auto& [id, player] : state_.players) {
        if (is_silent(state_.scene, player)) follow_presence(turn, player);
        if (player.track.ahead.size() > 0) walk_path(turn, player);
        hold_key(turn, player);
    }

    const ShortList<Player*, 64> busy = draw_lots(state_);
    for (Player* player : busy) {
        turn.settle();
        if (is_silent(state_.scene, *player)) end_all_requests(turn, *player, {Reason::Disconnected});
        if (!state_.suspension.empty()) {
            end_all_requests(turn, *player, {.reason = Reason::Server, .fail = state_.suspension});
        }
        advance_use(turn, *player);
        // On her screen she touched what is here before she pressed.
        if (!player->waiting.empty() && player->track.walked_at == state_.scene.now)
            touch_entities(turn.world, player->id);
    }
    admit_requests(turn, busy);
    for (Player* player : busy) {
        walk_path(turn, *player);
    }

    for (auto& [id, player] : state_.players) {
        if (player.track.pose()) touch_entities(turn.world, id);
        close_holders(turn, player);
    }
    watch_bodies(turn);
    end_uses_of_removed(turn, busy);
    while (carry_out_script_orders(turn)) {
        end_uses_of_removed(turn, draw_lots(state_));
    }
    const bool any_removed = has_removed_any(state_.scene);
    for (auto& [id, player] : state_.players) {
        const Pose* pose = player.track.pose();
        if (any_removed || (pose && pose->ground != EntityId::None)) keep_footing(turn, player);
    }
    note_owners(state_);
    remember_shapes(state_);
    return events_;
}

}  // namespace ilk
