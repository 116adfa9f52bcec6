#include <doctest/doctest.h>

#include <iostream>

#include "tests/benchmarks/timing.hpp"
#include "tests/server/script/scripted_room.hpp"

namespace ilk::test {
namespace {

/// Processor seconds for a second of a room in which `main` is called so often each tick.
double cost_of_a_second(const std::string& body, std::size_t calls) {
    ScriptedRoom scripted{"function main(self, call) " + body + " end"};
    const std::vector<RoomInput> uses(calls, CommandInput{.command = {.target = {.name = "box"}}});
    return best_seconds([&] {
        for (int tick = 0; tick < scripted.room.scene().settings().tick_rate; ++tick) {
            scripted.room.step(uses);
        }
    });
}

}  // namespace

TEST_CASE("no runaway script costs its server much more than a plain loop does") {
    const double one_call = cost_of_a_second("self:set('n', (self:get('n') or 0) + 1)", 10) / 300;
    const double plain = cost_of_a_second("while true do end", 10);
    std::cout << "a short call: " << one_call * 1e6 << " us; a plain loop: " << plain * 100
              << "% of a core\n";

    for (const std::string body : {
             "local t = {} while true do t[#t + 1] = {} end",
             "local t while true do t = { t } end",
             "local s = 'x' while true do s = s .. s end",
             "local n = 0.5 while true do n = n + 1 local s = 'x' .. n end",
             "while true do pcall(error) end",
             "return ('a'):rep(40):match(('a*'):rep(40) .. 'b')",
             "local t = {} for n = 1, 999 do t[n] = -n end while true do table.sort(t) end",
             "local t = {} for n = 1, 99 do t['k' .. n] = n end while true do for k in pairs(t) do end end",
             "local function f(...) return f(1, ...) end f()",
             "while true do world.send('gate', 'Toggle') end",
             "while true do world.spawn{ template = 'gem', at = {0, 0, 0} } end",
         }) {
        const double cost = cost_of_a_second(body, 10);
        std::cout << cost * 100 << "% of a core, ratio " << cost / plain << ": " << body << '\n';
        CHECK(cost / plain < 6);
    }
}

}  // namespace ilk::test
