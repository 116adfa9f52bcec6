#include "tools/scenario/step_commands.hpp"

#include <algorithm>
#include <array>

namespace ilk {
namespace {

/// The keys of a step that fill a command's members.
struct CommandKeys {
    Deed deed;
    Verb verb;
    std::string_view name;
    std::string_view value;
    std::string_view at;
    std::string_view detail;
    std::string_view target = "target";
};

constexpr std::array<CommandKeys, 21> command_keys{{
    {Deed::Use, Verb::Use, "action", "argument", {}, "side"},
    {Deed::Press, Verb::Press, {}, {}, "look_at"},
    {Deed::Release, Verb::Release},
    {Deed::Interrupt, Verb::Interrupt},
    {Deed::Complete, Verb::Complete, {}, "argument"},
    {Deed::EntFire, Verb::FireInput, "input", "parameter"},
    {Deed::CallUse, Verb::CallUse, "use_type", "value"},
    {Deed::FireTarget, Verb::CallUse},
    {Deed::FireOutput, Verb::FireOutput, "output", "value"},
    {Deed::Teleport, Verb::Teleport, {}, {}, "to"},
    {Deed::SetPose, Verb::SetPose, {}, {}, "at"},
    {Deed::Give, Verb::Give, "item", "amount"},
    {Deed::Take, Verb::Take, "item", "amount"},
    {Deed::Tag, Verb::Tag, "tag"},
    {Deed::Untag, Verb::Untag, "tag"},
    {Deed::SetSpeed, Verb::SetSpeed, {}, "speed"},
    {Deed::SetVariable, Verb::SetVariable, "name", "value"},
    {Deed::Set, Verb::Set, "name", "value"},
    {Deed::Spawn, Verb::Spawn, "template", {}, "at", "name", "parent"},
    {Deed::Kick, Verb::Kick, "reason"},
    {Deed::Leave, Verb::Kick},
}};

}  // namespace

std::optional<Command> command_for(const Step& step) {
    const auto* keys = std::ranges::find(command_keys, step.deed, &CommandKeys::deed);
    if (keys == command_keys.end()) return std::nullopt;
    return Command{.verb = keys->verb,
                   .player = {.name = step.player},
                   .target = {.name = step.text(keys->target)},
                   .name = step.text(keys->name),
                   .detail = step.text(keys->detail),
                   .value = step.value(keys->value),
                   .at = step.point(keys->at),
                   .delay = step.number_or("delay", 0)};
}

std::optional<Step> step_for(const Command& command) {
    const auto* keys = std::ranges::find(command_keys, command.verb, &CommandKeys::verb);
    if (keys == command_keys.end()) return std::nullopt;

    Step step{.player = command.player.name, .deed = keys->deed};
    const auto add = [&](std::string_view key, const Value& value) {
        if (!key.empty() && !text_of(value).empty()) step.keys.emplace(key, value);
    };
    add(keys->target, command.target.name);
    add(keys->name, command.name);
    add(keys->detail, command.detail);
    add(keys->value, command.value);
    add(keys->at, command.at);
    if (command.delay > 0) add("delay", command.delay);
    if (step.deed == Deed::Interrupt || step.deed == Deed::Complete) add("by", "server");
    return step;
}

}  // namespace ilk
