#include <array>

#include "server/script/library.hpp"
#include "server/script/values.hpp"
#include "shared/entity/query/places.hpp"
#include "shared/entity/query/targets.hpp"
#include "shared/entity/state/entity_class.hpp"
#include "shared/entity/wiring/work.hpp"

namespace ilk::lua {
namespace {

constexpr std::int64_t steps_per_entity = 20;

void push_entities(lua_State* state, std::span<const EntityId> ids) {
    lua_createtable(state, static_cast<int>(ids.size()), 0);
    lua_Integer position = 0;
    for (const EntityId id : ids) {
        push_entity(state, id);
        lua_rawseti(state, -2, ++position);
    }
}

int get_property(lua_State* state) {
    const Entity& entity = entity_at(state, 1);
    push_value(state, property_of(entity, string_at(state, 2)).value_or(Value{}));
    return 1;
}

lua_Number seconds_of(const Scene& scene) {
    return static_cast<lua_Number>(scene.ticks_before + scene.now) / scene.settings().tick_rate;
}

/// The room's time is kept to its last digit, so that the time since comes out as whole ticks.
Value variable_at(lua_State* state, int index) {
    Value value = value_at(state, index);
    const Scene& scene = world_to_read(state).scene();
    const lua_Number now = seconds_of(scene);
    const auto* narrow = std::get_if<float>(&value);
    if (!narrow || lua_tonumber(state, index) != now || widened(*narrow) == now) return value;
    scene.corrected_fault = "a variable lost the last digits of world.time()";
    return WideFloat{now};
}

int set_variable(lua_State* state) {
    const Entity& entity = entity_at(state, 1);
    const std::string name = text_at(state, 2);
    if (!entity.variables.contains(name) && find_field(*entity.type, name)) {
        raise(state, "'" + name + "' belongs to the class " + std::string{entity.type->name} +
                         ", and only an input changes it");
    }
    if (!world_to_change(state).set_entry(entity.id, &Entity::variables, name, variable_at(state, 3))) {
        raise(state, "an entity has at most " + std::to_string(max_table_entries) + " variables");
    }
    return 0;
}

int get_data(lua_State* state) {
    const Table& data = entity_at(state, 1).blueprint->data;
    const auto found = data.find(string_at(state, 2));
    push_value(state, found == data.end() ? Value{} : found->second);
    return 1;
}

int get_position(lua_State* state) {
    const Entity& entity = entity_at(state, 1);
    const Scene& scene = world_to_read(state).scene();
    push_value(state, world_transform(scene, entity, scene.now).at);
    return 1;
}

int count_item(lua_State* state) {
    lua_pushinteger(state, entity_at(state, 1).item_count(string_at(state, 2)));
    return 1;
}

int has_tag(lua_State* state) {
    lua_pushboolean(state, entity_at(state, 1).tags.contains(string_at(state, 2)) ? 1 : 0);
    return 1;
}

/// With the slot and the index, if it has one.
int get_holder(lua_State* state) {
    const Place place = where_is(entity_at(state, 1));
    push_entity(state, place.holder);
    if (place.holder == EntityId::None) return 1;
    push_value(state, place.slot);
    push_value(state, place.index);
    return 3;
}

std::vector<EntityId> contents_asked_for(lua_State* state) {
    std::vector<EntityId> ids;
    for (const Entity* held : contents_of(world_to_read(state).scene(), entity_at(state, 1))) {
        ids.push_back(held->id);
    }
    Sandbox::of(state).spend(std::ssize(ids) * steps_per_entity);
    return ids;
}

int get_contents(lua_State* state) {
    push_entities(state, contents_asked_for(state));
    return 1;
}

int get_held(lua_State* state) {
    const bool has_any = !contents_asked_for(state).empty();
    const Entity* held = has_any ? held_thing(world_to_read(state).scene(), entity_at(state, 1).id) : nullptr;
    push_entity(state, held ? held->id : EntityId::None);
    return 1;
}

int fire_output(lua_State* state) {
    const Entity& entity = entity_at(state, 1);
    Sandbox& box = Sandbox::of(state);
    box.spend(std::ssize(entity.connections) * steps_per_entity);
    world_to_change(state).fire(entity.id, text_at(state, 2), box.activator, value_at(state, 3));
    return 0;
}

/// Has an entity act at the script's expense, and says whether it did.
template <class Act>
bool set_off(lua_State* state, Act act) {
    Dispatcher& world = world_to_change(state);
    const WorkMeter meter{world.scene()};
    const bool accepted = act(world);
    Sandbox& box = Sandbox::of(state);
    box.allow_for_layout(meter.spawned(), meter.spawned() * steps_per_spawn);
    box.spend(meter.steps());
    pass_on_failure(state);
    return accepted;
}

int use_entity(lua_State* state) {
    constexpr std::array<const char*, 5> use_types{"off", "on", "set", "toggle", nullptr};
    const Sandbox& box = Sandbox::of(state);
    const UseCall call{box.activator, box.self,
                       UseType{luaL_checkoption(state, 2, "toggle", use_types.data())},
                       number_in(value_at(state, 3)).value_or(0)};
    const EntityId target = entity_at(state, 1).id;
    const bool accepted = set_off(state, [&](Dispatcher& world) { return world.use(target, call); });
    lua_pushboolean(state, accepted ? 1 : 0);
    return 1;
}

/// The first argument is an entity, or a target as a connection names it.
std::string target_argument(lua_State* state) {
    return lua_islightuserdata(state, 1) ? shown_at(state, 1) : text_at(state, 1);
}

std::vector<EntityId> targets_named(lua_State* state) {
    // A target that no name matches is looked for among classes and players.
    constexpr std::int64_t steps_to_search = 100;
    Sandbox& box = Sandbox::of(state);
    const Scene& scene = world_to_read(state).scene();
    std::vector<EntityId> targets = find_targets(scene, target_argument(state), box.activator, box.self);
    box.spend(steps_to_search + std::ssize(targets) * steps_per_entity);
    return targets;
}

std::vector<EntityId> targets_asked_about(lua_State* state) {
    std::vector<EntityId> targets = targets_named(state);
    leave_out_the_away(world_to_read(state).scene(), target_argument(state), targets);
    return targets;
}

int find_first(lua_State* state) {
    const std::vector<EntityId> targets = targets_asked_about(state);
    push_entity(state, targets.empty() ? EntityId::None : targets.front());
    return 1;
}

int find_all(lua_State* state) {
    push_entities(state, targets_asked_about(state));
    return 1;
}

/// Such a target may well stand for nothing just now. A plain name that does is taken for a slip.
bool may_match_nothing(const std::string& target) {
    return target.find('*') != std::string::npos || target.starts_with('!') || find_class(target) ||
           numbered_target(target) != EntityId::None;
}

int send_input(lua_State* state) {
    const Sandbox& box = Sandbox::of(state);
    Dispatcher& world = world_to_change(state);
    const std::string input = text_at(state, 2);
    const Signal signal{value_at(state, 3), box.activator, box.self};
    if (!lua_isnoneornil(state, 4)) {
        world.queue(target_argument(state), input, signal, seconds_at(state, 4));
        return 0;
    }

    const std::vector<EntityId> targets = targets_named(state);
    if (targets.empty()) {
        if (!may_match_nothing(target_argument(state)))
            raise(state, "nothing is called '" + target_argument(state) + "'");
        world.scene().corrected_fault = "a script failed when it sent an input to a pattern with no match";
        lua_pushboolean(state, 0);
        return 1;
    }
    bool is_known = false;
    bool is_taken = false;
    for (const EntityId id : targets) {
        if (!takes_input(*world.scene().entities.find(id), input)) continue;
        is_known = true;
        is_taken =
            set_off(state, [&](Dispatcher& sender) { return sender.send(id, input, signal); }) || is_taken;
    }
    if (!is_known) raise(state, "'" + target_argument(state) + "' has no input '" + input + "'");
    lua_pushboolean(state, is_taken ? 1 : 0);
    return 1;
}

int room_time(lua_State* state) {
    lua_pushnumber(state, seconds_of(world_to_read(state).scene()));
    return 1;
}

}  // namespace

void add_world(lua_State* state) {
    constexpr std::array<luaL_Reg, 12> methods{{
        {"get", get_property},
        {"set", set_variable},
        {"data", get_data},
        {"position", get_position},
        {"count", count_item},
        {"has_tag", has_tag},
        {"holder", get_holder},
        {"held", get_held},
        {"contents", get_contents},
        {"fire", fire_output},
        {"use", use_entity},
        {},
    }};
    // Every light userdata shares one metatable.
    lua_pushlightuserdata(state, nullptr);
    lua_createtable(state, 0, 1);
    lua_createtable(state, 0, methods.size() - 1);
    luaL_setfuncs(state, methods.data(), 0);
    lua_setfield(state, -2, "__index");
    lua_setmetatable(state, -2);
    lua_pop(state, 1);

    constexpr std::array<luaL_Reg, 5> functions{{
        {"find", find_first},
        {"find_all", find_all},
        {"send", send_input},
        {"time", room_time},
        {},
    }};
    constexpr int room_for_names = 32;
    lua_createtable(state, 0, room_for_names);
    luaL_setfuncs(state, functions.data(), 0);
    add_commands(state);
    lua_setfield(state, -2, "world");
}

}  // namespace ilk::lua
