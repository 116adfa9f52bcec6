#include <array>

#include "server/script/library.hpp"
#include "server/script/pattern.hpp"

// string.find, match, gmatch and gsub as Lua's manual has them, on a matcher whose work is counted.

namespace ilk::lua {
namespace {

constexpr std::size_t nowhere = std::string_view::npos;

/// The matches of a pattern in a text, from left to right.
class Search {
public:
    Search(lua_State* state, std::string_view text, std::string_view pattern, bool may_anchor)
        : state_(state),
          text_(text),
          is_anchored_(may_anchor && pattern.starts_with('^')),
          matcher_(state, text, pattern.substr(is_anchored_ ? 1 : 0)) {}

    /// Looks from `from` on, passing over an empty match right after the last one.
    [[nodiscard]] bool find(std::size_t from) {
        const std::size_t last_end = end;
        if (is_anchored_ && last_end != nowhere) return false;
        for (begin = from; begin <= (is_anchored_ ? std::min(from, text_.size()) : text_.size()); ++begin) {
            Sandbox::of(state_).spend(1);
            end = matcher_.match_at(begin).value_or(nowhere);
            if (end != nowhere && end != last_end) return true;
        }
        return false;
    }

    [[nodiscard]] std::string_view whole() const { return text_.substr(begin, end - begin); }
    [[nodiscard]] bool has_captures() const { return !matcher_.captures().empty(); }

    /// With no captures, the whole match is the first.
    void push_capture(std::size_t index) const {
        if (index == 0 && !has_captures()) {
            push_string(state_, whole());
            return;
        }
        if (index >= matcher_.captures().size()) {
            raise(state_, "the pattern has no capture %" + std::to_string(index + 1));
        }
        const Matcher::Capture& capture = matcher_.captures()[index];
        if (capture.is_position) {
            lua_pushinteger(state_, static_cast<lua_Integer>(capture.begin) + 1);
        } else {
            push_string(state_, text_.substr(capture.begin, capture.end - capture.begin));
        }
    }

    [[nodiscard]] int push_captures() const {
        const std::size_t count = std::max<std::size_t>(matcher_.captures().size(), 1);
        luaL_checkstack(state_, static_cast<int>(count), nullptr);
        for (std::size_t index = 0; index < count; ++index) {
            push_capture(index);
        }
        return static_cast<int>(count);
    }

    std::size_t begin = 0;
    std::size_t end = nowhere;

private:
    lua_State* state_;
    std::string_view text_;
    bool is_anchored_;
    Matcher matcher_;
};

/// The third argument counts from 1, or back from the end.
std::size_t first_position(lua_State* state, std::string_view text) {
    const lua_Integer given = luaL_optinteger(state, 3, 1);
    if (given > 0) return static_cast<std::size_t>(std::min<lua_Integer>(given - 1, std::ssize(text) + 1));
    return given == 0 ? 0 : static_cast<std::size_t>(std::max<lua_Integer>(std::ssize(text) + given, 0));
}

int push_nothing_found(lua_State* state) {
    lua_pushnil(state);
    return 1;
}

int push_range(lua_State* state, std::size_t begin, std::size_t end) {
    lua_pushinteger(state, static_cast<lua_Integer>(begin) + 1);
    lua_pushinteger(state, static_cast<lua_Integer>(end));
    return 2;
}

int find_in_string(lua_State* state) {
    const std::string_view text = string_at(state, 1);
    const std::string_view pattern = string_at(state, 2);
    const std::size_t from = first_position(state, text);
    if (lua_toboolean(state, 4) != 0 || pattern.find_first_of("^$*+?.([%-") == nowhere) {
        Sandbox::of(state).spend((1 + std::ssize(text) / 2) * (1 + std::ssize(pattern) / 64));
        const std::size_t at = text.find(pattern, from);
        return at == nowhere ? push_nothing_found(state) : push_range(state, at, at + pattern.size());
    }

    Search search{state, text, pattern, true};
    if (!search.find(from)) return push_nothing_found(state);
    push_range(state, search.begin, search.end);
    return 2 + (search.has_captures() ? search.push_captures() : 0);
}

int match_in_string(lua_State* state) {
    const std::string_view text = string_at(state, 1);
    Search search{state, text, string_at(state, 2), true};
    return search.find(first_position(state, text)) ? search.push_captures() : push_nothing_found(state);
}

/// Its upvalues are the text, the pattern, where to go on, and whether a match ended there.
int next_match(lua_State* state) {
    Search search{state, string_at(state, lua_upvalueindex(1)), string_at(state, lua_upvalueindex(2)), false};
    const auto from = static_cast<std::size_t>(lua_tointeger(state, lua_upvalueindex(3)));
    if (lua_toboolean(state, lua_upvalueindex(4)) != 0) search.end = from;
    if (!search.find(from)) return 0;

    lua_pushinteger(state, static_cast<lua_Integer>(search.end));
    lua_replace(state, lua_upvalueindex(3));
    lua_pushboolean(state, 1);
    lua_replace(state, lua_upvalueindex(4));
    return search.push_captures();
}

int match_each(lua_State* state) {
    const std::size_t from = first_position(state, string_at(state, 1));
    luaL_checkstring(state, 2);
    lua_settop(state, 2);
    lua_pushinteger(state, static_cast<lua_Integer>(from));
    lua_pushboolean(state, 0);
    lua_pushcclosure(state, next_match, 4);
    return 1;
}

void append_text(lua_State* state, std::string& result, std::string_view text) {
    Sandbox::of(state).spend(1 + std::ssize(text) / 16);
    result += text;
}

/// The third argument is a string in which `%1` stands for a capture.
void append_filled_in(lua_State* state, std::string& result, const Search& search) {
    const std::string_view form = string_at(state, 3);
    for (std::size_t at = 0; at < form.size(); ++at) {
        const char next = at + 1 < form.size() ? form[at + 1] : '\0';
        if (form[at] != '%' || next == '%') {
            append_text(state, result, form.substr(at, 1));
        } else if (next == '0') {
            append_text(state, result, search.whole());
        } else if (next >= '1' && next <= '9') {
            search.push_capture(static_cast<std::size_t>(next - '1'));
            append_text(state, result, string_at(state, -1));
            lua_pop(state, 1);
        } else {
            raise(state, "in a replacement, '%' must come before a digit or another '%'");
        }
        if (form[at] == '%') ++at;
    }
}

/// The third argument is a function or a table.
void append_looked_up(lua_State* state, std::string& result, const Search& search) {
    if (lua_isfunction(state, 3)) {
        lua_pushvalue(state, 3);
        lua_call(state, search.push_captures(), 1);
    } else {
        search.push_capture(0);
        lua_gettable(state, 3);
    }
    const bool is_kept = lua_toboolean(state, -1) == 0;
    if (!is_kept && lua_isstring(state, -1) == 0) {
        raise(state, std::string{"a replacement cannot be a "} + luaL_typename(state, -1));
    }
    append_text(state, result, is_kept ? search.whole() : string_at(state, -1));
    lua_pop(state, 1);
}

int substitute(lua_State* state) {
    const std::string_view text = string_at(state, 1);
    Search search{state, text, string_at(state, 2), true};
    const bool is_form = lua_isstring(state, 3) != 0;
    luaL_argexpected(state, is_form || lua_isfunction(state, 3) || lua_istable(state, 3), 3,
                     "string, function or table");
    const lua_Integer most = luaL_optinteger(state, 4, LUA_MAXINTEGER);

    std::string result;
    std::size_t copied = 0;
    lua_Integer count = 0;
    for (; count < most && search.find(copied); ++count) {
        append_text(state, result, text.substr(copied, search.begin - copied));
        (is_form ? append_filled_in : append_looked_up)(state, result, search);
        copied = search.end;
    }
    append_text(state, result, text.substr(copied));
    push_string(state, result);
    lua_pushinteger(state, count);
    return 2;
}

}  // namespace

void add_searching(lua_State* state) {
    constexpr std::array<luaL_Reg, 5> functions{{
        {"find", find_in_string},
        {"match", match_in_string},
        {"gmatch", match_each},
        {"gsub", substitute},
        {},
    }};
    luaL_setfuncs(state, functions.data(), 0);
}

}  // namespace ilk::lua
