#include <lauxlib.h>
#include <lualib.h>

#include "tests/server/script/scripted_room.hpp"

namespace ilk::test {
namespace {

TEST_CASE("nothing in Lua outlasts a call") {
    ScriptedRoom scripted{R"(
        local calls = 0
        seen = {}
        function main(self)
            calls = calls + 1
            seen[#seen + 1] = true
            string.calls = (string.calls or 0) + 1
            self:set("counts", calls .. #seen .. string.calls)
        end)"};
    scripted.use();
    scripted.use();
    CHECK(scripted.variable("counts") == "111");
}

TEST_CASE("a script has no files, clock, loader, collector or metatables") {
    for (const std::string name : {"io", "os", "debug", "package", "require", "dofile", "loadfile", "load",
                                   "coroutine", "collectgarbage", "setmetatable", "getmetatable", "rawset",
                                   "_G", "string.dump", "('').dump", "math.randomseed", "math.sin"}) {
        CHECK_MESSAGE(result_of("return " + name) == "nil", name);
    }
}

TEST_CASE("tables are walked in the order of their keys") {
    const std::string table =
        "local t, out = { 'x', 'y', [10] = 1, [-1] = 1, [0.5] = 1, b = 1, a = 1, ab = 1, "
        "[true] = 1, [self] = 1 }, {} ";
    const std::string gather = " do out[#out + 1] = tostring(k) t.ab = nil end return table.concat(out, ' ')";
    CHECK(result_of(table + "for k in pairs(t)" + gather) == "-1 1 2 10 0.5 a b true #3");
    CHECK(result_of(table + "for k in next, t" + gather) == "-1 1 2 10 0.5 a b true #3");
    CHECK(result_of("return pairs({ [{}] = 1 })").starts_with("s.lua:1: a table whose keys are tables"));
}

TEST_CASE("no text shows an address") {
    CHECK(result_of("return tostring({}) .. tostring(print) .. ('%s %5s'):format({}, self)") ==
          "tablefunctiontable    #3");
    CHECK(result_of("return ('%%p %d'):format(1)") == "%p 1");
    CHECK(result_of("return ('%-9p'):format('x')") == "s.lua:1: '%p' would show an address");
}

TEST_CASE("random numbers come from the room's seed") {
    const auto draws = [](std::uint64_t seed) {
        ScriptedRoom scripted{
            "function main(self) self:set('a', math.random(1e9) .. ' ' .. math.random(-3, -3)) end",
            {},
            seed};
        scripted.use();
        const std::string first = scripted.variable("a");
        scripted.use();
        CHECK(first != scripted.variable("a"));
        CHECK(first.ends_with(" -3"));
        return first;
    };
    CHECK(draws(1) == draws(1));
    CHECK(draws(1) != draws(2));
}

TEST_CASE("sorting is stable, and survives a comparison that contradicts itself") {
    const std::string list = "local t = { 'bb', 'c', 'aa', 'a', 'ddd', 'b' } ";
    CHECK(result_of(list + "table.sort(t) return table.concat(t, ' ')") == "a aa b bb c ddd");
    CHECK(result_of(list + "table.sort(t, function(a, b) return #a < #b end) return table.concat(t, ' ')") ==
          "c a b bb aa ddd");
    CHECK(result_of(list + "table.sort(t, function() return true end) return #table.concat(t)") == "10");
}

TEST_CASE("whatever a script does for ever, it is stopped") {
    const std::vector<std::string> endless{
        "while true do end",
        "while true do pcall(function() while true do end end) end",
        "xpcall(function() while true do end end, function() while true do end end)",
        "xpcall(error, function() while true do end end)",
        "local function f() return f() end f()",
        "local function f() return 1 + f() end f()",
        "local function f(...) return f(1, ...) end f()",
        "local t = {} while true do t[#t + 1] = {} end",
        "local s = 'x' while true do s = s .. s end",
        "local s = ('x'):rep(1e4) while true do pcall(function() s = s .. s end) end",
        "return (''):rep(1 << 62)",
        "return ('x'):rep(1e9)",
        "return ('a'):rep(40):match(('a*'):rep(40) .. 'b')",
        "return ('a'):rep(5000):gsub('.-b', '')",
        "return ('('):rep(5000):find('%b()')",
        "return ('a'):rep(30000):find(('a'):rep(9999) .. 'b', 1, true)",
        "return ('a'):rep(9999):gsub('', ('%0'):rep(999))",
        "table.move({}, 1, 1 << 62, 2)",
        "table.unpack({}, 1, 1e6)",
        "local t = {} for n = 60, 0, -1 do t[1 << n] = 1 end while true do table.insert(t, 1, 1) end",
        "local t = {} for n = 1, 999 do t[n] = -n end while true do table.sort(t) end",
        "table.sort({1, 2}, function() while true do end end)",
        "local t = {} for n = 1, 1024 do t[-n] = n end for n = 1025, 1e9 do t[1024 - n] = nil t[-n] = n end",
        "while true do world.send('gate', 'Lock', nil, 1) end",
        "while true do world.spawn{ template = 'gem', at = {0, 0, 0} } end",
    };
    for (const std::string& code : endless) {
        const std::string result = result_of(code);
        const bool is_stopped =
            result.ends_with(": the script runs too long") || result.ends_with("4 MiB of memory") ||
            result.ends_with("longer than 64 KiB") || result.ends_with("32768 spawned entities");
        CHECK_MESSAGE((is_stopped && result.starts_with("s.lua:")), code, " gave ", result);
    }
}

TEST_CASE("running out of memory names the function, and cannot be caught") {
    const std::string hoard =
        "\npcall(function() local t while true do t = { t, nil, nil, nil, nil, nil, nil, nil } end end) "
        "return 'went on'";
    CHECK(result_of(hoard) == "s.lua:3: the script needs more than 4 MiB of memory");
    CHECK(result_of("return #('x'):rep(65536)") == "65536");
    CHECK(result_of("return pcall(string.rep, 'x', 66000)") == "s.lua:2: a string is longer than 64 KiB");
}

TEST_CASE("scripts that call each other share one call's time, and nest only so deep") {
    ScriptedRoom looping{
        "function main(self) while true do pcall(world.send, self, 'Go') end end function go() end",
        "handlers = { Go = 'go' }"};
    CHECK(looping.use().why.fail == "script_error");
    CHECK(looping.problems() == "s.lua:1: the script runs too long");

    std::string handlers;
    for (int level = 0; level < 10; ++level) {
        handlers += "handlers.Go" + std::to_string(level) + " = 'main'\n";
    }
    ScriptedRoom nesting{
        "function main(self, call) world.send(self, 'Go' .. math.floor(call.value), call.value + 1) end",
        handlers};
    nesting.use();
    CHECK(nesting.problems().ends_with("scripts call each other more than 8 deep"));
}

TEST_CASE("a room whose scripts never rest gets its share of time, and takes none from another") {
    const std::string lua = R"(
        function main(self) self:set("used", true) end
        function spin(self)
            for n = 1, 10000 do end
            self:set("spins", (self:get("spins") or 0) + 1)
            world.send(self, "Spin", nil, 0)
        end)";
    ScriptedRoom greedy{lua, "handlers = { Spin = 'spin' }"};
    Room other{greedy.world.scene, 2};

    greedy.send("box", "Spin");
    const int spins = std::stoi(greedy.variable("spins"));
    CHECK(spins > script_steps_in_reserve / 20'000);
    CHECK(spins < script_steps_in_reserve / 10'000);
    CHECK(greedy.problems().ends_with("the room's scripts have used up their time"));

    other.step(std::vector<RoomInput>{CommandInput{.command = {.target = {.name = "box"}}}});
    CHECK(find_target(other.scene(), "box")->variables.contains("used"));
    CHECK(greedy.use().accepted);
}

/// The same body in Lua as it comes.
std::string stock_result_of(const std::string& body) {
    lua_State* state = luaL_newstate();
    luaL_openlibs(state);
    luaL_dostring(state, body.c_str());
    std::string result = lua_tostring(state, -1);
    lua_close(state);
    return result;
}

TEST_CASE("patterns match as Lua's own do") {
    const std::vector<std::string> parts{"a",  "b",    ".",    "%a",     "%D",    "%s",  "%p",
                                         "%(", "[ab]", "[^a]", "[a-c1]", "[%d-]", "[]a]"};
    const std::vector<std::string> repeats{"", "", "?", "*", "+", "-"};
    const std::vector<std::string> specials{"()", "%b()", "%f[%w]", "(.)%1", "^", "$"};
    Random random{7};
    const auto one_of = [&](const auto& choices) { return choices[random.below(std::size(choices))]; };

    for (int round = 0; round < 300; ++round) {
        std::string pattern = random.chance(0.2F) ? "^" : "";
        for (std::size_t items = random.below(4); items > 0; --items) {
            const std::string item = one_of(parts) + one_of(repeats);
            pattern += random.chance(0.2F) ? one_of(specials) : random.chance(0.3F) ? '(' + item + ')' : item;
        }
        std::string text;
        for (std::size_t letters = random.below(10); letters > 0; --letters) {
            text += one_of(std::string_view{"aaabb1 ()-]"});
        }
        const std::string body = "local s, p, n, out = '" + text + "', '" + pattern + "', " +
                                 std::to_string(static_cast<int>(random.below(16)) - 4) + R"(, {}
            local function add(...) for i = 1, select('#', ...) do out[#out + 1] = tostring((select(i, ...))) end end
            add(s:find(p)) add(s:find(p, n)) add(s:find('a', n, true)) add(s:match(p, n))
            for a, b in s:gmatch(p) do add(a, b) end
            for a in s:gmatch(p, n) do add(a) end
            add(s:gsub(p, '<%0%%%1>')) add(s:gsub(p, { a = 1, b = false }, n)) add(s:gsub(p, function(a, b) return b end))
            return table.concat(out, ','))";
        INFO(text, " / ", pattern);
        CHECK(result_of(body) == stock_result_of(body));
    }
}

TEST_CASE("a malformed pattern is an error") {
    for (const std::string pattern : {"%", "[a", "[^]", "(a", "a)", "%b(", "%fa", "%1", "(%1)", "%0"}) {
        CHECK_MESSAGE(result_of("return ('a'):match('" + pattern + "')").starts_with("s.lua:1: the pattern"),
                      pattern);
    }
}

}  // namespace
}  // namespace ilk::test
