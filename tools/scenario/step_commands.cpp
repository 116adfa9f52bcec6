#include "tools/scenario/step_commands.hpp"

#include <algorithm>
#include <array>

#include "server/room/command_table.hpp"

namespace ilk {

std::optional<Command> command_for(const Step& step) {
    const std::optional<Verb> verb = step.type == StepType::Leave ? Verb::Kick : info_of(step.type).verb;
    if (!verb) return std::nullopt;

    Command command{.verb = *verb, .player = {.name = step.player}, .target = {.name = step.text("target")}};
    for (const CommandKey& key : row_of(*verb)->keys) {
        if (step.keys.contains(key.name)) set_member(command, key.member, step.value(key.name));
    }
    return command;
}

Command pose_command(const Ref& player, const Pose& pose) {
    return {.verb = Verb::SetPose,
            .player = player,
            .target = {.id = pose.ground},
            .value = pose.view,
            .at = pose.feet};
}

bool is_move(StepType type) {
    return type >= StepType::Select && type <= StepType::Own;
}

Move move_for(const Step& step, EntityId thing, EntityId holder) {
    // In the order of their step types.
    using enum Move::Kind;
    constexpr std::array kinds{Select, PutDown, Throw, Dismount, Transfer, Own};
    return {
        .kind = kinds.at(static_cast<std::size_t>(step.type) - static_cast<std::size_t>(StepType::Select)),
        .thing = thing,
        .to = {holder, step.text("slot"), truncated(step.number_or("index", any_index))},
        .amount = truncated(step.number_or("amount", 0)),
        .vector = step.point("velocity")};
}

std::optional<Step> step_for(const Command& command) {
    if (command.verb == Verb::AddCharacter || !row_of(command.verb)) return std::nullopt;

    Step step{.player = command.player.name, .type = step_type(command.verb)};
    for (const CommandKey& key : row_of(command.verb)->keys) {
        const Value value = member_of(command, key.member);
        if (!text_of(value).empty()) step.keys.emplace(std::string{key.name}, value);
    }
    if (std::ranges::count(info_of(step.type).optional, "by") > 0) step.keys["by"] = "server";
    return step;
}

}  // namespace ilk
