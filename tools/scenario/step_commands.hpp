#pragma once

#include "protocol/command.hpp"
#include "tools/scenario/step.hpp"

namespace ilk {

/// The command that does `step` on the server, if one does.
[[nodiscard]] std::optional<Command> command_for(const Step& step);

/// The step that gives `command`, if one does. It must name its player and target, and not number them.
[[nodiscard]] std::optional<Step> step_for(const Command& command);

}  // namespace ilk
