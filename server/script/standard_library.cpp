#include <lualib.h>

#include <array>

#include "server/script/library.hpp"
#include "server/script/values.hpp"

// Lua's own functions are taken by name, so that a new release adds none. Left out are files, the clock,
// loading, coroutines, the collector, and what the C library computes differently from machine to machine.
// So are metatables, with which one instruction or one library call could do any amount of work.

namespace ilk::lua {
namespace {

using Cost = lua_Number (*)(lua_State*);

lua_Number string_bytes(lua_State* state) {
    lua_Number bytes = 0;
    for (int index = 1; index <= lua_gettop(state); ++index) {
        if (lua_type(state, index) == LUA_TSTRING) bytes += static_cast<lua_Number>(lua_rawlen(state, index));
    }
    return bytes;
}

lua_Number argument_cost(lua_State* state) {
    return 2 * lua_gettop(state) + string_bytes(state) / 4;
}

lua_Number list_cost(lua_State* state) {
    return argument_cost(state) + 4 * static_cast<lua_Number>(lua_rawlen(state, 1));
}

lua_Number insert_cost(lua_State* state) {
    return lua_gettop(state) == 2 ? 4 : list_cost(state);
}

lua_Number remove_cost(lua_State* state) {
    return lua_gettop(state) == 1 ? 4 : list_cost(state);
}

/// For the items from the argument at `First` to the one after it.
template <int First>
lua_Number range_cost(lua_State* state) {
    const auto length = static_cast<lua_Number>(lua_rawlen(state, 1));
    const lua_Number count = luaL_optnumber(state, First + 1, length) - luaL_optnumber(state, First, 1) + 1;
    // Near the ends of the integers a difference of floats is not exact.
    const lua_Number inexact = std::abs(luaL_optnumber(state, First, 1)) > 1e15 ? 4096 : 0;
    return argument_cost(state) + 4 * (std::max(count, 0.0) + inexact);
}

lua_Number repeat_cost(lua_State* state) {
    return std::max(lua_tonumber(state, 2), 0.0) * (1 + string_bytes(state) / 16);
}

lua_Number format_cost(lua_State* state) {
    constexpr lua_Number steps_per_conversion = 50;
    const std::string_view format = string_at(state, 1);
    for (std::size_t at = format.find('%'); at != std::string_view::npos; at = format.find('%', at + 1)) {
        at = format.find_first_not_of("-+ #0123456789.", at + 1);
        if (at == std::string_view::npos) break;
        if (format[at] == 'p') raise(state, "'%p' would show an address");
    }
    for (int index = 2; index <= lua_gettop(state); ++index) {
        if (!lua_istable(state, index) && !lua_isfunction(state, index) && !lua_islightuserdata(state, index))
            continue;
        push_string(state, shown_at(state, index));
        lua_replace(state, index);
    }
    return argument_cost(state) + steps_per_conversion * lua_gettop(state);
}

/// Pays first, and then runs the function of Lua's that is its upvalue.
template <Cost Price>
int counted(lua_State* state) {
    const lua_Number cost = Price(state);
    const bool is_affordable = cost <= static_cast<lua_Number>(script_steps_per_call);
    Sandbox::of(state).spend(is_affordable ? static_cast<std::int64_t>(cost) : script_steps_per_call + 1);
    return lua_tocfunction(state, lua_upvalueindex(1))(state);
}

/// Copies from the table on top of the stack to the one below it.
void take(lua_State* state, std::initializer_list<const char*> names, lua_CFunction wrapper = nullptr) {
    for (const char* name : names) {
        lua_getfield(state, -1, name);
        if (wrapper) lua_pushcclosure(state, wrapper, 1);
        lua_setfield(state, -3, name);
    }
}

/// Leaves an empty table, and above it Lua's own library.
void open_library(lua_State* state, lua_CFunction open) {
    constexpr int room_for_names = 16;
    lua_createtable(state, 0, room_for_names);
    lua_pushcfunction(state, open);
    lua_call(state, 0, 1);
}

int to_string(lua_State* state) {
    constexpr std::int64_t steps_to_spell = 50;
    luaL_checkany(state, 1);
    Sandbox::of(state).spend(steps_to_spell);
    push_string(state, shown_at(state, 1));
    return 1;
}

int print(lua_State* state) {
    constexpr std::size_t most_lines = 16;
    constexpr std::int64_t steps_per_word = 200;
    Sandbox& box = Sandbox::of(state);
    std::string line = current_place(state) + ':';
    for (int index = 1; index <= lua_gettop(state) && line.size() < max_entry_bytes; ++index) {
        box.spend(steps_per_word);
        line += ' ' + shown_at(state, index);
    }
    if (box.stage && box.printed.size() < most_lines) box.printed.push_back(line.substr(0, max_entry_bytes));
    return 0;
}

/// Calls what lies above the first `kept` values, and gives the results as `pcall` does. A limit's error goes
/// on.
int call_protected(lua_State* state, int kept) {
    constexpr std::int64_t steps_to_unwind = 500;
    const bool is_fine = lua_pcall(state, lua_gettop(state) - kept - 1, LUA_MULTRET, 0) == LUA_OK;
    luaL_checkstack(state, 2, nullptr);
    if (!is_fine) Sandbox::of(state).spend(steps_to_unwind);
    lua_pushboolean(state, is_fine ? 1 : 0);
    lua_insert(state, kept + 1);
    return lua_gettop(state) - kept;
}

int protected_call(lua_State* state) {
    luaL_checkany(state, 1);
    return call_protected(state, 0);
}

/// Lua would run the handler before it unwinds, where its steps may not be counted.
int protected_call_with_handler(lua_State* state) {
    luaL_checktype(state, 2, LUA_TFUNCTION);
    lua_pushvalue(state, 2);
    lua_remove(state, 2);
    lua_insert(state, 1);
    const int results = call_protected(state, 1);
    if (lua_toboolean(state, 2) != 0) return results;
    lua_pushvalue(state, 1);
    lua_insert(state, -2);
    lua_call(state, 1, 1);
    return 2;
}

/// Draws from the room's generator, which saves and recordings hold.
int random_number(lua_State* state) {
    Random& random = world_to_change(state).scene().random;
    if (lua_gettop(state) == 0) {
        lua_pushnumber(state, random.unit());
        return 1;
    }
    const lua_Integer low = lua_gettop(state) == 1 ? 1 : luaL_checkinteger(state, 1);
    const lua_Integer high = luaL_checkinteger(state, lua_gettop(state) == 1 ? 1 : 2);
    if (low > high) raise(state, "the range of math.random is empty");
    const std::uint64_t count = static_cast<std::uint64_t>(high) - static_cast<std::uint64_t>(low) + 1;
    const std::uint64_t draw = count == 0 ? random.next() : random.next() % count;
    const std::uint64_t drawn = static_cast<std::uint64_t>(low) + draw;
    lua_pushinteger(state, static_cast<lua_Integer>(drawn));
    return 1;
}

void add_basics(lua_State* state) {
    lua_pushcfunction(state, luaopen_base);
    lua_call(state, 0, 1);
    take(state, {"assert", "error", "ipairs", "select", "type"});
    take(state, {"tonumber"}, counted<argument_cost>);
    lua_pop(state, 1);
    constexpr std::array<luaL_Reg, 5> functions{{
        {"tostring", to_string},
        {"print", print},
        {"pcall", protected_call},
        {"xpcall", protected_call_with_handler},
        {},
    }};
    luaL_setfuncs(state, functions.data(), 0);
    add_ordered_iteration(state);
}

void add_strings(lua_State* state) {
    open_library(state, luaopen_string);
    take(state, {"len", "sub"});
    take(state, {"byte", "char", "lower", "upper", "reverse"}, counted<argument_cost>);
    take(state, {"rep"}, counted<repeat_cost>);
    take(state, {"format"}, counted<format_cost>);
    lua_pop(state, 1);
    add_searching(state);

    lua_pushliteral(state, "");
    lua_getmetatable(state, -1);
    lua_pushvalue(state, -3);
    lua_setfield(state, -2, "__index");
    lua_pop(state, 2);
    lua_setfield(state, -2, "string");

    open_library(state, luaopen_utf8);
    take(state, {"charpattern"});
    take(state, {"char", "codepoint", "len", "offset"}, counted<argument_cost>);
    lua_pop(state, 1);
    lua_setfield(state, -2, "utf8");
}

void add_tables(lua_State* state) {
    open_library(state, luaopen_table);
    take(state, {"pack"}, counted<argument_cost>);
    take(state, {"insert"}, counted<insert_cost>);
    take(state, {"remove"}, counted<remove_cost>);
    take(state, {"concat"}, counted<range_cost<3>>);
    take(state, {"move", "unpack"}, counted<range_cost<2>>);
    lua_pop(state, 1);
    add_sorting(state);
    lua_setfield(state, -2, "table");
}

void add_math(lua_State* state) {
    open_library(state, luaopen_math);
    take(state, {"abs", "ceil", "floor", "fmod", "modf", "sqrt", "max", "min", "tointeger", "type", "ult",
                 "huge", "pi", "maxinteger", "mininteger"});
    lua_pop(state, 1);
    lua_pushcfunction(state, random_number);
    lua_setfield(state, -2, "random");
    lua_setfield(state, -2, "math");
}

}  // namespace

void add_standard_library(lua_State* state) {
    add_basics(state);
    add_strings(state);
    add_tables(state);
    add_math(state);
}

}  // namespace ilk::lua
