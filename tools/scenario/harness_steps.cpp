#include "shared/entity/query/targets.hpp"
#include "tools/scenario/harness.hpp"
#include "tools/scenario/step_commands.hpp"

namespace ilk {

void Harness::take(const Step& step) {
    Participant* who = step.player.empty() ? nullptr : &player(step.player);
    const bool on_client = !step.is_by_server() && !who->spec.on_server;
    if (on_client && !is_on_link(step.type) && now_ < who->paused_until) {
        who->put_off.push_back(step);
        return;
    }
    for (Watcher* watcher : watchers_) {
        watcher->step_taken(*this, step);
    }

    if (step.type == StepType::Reload) {
        const auto other = scenario_.reloaded_worlds.find(step.text("world"));
        hub_.reload(other == scenario_.reloaded_worlds.end() ? scenario_.world : other->second);
    } else if (step.type == StepType::Pause && !who) {
        pause_server(step.number_or("seconds", 0));
    } else if (step.is_by_server()) {
        if (step.type == StepType::Move && step.keys.contains("amount"))
            return fail(step, "only a client can split a stack");
        const bool moves_character = step.gives(Verb::Teleport) && !step.keys.contains("target");
        // Or the poses that the server gives it before the tick would take it back.
        if (moves_character && who->spec.on_server) who->character.place(step.point("to"));
        give_command(step, *command_for(step));
    } else if (!who->joined) {
        fail(step, "the player has not joined yet");
    } else if (!on_client) {
        take_as_character(*who, step);
    } else if (is_on_link(step.type)) {
        take_on_link(*who, step);
    } else {
        if (who->updated_at < now_) update(*who);
        const std::string fault = take_on_client(*who, step, now_, scene());
        if (!fault.empty()) fail(step, fault);
        pass_on_events(*who);
    }
}

void Harness::take_on_link(Participant& who, const Step& step) {
    if (step.type == StepType::Drop) {
        who.dropped = true;
        who.link->drop();
    } else if (step.type == StepType::Reconnect) {
        who.dropped = false;
        who.link->restore();
        who.client->reconnect();
    } else {
        who.spec.link = changed_link(who.spec.link, step);
        who.link->set_conditions(who.spec.link);
    }
}

void Harness::take_as_character(Participant& who, const Step& step) {
    const Pose before = who.character.pose();
    const EntityId target =
        who.character.take(step, scene(), scene().now + 1, find_player(scene(), who.spec.name));
    if (who.character.pose() != before) pose_on_server(who);
    std::optional<Command> command = command_for(step);
    if (!command) return;
    if (step.keys.contains("amount")) return fail(step, "only a client can split a stack");
    command->target.id = target;
    give_command(step, std::move(*command));
}

void Harness::give_command(const Step& step, Command command) {
    hub_.command(default_room, std::move(command), [this, step](const CommandResult& result) {
        if (!result.error.empty()) fail(step, result.error);
    });
}

void Harness::fail(const Step& step, std::string_view cause) {
    for (Watcher* watcher : watchers_) {
        watcher->step_failed(*this, step, cause);
    }
}

}  // namespace ilk
