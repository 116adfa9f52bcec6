#include <algorithm>
#include <array>

#include "server/room/scene_commands.hpp"
#include "server/script/library.hpp"
#include "server/script/values.hpp"

namespace ilk::lua {
namespace {

/// A command as a script calls it, with the keys that fill its members. Scenarios use the same keys.
struct CommandForm {
    const char* function = nullptr;
    Verb verb{};
    std::string_view name;
    std::string_view value;
    std::string_view at;
    std::string_view target;
    std::string_view detail;
};

// The other verbs are `world.send` and the methods `set`, `fire` and `use`.
constexpr std::array<CommandForm, 16> command_forms{{
    {"give", Verb::Give, "item", "amount"},
    {"take", Verb::Take, "item", "amount"},
    {"tag", Verb::Tag, "tag", {}, {}, "target"},
    {"untag", Verb::Untag, "tag", {}, {}, "target"},
    {"spawn", Verb::Spawn, "template", {}, "at", "parent", "name"},
    {"teleport", Verb::Teleport, {}, {}, "to", "target"},
    {"set", Verb::Set, "name", "value"},
    {"set_speed", Verb::SetSpeed, {}, "speed"},
    {"set_pose", Verb::SetPose, {}, "view", "at", "ground"},
    {"add_character", Verb::AddCharacter, "name", {}, "at"},
    {"kick", Verb::Kick, "reason"},
    {"use", Verb::Use, "action", "argument", {}, "target", "side"},
    {"press", Verb::Press, {}, "argument", "look_at"},
    {"release", Verb::Release},
    {"interrupt", Verb::Interrupt},
    {"complete", Verb::Complete, {}, "argument"},
}};

/// These need only the scene, so they can run in the middle of a use, and be undone.
bool runs_at_once(const Command& command) {
    constexpr std::array verbs{Verb::Give, Verb::Take, Verb::Tag, Verb::Untag, Verb::Spawn, Verb::Set};
    return std::ranges::count(verbs, command.verb) > 0 ||
           (command.verb == Verb::Teleport && !command.target.empty());
}

/// A player is moved by the room, however the script names it.
void move_player_as_player(const Scene& scene, Command& command) {
    if (command.verb != Verb::Teleport || command.target.empty()) return;
    const std::vector<EntityId> targets = targets_of(scene, command);
    if (targets.size() != 1 || !is_player(*scene.entities.find(targets.front()))) return;
    command.player = {targets.front()};
    command.target = {};
}

Ref ref_at(lua_State* state, int index) {
    return lua_islightuserdata(state, index) ? Ref{id_at(state, index)} : Ref{.name = text_at(state, index)};
}

/// Pushes the first argument's entry for `key`, and says whether it has one.
bool push_entry(lua_State* state, std::string_view key) {
    if (key.empty()) return false;
    push_string(state, key);
    return lua_rawget(state, 1) != LUA_TNIL;
}

void refuse_other_keys(lua_State* state, const CommandForm& form) {
    std::string keys = "player";
    int known = push_entry(state, "player") ? 1 : 0;
    for (const std::string_view key : {form.name, form.value, form.at, form.target, form.detail}) {
        if (!key.empty()) keys += ", " + std::string{key};
        if (push_entry(state, key)) ++known;
    }
    for (lua_pushnil(state); lua_next(state, 1) != 0; lua_pop(state, 1)) {
        if (--known < 0)
            raise(state, std::string{"world."} + form.function + " takes only these keys: " + keys);
    }
    lua_settop(state, 1);
}

Command read_command(lua_State* state, const CommandForm& form) {
    luaL_checktype(state, 1, LUA_TTABLE);
    refuse_other_keys(state, form);
    Command command{.verb = form.verb};
    if (push_entry(state, "player")) command.player = ref_at(state, -1);
    if (push_entry(state, form.target)) command.target = ref_at(state, -1);
    if (push_entry(state, form.name)) command.name = text_at(state, -1);
    if (push_entry(state, form.detail)) command.detail = text_at(state, -1);
    if (push_entry(state, form.value)) command.value = value_at(state, -1);
    if (push_entry(state, form.at)) {
        command.at = vector_at(state, -1);
    } else if (!form.at.empty()) {
        raise(state, std::string{"world."} + form.function + " needs '" + std::string{form.at} + "'");
    }
    return command;
}

/// Its upvalue indexes the forms.
int give_command(lua_State* state) {
    constexpr std::int64_t steps_per_command = 500;
    const auto form = static_cast<std::size_t>(lua_tointeger(state, lua_upvalueindex(1)));
    Dispatcher& world = world_to_change(state);
    const EntityStore& entities = world.scene().entities;
    Sandbox& box = Sandbox::of(state);
    Command command = read_command(state, command_forms[form]);
    const std::size_t changed_before = entities.changes().size();

    EntityId made = EntityId::None;
    try {
        move_player_as_player(world.scene(), command);
        box.spend(steps_per_command +
                  std::ssize(targets_of(world.scene(), command)) * steps_per_command / 10);
        if (runs_at_once(command)) {
            made = run_scene_command(world, command);
        } else {
            if (command.verb != Verb::AddCharacter)
                command.player = {required_player(world.scene(), command)};
            box.stage->orders.push_back({std::move(command), current_place(state)});
        }
    } catch (const CommandError& error) {
        raise(state, error.what());
    }
    box.spend(static_cast<std::int64_t>(entities.changes().size() - changed_before) * steps_per_command);
    pass_on_failure(state);
    push_entity(state, made);
    return 1;
}

}  // namespace

void add_commands(lua_State* state) {
    lua_Integer index = 0;
    for (const CommandForm& form : command_forms) {
        lua_pushinteger(state, index++);
        lua_pushcclosure(state, give_command, 1);
        lua_setfield(state, -2, form.function);
    }
}

}  // namespace ilk::lua
