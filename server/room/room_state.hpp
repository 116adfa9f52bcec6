#pragma once

#include <map>
#include <set>

#include "server/room/room_io.hpp"
#include "server/room/save.hpp"
#include "server/room/scripting.hpp"
#include "server/room/shape_history.hpp"
#include "server/room/track.hpp"
#include "shared/use/effects.hpp"
#include "shared/use/execution.hpp"
#include "shared/use/key_driver.hpp"

namespace ilk {

/// What a user has told the server of one use so far.
struct UserProgress {
    Phase reached = Phase::Moving;
    bool cancelled = false;
    bool released = false;
    Value argument;
    // Of its last message, on its path:
    std::uint32_t sequence = 0;
    double path_seconds = 0;
};

/// A request that waits for its turn.
struct Request {
    UsePhase asked;
    UserProgress reported;
    Tick arrived = 0;
    double pressed = 0;       ///< The tick of the press, as far as the server believes it.
    double path_seconds = 0;  ///< When it was made, by the clock of its user's path.
};

/// An admitted use. It is also its claim on its side: there is no second record to leak.
struct RunningUse {
    UsePlan plan;
    Execution execution;
    UserProgress reported;
    UseEffects effects;
    Tick began = 0;
    Tick last_in_reach = 0;
    bool arrived = false;  ///< Its walk has been at the spot.
    Refusal why_ended;
    double asked_at_path_seconds = 0;
};

/// A transfer that the room has made, for the requests that were made on top of it.
struct MadeMove {
    RequestNumber request = 0;
    EntityId moved = EntityId::None;
};

struct Player {
    EntityId id = EntityId::None;
    bool on_server = false;
    bool spectator = false;
    bool guest = false;
    Tick last_heard = 0;
    double view_lag = 0;  ///< How many ticks behind its screen was, at its last message.
    Track track;

    RequestNumber last_request = 0;
    std::vector<Request> waiting;
    std::optional<RunningUse> use;
    std::vector<MadeMove> made_moves;  ///< The latest, oldest first.
    std::int32_t exits = 0;            ///< Those of her entity that `track` has followed.
    UseData data_object;  ///< Used only for a character on the server, where this machine is the user's.
    KeyDriver key;        ///< Likewise.

    std::map<EntityId, Tick> barred_until;  ///< After a timeout.
};

/// Everything that decides a room's future. A copy has the same future.
struct RoomState {
    Scene scene;
    std::map<EntityId, Player> players;
    SharedSteps shared_steps;
    ShapeHistory shapes;
    std::map<EntityId, float> body_budgets;  ///< How far each body that has an owner may yet go.
    bool checks_moves_as_release_1 = false;  ///< So that its recordings play as they were made.
    /// Apart from the world's generator, so that contests do not change what the wiring draws.
    Random arbiter;
    std::uint32_t spawns_used = 0;
    std::string suspension;
    std::set<std::string, NameOrder> forgotten_names;  ///< Of spawned entities that are gone.
    std::int64_t script_steps = script_steps_in_reserve;
    std::int64_t script_layout = layout_in_reserve;

    std::vector<PlayerPose> missed_presses;  ///< Of the last step, for whoever asks why. No rule reads them.

    // Only until a restored room's first step:
    std::vector<SavedUse> uses_of_last_run;
    std::vector<EntityId> players_of_last_run;
    std::vector<StayingPlayer> players_staying;
    std::vector<EntityId> restored;
};

/// A room in the middle of a step.
class Turn {
public:
    Turn(RoomState& state, Notices& notices, std::vector<RoomEvent>& events)
        : room(state), scene(state.scene), world(state.scene, notices), notices_(notices), events_(events) {}

    /// Adds an event, after whatever entities have done up to now.
    void tell(RoomEvent event);
    /// Takes back the message that the user's last use ran to its end.
    void retell_as_interrupted(EntityId user);
    /// Runs the timers and inputs that are due, and moves the players who have changed seats.
    void settle();

    [[nodiscard]] Player* find_player(EntityId id) const;

    RoomState& room;
    Scene& scene;
    Dispatcher world;
    ScriptStage script_stage{world, room.script_steps, room.script_layout};

private:
    void pass_on_notices();

    Notices& notices_;
    std::vector<RoomEvent>& events_;
    std::vector<EntityId> riders_;  ///< Who has got in or out since the last settle().
};

}  // namespace ilk
