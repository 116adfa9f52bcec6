#include "server/room/characters.hpp"

#include <algorithm>

#include "server/room/command_arguments.hpp"
#include "server/room/movement.hpp"
#include "server/room/players.hpp"
#include "server/room/requests.hpp"
#include "shared/entity/query/targets.hpp"
#include "shared/entity/state/entity_class.hpp"

namespace ilk {
namespace {

/// A client acts on its key at once, and a room later in the tick. So here the use under way may be a request
/// that still waits, and is not one that has been let go of.
class CharacterKeyHost final : public KeyHost {
public:
    CharacterKeyHost(Turn& turn, Player& player) : turn_(turn), player_(player) {}

    [[nodiscard]] const Scene& scene() const override { return turn_.scene; }

    [[nodiscard]] std::optional<KeyFrame> frame() const override {
        return KeyFrame{
            .player = player_.id, .pose = *player_.track.pose(), .tick = static_cast<double>(scene().now)};
    }

    [[nodiscard]] const UsePlan* running_plan() const override {
        const UsePlan* plan = latest_plan();
        const Action* action = plan ? plan->action() : nullptr;
        const bool ends_on_release =
            action && (action->step.kind == StepKind::Hold || action->step.kind == StepKind::Continuous);
        return ends_on_release && latest_progress()->released ? nullptr : plan;
    }

    bool request(EntityId target, SideChoice choice, const Value& argument) override {
        const UsePhase asked{.user = player_.id,
                             .request = player_.last_request + 1,
                             .entity = target,
                             .side = choice.side,
                             .action = choice.action,
                             .tick = static_cast<double>(scene().now),
                             .argument = argument};
        receive_phase(turn_, player_, {asked});
        return true;
    }

    void let_go() override {
        if (UserProgress* progress = latest_progress()) progress->released = true;
    }

private:
    [[nodiscard]] UserProgress* latest_progress() const {
        if (!player_.waiting.empty()) return &player_.waiting.back().reported;
        return player_.use ? &player_.use->reported : nullptr;
    }

    [[nodiscard]] const UsePlan* latest_plan() const {
        if (player_.waiting.empty()) return player_.use ? &player_.use->plan : nullptr;
        const UsePhase& asked = player_.waiting.back().asked;
        const Entity* target = scene().entities.find_live(asked.entity);
        waiting_plan_ =
            target ? plan_use(scene(), player_.id, *target, asked.side, asked.action) : std::nullopt;
        return waiting_plan_ ? &*waiting_plan_ : nullptr;
    }

    Turn& turn_;
    Player& player_;
    mutable std::optional<UsePlan> waiting_plan_;
};

/// A remote player's own machine leads its uses, so the server cannot press its keys.
Player& server_character(Turn& turn, const Command& command) {
    Player& player = *turn.find_player(required_player(turn.scene, command));
    if (!player.on_server) throw CommandError{"only a character on the server can be made to use things"};
    return player;
}

/// Whether a target that finds nothing now is rightly spelt all the same.
bool could_be_gone(const RoomState& room, const Ref& target) {
    const std::string& name = target.name;
    if (target.id != EntityId::None || numbered_target(name) != EntityId::None) return true;
    if (name.starts_with('!') || find_class(name)) return true;
    const auto is_meant = [&](const std::string& known) {
        return !known.empty() && matches_name(name, known);
    };
    return std::ranges::any_of(room.forgotten_names, is_meant) ||
           std::ranges::any_of(room.scene.entities.all(), [&](EntityId id) {
               const Entity& entity = *room.scene.entities.find(id);
               return is_meant(entity.name) || is_meant(entity.class_alias);
           });
}

SideChoice choice_for(const Scene& scene, const Player& player, const Entity& target,
                      const Command& command) {
    const std::optional<SideChoice> choice =
        choose_named_use(scene, player.id, target, scene.now, command.detail, command.name);
    if (!choice) throw CommandError{"the target has no such side or action"};
    if (choice != find_side(scene, target, command.detail, command.name))
        scene.corrected_fault = "a Use with no action took the first, even if that was not open";
    return *choice;
}

}  // namespace

void use_command(Turn& turn, const Command& command) {
    Player& player = server_character(turn, command);
    const std::vector<EntityId> targets = targets_of(turn.scene, command);
    if (targets.empty() && !could_be_gone(turn.room, command.target)) {
        turn.scene.corrected_fault = "a Use of a misspelt target was no error";
        throw CommandError{"nothing is called '" + command.target.name + "'"};
    }
    // Every request gets a verdict, so one for something that is gone is made too.
    const Entity* target = targets.empty() ? nullptr : turn.scene.entities.find(targets.front());
    const SideChoice choice = target ? choice_for(turn.scene, player, *target, command) : SideChoice{};

    CharacterKeyHost host{turn, player};
    if (is_latched(host.running_plan()))
        turn.scene.corrected_fault = "a Use did not get a character on the server up from its seat";
    player.key.use(host, target ? target->id : command.target.id, choice, command.value);
}

void press_command(Turn& turn, const Command& command) {
    Player& player = server_character(turn, command);
    Pose pose = *player.track.pose();
    pose.view = unit_or(command.at - world_eye(turn.scene, pose, turn.scene.now), pose.view);
    set_pose(turn, player, pose);

    CharacterKeyHost host{turn, player};
    const bool overtakes = !player.waiting.empty() || (player.use && player.use->reported.released);
    if (player.key.is_down() || overtakes)
        turn.scene.corrected_fault = "a Press took no account of the press before it";
    if (KeyDriver::would_find_nothing(host)) turn.room.missed_presses.push_back({player.id, pose});
    if (!player.key.press(host, command.value)) throw CommandError{"nothing usable is there"};
}

void release_command(Turn& turn, const Command& command) {
    Player& player = server_character(turn, command);
    CharacterKeyHost host{turn, player};
    if (is_latched(host.running_plan()) && (!player.key.is_down() || !player.waiting.empty()))
        turn.scene.corrected_fault = "a character on the server left its seat on Release";
    player.key.release(host);
}

void hold_key(Turn& turn, Player& player) {
    // Whether the key goes on to something else depends on whether its request is admitted.
    if (!player.key.is_down() || !player.waiting.empty()) return;
    CharacterKeyHost host{turn, player};
    player.key.hold(host);
}

void remember_name(RoomState& room, const Entity& forgotten) {
    constexpr std::size_t most_names = 4096;
    if (room.forgotten_names.size() >= most_names) room.forgotten_names.clear();
    room.forgotten_names.insert(forgotten.name);
}

}  // namespace ilk
