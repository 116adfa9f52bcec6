#pragma once

#include "server/script/sandbox.hpp"

// What a script can call. Each of these adds to the table on top of the stack.

namespace ilk::lua {

/// The part of Lua's library that gives the same result everywhere, with its work counted.
void add_standard_library(lua_State* state);
/// `pairs` and `next`, in the order of the keys.
void add_ordered_iteration(lua_State* state);
/// `sort`, which is stable.
void add_sorting(lua_State* state);
/// `find`, `match`, `gmatch` and `gsub`.
void add_searching(lua_State* state);
/// `world`, and the methods of entities.
void add_world(lua_State* state);
/// A function for each verb of the command set.
void add_commands(lua_State* state);

}  // namespace ilk::lua
