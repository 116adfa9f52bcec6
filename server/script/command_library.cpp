#include "server/room/command_table.hpp"
#include "server/room/commands.hpp"
#include "server/script/library.hpp"
#include "server/script/values.hpp"
#include "shared/entity/query/prefab_scope.hpp"
#include "shared/entity/wiring/work.hpp"

namespace ilk::lua {
namespace {

constexpr std::int64_t steps_per_command = 500;

/// Pushes the first argument's entry for `key`, and says whether it has one.
bool push_entry(lua_State* state, std::string_view key) {
    push_string(state, key);
    return lua_rawget(state, 1) != LUA_TNIL;
}

void refuse_other_keys(lua_State* state, const CommandRow& row) {
    std::string keys = "player";
    int known = push_entry(state, "player") ? 1 : 0;
    for (const CommandKey& key : row.keys) {
        keys += ", " + std::string{key.name};
        if (push_entry(state, key.name)) ++known;
    }
    for (lua_pushnil(state); lua_next(state, 1) != 0; lua_pop(state, 1)) {
        if (--known < 0) raise(state, "world." + std::string{row.name} + " takes only these keys: " + keys);
    }
    lua_settop(state, 1);
}

Value top_as(lua_State* state, CommandKey::Kind kind) {
    using Kind = CommandKey::Kind;
    if (kind == Kind::Entity && lua_islightuserdata(state, -1)) return id_at(state, -1);
    if (kind == Kind::Entity || kind == Kind::Text || kind == Kind::Name) return text_at(state, -1);
    if (kind == Kind::Point) return vector_at(state, -1);
    if (kind == Kind::Rotation) return rotation_at(state, -1);
    if (kind == Kind::Seconds) return seconds_at(state, -1);
    return value_at(state, -1);
}

Command read_command(lua_State* state, const CommandRow& row) {
    luaL_checktype(state, 1, LUA_TTABLE);
    refuse_other_keys(state, row);

    Command command{.verb = row.verb};
    if (push_entry(state, "player")) {
        command.player =
            lua_islightuserdata(state, -1) ? Ref{id_at(state, -1)} : Ref{.name = text_at(state, -1)};
    }
    for (const CommandKey& key : row.keys) {
        if (push_entry(state, key.name)) {
            set_member(command, key.member, top_as(state, key.kind));
        } else if (key.member == CommandKey::Member::At) {
            raise(state, "world." + std::string{row.name} + " needs '" + std::string{key.name} + "'");
        }
    }
    return command;
}

/// To a script of a prefab, a name means its own copy's. Each of those gets the command, by its number.
std::vector<Command> within_own_copy(const Scene& scene, const Command& command, EntityId self) {
    if (command.target.name.empty()) return {command};
    const bool takes_one = command.verb == Verb::Spawn || command.verb == Verb::Use ||
                           command.verb == Verb::SetPose || command.verb == Verb::Move;
    std::vector<Command> commands;
    for (const EntityId id : named_in_own_copy(scene, command.target.name, self)) {
        // Only an input to a name waits in the queue.
        commands.emplace_back(command).target =
            command.verb == Verb::FireInput ? Ref{.name = '#' + text_of(id)} : Ref{id};
        if (takes_one) break;
    }
    if (commands.empty()) commands.push_back(command);
    return commands;
}

/// Gives the entity that it made, if it made one.
EntityId run_or_order(lua_State* state, Dispatcher& world, const CommandRow& row, Command command) {
    const Scene& scene = world.scene();
    Sandbox& box = Sandbox::of(state);

    box.spend(steps_per_command + std::ssize(targets_of(scene, command)) * steps_per_command / 10);
    for (Command& own : teleports_of_players(scene, command)) {
        box.stage->orders.push_back({std::move(own), current_place(state)});
    }
    if (needs_only_the_scene(command)) return run_scene_command(world, command);

    const bool needs_player = row.player == PlayerRole::Needed || row.player == PlayerRole::OrTarget;
    if (needs_player) command.player = {required_player(scene, command)};
    box.stage->orders.push_back({std::move(command), current_place(state)});
    return EntityId::None;
}

/// Its upvalue is the verb.
int give_command(lua_State* state) {
    const CommandRow& row = *row_of(static_cast<Verb>(lua_tointeger(state, lua_upvalueindex(1))));
    Dispatcher& world = world_to_change(state);
    const Scene& scene = world.scene();
    Sandbox& box = Sandbox::of(state);
    const Command command = read_command(state, row);

    const std::size_t changed_before = scene.entities.changes().size();
    const WorkMeter meter{scene};
    EntityId made = EntityId::None;
    try {
        for (Command& own : within_own_copy(scene, command, box.self)) {
            made = run_or_order(state, world, row, std::move(own));
        }
    } catch (const CommandError& error) {
        raise(state, error.what());
    }
    const auto changed = static_cast<std::int64_t>(scene.entities.changes().size() - changed_before);
    if (row.verb == Verb::Spawn || row.verb == Verb::Clear)
        box.allow_for_layout(changed, changed * steps_per_command);
    box.spend(changed * steps_per_command);
    box.spend(meter.steps_to_look());
    // It looks at every entity.
    if (row.verb == Verb::Clear) box.spend(static_cast<std::int64_t>(scene.entities.size() / 4));
    pass_on_failure(state);
    push_entity(state, made);
    return 1;
}

}  // namespace

void add_commands(lua_State* state) {
    for (const CommandRow& row : command_rows()) {
        push_string(state, row.name);
        lua_pushinteger(state, static_cast<lua_Integer>(row.verb));
        lua_pushcclosure(state, give_command, 1);
        lua_rawset(state, -3);
    }
}

}  // namespace ilk::lua
