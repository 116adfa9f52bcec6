#include <algorithm>
#include <bit>
#include <numeric>
#include <variant>

#include "server/script/library.hpp"
#include "server/script/values.hpp"

// Lua walks a table in an order that comes from addresses, and picks a sort's pivots by the clock.

namespace ilk::lua {
namespace {

/// Keys compare by their place among these, and then by value. Lua holds the text.
using Key = std::variant<lua_Integer, lua_Number, std::string_view, bool, EntityId>;

constexpr std::int64_t steps_per_key = 8;

Key key_at(lua_State* state, int index) {
    if (lua_isinteger(state, index) != 0) return lua_tointeger(state, index);
    if (lua_type(state, index) == LUA_TNUMBER) return lua_tonumber(state, index);
    if (lua_type(state, index) == LUA_TSTRING) return string_at(state, index);
    if (lua_isboolean(state, index)) return lua_toboolean(state, index) != 0;
    if (lua_islightuserdata(state, index)) return id_at(state, index);
    raise(state, "a table whose keys are tables or functions has no order to be walked in");
}

void push_key(lua_State* state, const Key& key) {
    if (const auto* whole = std::get_if<lua_Integer>(&key)) lua_pushinteger(state, *whole);
    if (const auto* number = std::get_if<lua_Number>(&key)) lua_pushnumber(state, *number);
    if (const auto* text = std::get_if<std::string_view>(&key)) push_string(state, *text);
    if (const auto* truth = std::get_if<bool>(&key)) lua_pushboolean(state, *truth ? 1 : 0);
    if (const auto* id = std::get_if<EntityId>(&key)) push_entity(state, *id);
}

/// Of the first argument, in no order. They are paid for together, so that their order cannot show in the
/// count.
std::vector<Key> keys_of_table(lua_State* state) {
    luaL_checktype(state, 1, LUA_TTABLE);
    std::vector<Key> keys;
    std::size_t bytes = 0;
    for (lua_pushnil(state); lua_next(state, 1) != 0; lua_pop(state, 1)) {
        keys.push_back(key_at(state, -2));
        if (const auto* text = std::get_if<std::string_view>(&keys.back())) bytes += text->size();
    }
    Sandbox::of(state).spend(std::ssize(keys) * steps_per_key + static_cast<std::int64_t>(bytes / 16));
    return keys;
}

int next_in_order(lua_State* state) {
    const std::optional<Key> last =
        lua_isnoneornil(state, 2) ? std::nullopt : std::optional{key_at(state, 2)};
    std::optional<Key> next;
    for (const Key& key : keys_of_table(state)) {
        if (last < key && (!next || key < *next)) next = key;
    }
    if (!next) {
        lua_pushnil(state);
        return 1;
    }
    push_key(state, *next);
    lua_pushvalue(state, -1);
    lua_rawget(state, 1);
    return 2;
}

/// Its upvalues are the table, a list of its keys, and how many of those it has given.
int next_of_pairs(lua_State* state) {
    lua_Integer given = lua_tointeger(state, lua_upvalueindex(3));
    while (lua_rawgeti(state, lua_upvalueindex(2), ++given) != LUA_TNIL) {
        lua_pushinteger(state, given);
        lua_replace(state, lua_upvalueindex(3));
        lua_pushvalue(state, -1);
        if (lua_rawget(state, lua_upvalueindex(1)) != LUA_TNIL) return 2;
        lua_pop(state, 2);
    }
    return 1;
}

int pairs_in_order(lua_State* state) {
    std::vector<Key> keys = keys_of_table(state);
    Sandbox::of(state).spend(std::ssize(keys) * static_cast<std::int64_t>(std::bit_width(keys.size())));
    std::ranges::sort(keys);

    lua_settop(state, 1);
    lua_createtable(state, static_cast<int>(keys.size()), 0);
    lua_Integer position = 0;
    for (const Key& key : keys) {
        push_key(state, key);
        lua_rawseti(state, 2, ++position);
    }
    lua_pushinteger(state, 0);
    lua_pushcclosure(state, next_of_pairs, 3);
    return 1;
}

/// The stack holds the list, the comparison or nil, and a copy of the list.
bool comes_before(lua_State* state, lua_Integer left, lua_Integer right) {
    lua_settop(state, 3);
    lua_pushvalue(state, 2);
    lua_rawgeti(state, 3, left);
    lua_rawgeti(state, 3, right);
    const std::size_t bytes = lua_type(state, -1) == LUA_TSTRING ? lua_rawlen(state, -1) : 0;
    Sandbox::of(state).spend(steps_per_key + static_cast<std::int64_t>(bytes / 4));
    if (lua_isnil(state, 2)) return lua_compare(state, -2, -1, LUA_OPLT) != 0;
    lua_call(state, 2, 1);
    return lua_toboolean(state, -1) != 0;
}

/// A merge sort of our own, because a script sees each comparison, and may answer them inconsistently.
void merge_sort(lua_State* state, std::span<lua_Integer> order) {
    if (order.size() < 2) return;
    const std::size_t half = order.size() / 2;
    merge_sort(state, order.first(half));
    merge_sort(state, order.subspan(half));

    const std::vector<lua_Integer> first{order.begin(), order.begin() + static_cast<std::ptrdiff_t>(half)};
    std::size_t left = 0;
    std::size_t right = half;
    for (std::size_t out = 0; left < half; ++out) {
        const bool takes_right = right < order.size() && comes_before(state, order[right], first[left]);
        order[out] = takes_right ? order[right++] : first[left++];
    }
}

int sort_stably(lua_State* state) {
    luaL_checktype(state, 1, LUA_TTABLE);
    if (!lua_isnoneornil(state, 2)) luaL_checktype(state, 2, LUA_TFUNCTION);
    const auto count =
        static_cast<std::int64_t>(std::min<lua_Unsigned>(lua_rawlen(state, 1), script_steps_per_call));
    Sandbox::of(state).spend(count * steps_per_key);

    lua_settop(state, 2);
    lua_createtable(state, static_cast<int>(count), 0);
    std::vector<lua_Integer> order(static_cast<std::size_t>(count));
    std::iota(order.begin(), order.end(), 1);
    for (const lua_Integer position : order) {
        lua_rawgeti(state, 1, position);
        lua_rawseti(state, 3, position);
    }
    merge_sort(state, order);

    lua_Integer position = 0;
    for (const lua_Integer source : order) {
        lua_rawgeti(state, 3, source);
        lua_rawseti(state, 1, ++position);
    }
    return 0;
}

}  // namespace

void add_ordered_iteration(lua_State* state) {
    lua_pushcfunction(state, next_in_order);
    lua_setfield(state, -2, "next");
    lua_pushcfunction(state, pairs_in_order);
    lua_setfield(state, -2, "pairs");
}

void add_sorting(lua_State* state) {
    lua_pushcfunction(state, sort_stably);
    lua_setfield(state, -2, "sort");
}

}  // namespace ilk::lua
