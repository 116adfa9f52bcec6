#include "server/room/commands.hpp"

#include <algorithm>

#include "server/room/command_table.hpp"
#include "shared/space/sound_pose.hpp"

namespace ilk {
namespace {

void check_choice(const CommandKey& key, const std::string& text) {
    const auto is_it = [&](std::string_view choice) { return same_name(choice, text); };
    if (key.choices.empty() || text.empty() || std::ranges::any_of(key.choices, is_it)) return;

    std::string error = "'" + text + "' is not " + std::string{key.choices.front()};
    for (const std::string_view choice : std::span{key.choices}.subspan(1)) {
        error += (choice == key.choices.back() ? " or " : ", ") + std::string{choice};
    }
    throw CommandError{error};
}

void check_key(const CommandKey& key, const Command& command) {
    const Value given = member_of(command, key.member);
    const bool is_given = type_of(given) != ValueType::None;
    if (key.kind == CommandKey::Kind::Name && !is_given && !key.optional)
        throw CommandError{"the command needs a " + std::string{name_of(key.member)}};
    if (key.kind == CommandKey::Kind::Amount && is_given && truncated(required_number(command)) < 0)
        throw CommandError{"the amount is negative"};
    if (key.kind == CommandKey::Kind::Speed) std::ignore = required_number(command);
    if (key.kind == CommandKey::Kind::Point && !is_sane({.feet = std::get<Vec3>(given)}))
        throw CommandError{"the point is outside any world"};
    if (key.kind == CommandKey::Kind::Text) check_choice(key, text_of(given));
}

/// The command's row, once the command has what the row asks of it.
const CommandRow& checked_row(const Scene& scene, const Command& command) {
    const CommandRow* row = row_of(command.verb);
    if (!row) throw CommandError{"this server has no such command"};
    if (row->player == PlayerRole::Needed) std::ignore = required_player(scene, command);
    for (const CommandKey& key : row->keys) {
        check_key(key, command);
    }
    return *row;
}

}  // namespace

std::vector<Command> teleports_of_players(const Scene& scene, const Command& command) {
    std::vector<Command> teleports;
    if (command.verb != Verb::Teleport || command.target.empty()) return teleports;
    for (const EntityId id : targets_of(scene, command)) {
        if (!is_player(*scene.entities.find(id))) continue;
        Command& own = teleports.emplace_back(command);
        own.player = {id};
        own.target = {};
    }
    return teleports;
}

bool needs_only_the_scene(const Command& command) {
    const CommandRow* row = row_of(command.verb);
    return row && row->on_scene && (!row->on_room || !command.target.empty());
}

EntityId run_scene_command(Dispatcher& world, const Command& command) {
    return checked_row(world.scene(), command).on_scene(world, command);
}

CommandResult run_command(Turn& turn, const CommandInput& input) {
    CommandResult result{.sender = input.sender, .ticket = input.command.ticket};
    turn.world.begin();
    try {
        const Command& command = input.command;
        if (const CommandRow* row = row_of(command.verb))
            turn.world.trace(ChainLink::Kind::Command, input.sender, row->name);
        result.entity = needs_only_the_scene(command)
                            ? run_scene_command(turn.world, command)
                            : checked_row(turn.scene, command).on_room(turn, command);
        for (const Command& own : teleports_of_players(turn.scene, command)) {
            turn.scene.corrected_fault = "a Teleport whose target was a player moved nobody";
            checked_row(turn.scene, own).on_room(turn, own);
        }
    } catch (const CommandError& error) {
        result.error = error.what();
    }
    turn.settle();
    return result;
}

}  // namespace ilk
