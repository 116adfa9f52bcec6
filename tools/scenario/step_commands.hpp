#pragma once

#include "protocol/command.hpp"
#include "shared/space/pose.hpp"
#include "shared/use/move.hpp"
#include "tools/scenario/step.hpp"

namespace ilk {

/// The command that does `step` on the server, if one does.
[[nodiscard]] std::optional<Command> command_for(const Step& step);

/// The step that gives `command`, if one does. It must name its player and target, and not number them.
[[nodiscard]] std::optional<Step> step_for(const Command& command);

/// For a character on the server. Its feet are in world space.
[[nodiscard]] Command pose_command(const Ref& player, const Pose& pose);

[[nodiscard]] bool is_move(StepType type);
/// For a step that is a move, given what its `target` and `holder` name.
[[nodiscard]] Move move_for(const Step& step, EntityId thing, EntityId holder);

}  // namespace ilk
