#include <fstream>

#include "tests/udp/party.hpp"
#include "tools/replay/replay.hpp"

namespace ilk {
namespace {

const std::string scripted_lobby = R"(
scripts = ["lobby.lua"]
entity = [
  { class = "spawn" },
  { name = "dice", class = "prop", at = [1, 0, 1.2], use_function = "roll", cues = ["Say"] },
  { name = "spinner", class = "prop", at = [0, 1, 1.2], use_function = "spin" },
  { name = "hoarder", class = "prop", at = [0, -1, 1.2], use_function = "hoard" },
]
)";

/// What `roll` says would depend on addresses and the clock in Lua as it comes.
std::string lobby_script(const std::string& prize) {
    return R"(
function roll(self, call)
    local words, list = { tostring({}), tostring(roll), math.random(1000) }, {}
    for name in pairs{ red = 1, green = 1, blue = 1, black = 1, white = 1, [self] = 1 } do words[#words + 1] = tostring(name) end
    for n = 1, 300 do list[n] = n end
    table.sort(list, function(a, b) return a % 2 < b % 2 end)
    world.send(self, "Say", table.concat(words, " ") .. table.concat(list, "", 1, 99))
    self:set("rolls", (self:get("rolls") or 0) + 1)
    world.give{ player = call.activator, item = ")" +
           prize + R"(", amount = self:get("rolls") }
end
function spin() while true do pcall(function() while true do end end) end end
function hoard() local all = {} while true do all[#all + 1] = ("x"):rep(99):upper() .. #all end end
)";
}

ServerProcess::Setup scripted_setup(std::vector<std::string> flags) {
    return {
        .world = scripted_lobby, .flags = std::move(flags), .files = {{"lobby.lua", lobby_script("coin")}}};
}

}  // namespace

TEST_SUITE_BEGIN("scripts");

TEST_CASE("scripts that loop or allocate for ever harm no other room, and another process verifies it all") {
    ServerProcess server{scripted_setup({"--record", "recordings"})};
    Party party;
    Guest& ana = party.join({.server = server.address(), .room = "calm", .name = "ana"});
    Guest& eve = party.join({.server = server.address(), .room = "wild", .name = "eve"});
    const std::size_t kib_before = server.peak_kib();

    for (int round = 0; round < 10; ++round) {
        const std::uint32_t request = eve.use(round % 2 == 0 ? "spinner" : "hoarder");
        CHECK(party.commits(ana, "dice"));
        CHECK(party.verdict_of(eve, request).outcome == interlock::Outcome::Interrupted);
    }
    CHECK(ana.client.item_count("coin") == 55);
    CHECK(party.until([&] { return party.commits(eve, "dice"); }));
    CHECK(server.has_logged("lobby.lua:11: the script runs too long"));
    CHECK(server.peak_kib() < kib_before + 16'000);
    REQUIRE(server.stop() == 0);

    std::filesystem::remove(server.folder() / "lobby.lua");
    int verified = 0;
    for (const auto& file : std::filesystem::directory_iterator{server.folder() / "recordings"}) {
        std::ostringstream out;
        CHECK_MESSAGE(replay({file.path(), true}, out) == 0, out.str());
        ++verified;
    }
    CHECK(verified >= 2);
}

TEST_CASE("a script's state outlasts a crash, and a changed script is taken up with its world") {
    ServerProcess server{scripted_setup({"--data", "data", "--watch"})};
    {
        Party party;
        REQUIRE(party.commits(party.join({.server = server.address(), .name = "ana"}), "dice"));
    }
    server.crash_and_restart();
    Party party;
    Guest& ben = party.join({.server = server.address(), .name = "ben"});
    REQUIRE(party.commits(ben, "dice"));
    CHECK(ben.client.item_count("coin") == 2);

    std::ofstream{server.folder() / "lobby.lua"} << "\nfunction roll(";
    REQUIRE(party.until([&] { return server.has_logged("lobby.lua:2: "); }));
    CHECK(party.commits(ben, "dice"));

    std::ofstream{server.folder() / "lobby.lua"} << lobby_script("gem");
    CHECK(party.until([&] { return party.commits(ben, "dice") && ben.client.item_count("gem") > 0; }));
}

TEST_SUITE_END();

}  // namespace ilk
