#include "server/room/move_requests.hpp"

#include <algorithm>

#include "server/room/requests.hpp"
#include "server/room/riders.hpp"
#include "server/room/running_use.hpp"
#include "shared/entity/query/trace.hpp"
#include "shared/entity/state/player.hpp"
#include "shared/use/move_rules.hpp"

namespace ilk {
namespace {

CheckedMove check_request(Turn& turn, const Player& player, const UsePhase& asked, const Move& move) {
    if (!player.track.pose()) return {{Reason::OutOfRange}};
    if (move.after != 0 && std::ranges::count(player.made_moves, move.after, &MadeMove::request) == 0)
        return {{.reason = Reason::Cancelled, .fail = "rolled_back"}};
    const Viewpoint from = viewpoint(turn, player, pose_at(turn.scene, player, asked.pose));
    CheckedMove checked = check_move(turn.scene, player.id, move, from);
    for (const UsePlan& gate : checked.gates) {
        if (!checked.refusal) checked.refusal = check_script_conditions(turn, gate);
    }
    return checked;
}

/// An SDK builds only on requests that it has no verdict for.
void remember(Player& player, const MadeMove& made) {
    if (player.made_moves.size() == max_delayed_requests) player.made_moves.erase(player.made_moves.begin());
    player.made_moves.push_back(made);
}

bool is_at_hand(const Scene& scene, const Player& player, const Entity* holder) {
    if (!holder || !player.track.pose()) return false;
    const Vec3 eye = world_eye(scene, *player.track.pose(), scene.now);
    return glm::distance(eye, nearest_point(scene, *holder, eye, scene.now)) <=
           scene.settings().approach_range;
}

}  // namespace

EntityId real_id(const Player& player, EntityId id) {
    for (const MadeMove& made : player.made_moves) {
        if (id == provisional_id(made.request)) return made.moved;
    }
    return id;
}

void answer_move(Turn& turn, Player& player, const UsePhase& asked) {
    Move move = *asked.move;
    move.thing = real_id(player, move.thing);
    move.occupant = real_id(player, move.occupant);
    const CheckedMove checked = check_request(turn, player, asked, move);
    if (checked.refusal) {
        const EntityId subject = move.thing == EntityId::None ? player.id : move.thing;
        turn.tell(Verdict{player.id, asked.request, subject, Outcome::Rejected, checked.refusal});
        return;
    }
    const EntityId moved = make_move(turn.world, checked, asked.request);
    if (move.kind == Move::Kind::Transfer) remember(player, {asked.request, moved});
    // A correction that she had yet to hear of has since moved her off the spot that she chose.
    const bool is_there = checked.move.vector && asked.pose && asked.pose->epoch == player.track.epoch;
    if (move.kind == Move::Kind::Dismount && is_there) follow_own_exit(turn, player);
    turn.tell(Verdict{.user = player.id, .request = asked.request, .entity = moved, .accepted = true});
}

void close_holders(Turn& turn, const Player& player) {
    const Entity& body = *turn.scene.entities.find(player.id);
    if (body.opened.empty()) return;
    for (const EntityId id : members_of(body.opened)) {
        const bool is_playing = presence_of(body) == Presence::Playing;
        if (!is_playing || !is_at_hand(turn.scene, player, turn.scene.entities.find_live(id)))
            turn.scene.entities.edit(player.id).opened.erase(text_of(id));
    }
}

}  // namespace ilk
