#include "shared/entity/state/field.hpp"
#include "tests/server/store/store_story.hpp"

namespace ilk::test {
namespace {

/// Everything is within reach of the origin.
const std::string vault = R"(
[[entity]]
name = "lamp"
class = "switch"
at = [1, 0, 1.2]
variables = { watts = 40, maker = "acme" }
outputs = [
  { on = "OnTurnedOn", target = "!activator", input = "GiveItem", parameter = "badge", times = 1 },
  { on = "OnTurnedOn", target = "gate", input = "Open", delay = 2 },
]

[[entity]]
name = "gate"
class = "door"
at = [9, 0, 1]
travel = [0, 0, 2]
seconds = 4

[[entity]]
name = "bar"
class = "pickup"
item = "gold"
at = [1, -0.5, 1.2]

[[entity]]
name = "horn"
class = "switch"
momentary = true
at = [0, 1, 1.2]

[[entity]]
name = "bag"
class = "carryable"
at = [0, -1, 1.2]

[[entity]]
name = "crate"
class = "button"
template = true
outputs = [{ on = "OnPressed", target = "lid", input = "TurnOn" }]

[[entity]]
name = "lid"
class = "switch"
parent = "crate"
at = [0, 0, 0.5]
)";

std::string edited(std::string world, std::string_view from, std::string_view to) {
    REQUIRE(mentions(world, from));
    return world.replace(world.find(from), from.size(), to);
}

/// Shifts every id.
std::string with_more_in_front(const std::string& world) {
    return "[[entity]]\nclass = 'prop'\n[[entity]]\nname = 'new'\nclass = 'switch'\n" + world;
}

}  // namespace

TEST_CASE("a committed verdict leaves only once its effects are on disk, and they outlast a crash") {
    const Folder folder;
    {
        Run run{folder, vault};
        WireClient& ana = run.join("ana");
        run.disk.is_stuck = true;
        ana.use(run.id_of("bar"));
        run.wait(1);
        CHECK(run.entity("ana").item_count("gold") == 1);
        CHECK(ana.verdicts().empty());
    }
    {
        Run run{folder, vault};
        WireClient& ana = run.join("ana");
        CHECK(run.entity("ana").item_count("gold") == 0);
        CHECK(run.use(ana, "bar").outcome == Outcome::Committed);
        run.disk.is_stuck = true;
    }
    Run run{folder, vault};
    run.join("ben");
    run.join("ANA");
    CHECK(!run.has("bar"));
    CHECK(run.entity("ana").item_count("gold") == 1);
    CHECK(run.entity("ben").items.empty());
}

TEST_CASE("moves, pending events, variables, use functions and spent connections go on after a crash") {
    const Folder folder;
    {
        Run run{folder, vault};
        WireClient& ana = run.join("ana");
        run.fire("lamp", "SetVariable", "watts 60");
        run.fire("horn", "SetUse", "");
        run.command({.verb = Verb::SetVariable, .target = {.name = "lamp"}, .name = "maker"});
        run.use(ana, "lamp");
    }
    {
        Run run{folder, vault};
        run.join("ana");
        CHECK(run.state("lamp") == "on");
        CHECK(run.entity("lamp").variables.size() == 1);
        CHECK(number_in(run.entity("lamp").variables.at("watts")) == 60);
        CHECK(run.entity("horn").use_function.empty());
        run.wait(1.5F);
        CHECK(run.state("gate") == "closed");
        run.wait(2);
        CHECK(run.state("gate") == "opening");
    }
    Run run{folder, vault};
    WireClient& ana = run.join("ana");
    CHECK(run.state("gate") == "opening");
    run.wait(4);
    CHECK(run.state("gate") == "open");
    run.use(ana, "lamp");
    run.use(ana, "lamp");
    CHECK(run.entity("ana").item_count("badge") == 1);
    run.stop();
    CHECK(run.disk.warnings == "");
    CHECK(folder.recordings().size() == 3);
    check_recordings(folder);
}

TEST_CASE("after a crash a hold is over, its claim is free, and a bag lies where its carrier stood") {
    const Folder folder;
    {
        Run run{folder, vault};
        WireClient& ana = run.join("ana");
        run.use(ana, "bag");
        ana.report.pose.feet = {0.2F, 0.1F, 0};
        ana.use(run.id_of("horn"), Phase::Acting);
        run.wait(1.5F);
        REQUIRE(run.state("horn") == "on");
    }
    Run run{folder, with_more_in_front(vault)};
    WireClient& ben = run.join("ben");
    CHECK(run.state("horn") == "off");
    CHECK(run.state("bag") == "resting");
    CHECK(run.entity("bag").placement.at.x == doctest::Approx(0.2));
    CHECK(!run.has("ana"));

    ben.use(run.id_of("horn"), Phase::Acting);
    run.tick(3);
    CHECK(run.state("horn") == "on");
    CHECK(run.use(run.join("ana"), "bag").accepted);
    run.stop();
    check_recordings(folder);
}

TEST_CASE("spawned families keep their own wiring, whatever ids they get") {
    const Folder folder;
    {
        Run run{folder, vault};
        run.join("ana");
        for (const char* name : {"first", "second", "third"}) {
            run.command({.verb = Verb::Spawn, .name = "crate", .detail = name, .at = {1, 1, 1}});
        }
        run.fire("first", "Kill");
    }
    Run run{folder, with_more_in_front(vault)};
    run.use(run.join("ana"), "third");
    CHECK(!run.has("first"));
    const auto lid_of = [&](std::string_view crate) {
        const EntityStore& entities = run.scene().entities;
        return entities.find(entities.children_of(run.id_of(crate)).at(0))->state_name();
    };
    CHECK(lid_of("second") == "off");
    CHECK(lid_of("third") == "on");
    CHECK(run.scene().entities.spawned_count() == 4);
}

TEST_CASE("a world that has turned a saved parent and its child round still opens, and can be joined") {
    const Folder folder;
    const std::string world = R"(entity = [
      { name = "cart", class = "prop" }, { name = "flag", class = "prop" }, { name = "bow", class = "prop" },
    ])";
    {
        Run run{folder, world};
        run.join("ana");
        run.fire("flag", "SetParent", "cart");
        run.fire("bow", "SetParent", "flag");
        run.stop();
    }
    Run run{folder, edited(world, R"(name = "cart",)", R"(name = "cart", parent = "flag",)")};
    run.join("ana");
    CHECK(run.entity("flag").parent == EntityId::None);
    CHECK(run.entity("cart").parent == run.entity("flag").id);
    CHECK(run.entity("bow").parent == run.entity("flag").id);
}

TEST_CASE("an edited world takes effect, and keeps what play has changed") {
    const Folder folder;
    {
        Run run{folder, vault};
        WireClient& ana = run.join("ana");
        run.fire("lamp", "SetVariable", "watts 60");
        run.fire("lamp", "AddOutput", "OnTurnedOff gate:Lock");
        run.use(ana, "lamp");
        run.stop();
    }
    std::string world = edited(with_more_in_front(vault), "at = [1, 0, 1.2]", "at = [1, 0.2, 1.2]");
    world = edited(world, R"(maker = "acme")", R"(maker = "zenith")");
    world =
        edited(world, R"(target = "gate", input = "Open", delay = 2)", R"(target = "new", input = "TurnOn")");
    Run run{folder, edited(world, R"(name = "lamp")", R"(name = "Lamp")")};
    WireClient& ana = run.join("ana");
    const Entity& lamp = run.entity("lamp");
    CHECK(lamp.state_name() == "on");
    CHECK(lamp.placement.at.y == 0.2F);
    CHECK(number_in(lamp.variables.at("watts")) == 60);
    CHECK(text_of(lamp.variables.at("maker")) == "zenith");
    REQUIRE(lamp.connections.size() == 2);
    CHECK(lamp.connections[0].target == "new");
    CHECK(lamp.connections[1].input == "Lock");
    run.use(ana, "lamp");
    run.use(ana, "lamp");
    CHECK(run.state("new") == "on");
    CHECK(run.disk.warnings == "");
}

TEST_CASE("the state of what a world no longer has is reported, and is there when that comes back") {
    const Folder folder;
    {
        Run run{folder, vault};
        run.use(run.join("ana"), "bar");
        run.command({.verb = Verb::Spawn, .name = "crate", .detail = "loot"});
    }
    {
        const std::string without_crates = vault.substr(0, vault.find("[[entity]]\nname = \"crate\""));
        Run run{folder, edited(without_crates, R"(name = "bar")", R"(name = "ingot")")};
        run.use(run.join("ana"), "lamp");
        CHECK(run.has("ingot"));
        CHECK(!run.has("loot"));
        CHECK(mentions(run.disk.warnings, "'pickup bar', 'template button crate', 'template switch lid'"));
        run.stop();
    }
    Run run{folder, vault};
    run.join("ana");
    CHECK(!run.has("bar"));
    CHECK(run.has("loot"));
    CHECK(run.state("lamp") == "on");
    CHECK(run.disk.warnings == "");
}

TEST_CASE("entities that share a name, or have none, are told apart by their places") {
    const auto coin = [](const std::string& name, int x) {
        return "[[entity]]\nclass = 'pickup'\nitem = 'coin'\nname = '" + name + "'\nat = [" +
               std::to_string(x) + ", 0, 1]\n";
    };
    const auto places_of_coins = [](const Run& run) {
        std::vector<float> places;
        for (const EntityId id : run.scene().entities.of_class("pickup")) {
            places.push_back(run.scene().entities.find(id)->placement.at.x);
        }
        return places;
    };
    for (const std::string name : {"coin", "penny"}) {
        const Folder folder;
        {
            Run run{folder, coin(name, 1) + (name == "coin" ? "" : coin(name, 7))};
            run.use(run.join("ana"), name);
        }
        {
            Run run{folder, coin(name, 5) + coin(name, 1) + coin(name, 7)};
            run.join("ana");
            CHECK(places_of_coins(run) == std::vector<float>{5, 7});
            run.stop();
        }
        Run run{folder, coin(name, 1)};
        run.join("ana");
        CHECK(places_of_coins(run).empty());
        CHECK(run.disk.warnings == "");
    }
}

TEST_CASE("a room that empties, or is reloaded, opens again as it was") {
    const Folder folder;
    Run run{folder, vault};
    WireClient& ana = run.join("ana");
    run.use(ana, "bar");
    ana.send({.goodbye = true});
    run.tick(2);
    REQUIRE(run.hub.rooms().empty());

    WireClient& again = run.join("ana");
    run.use(again, "lamp");
    run.hub.reload(world_of(with_more_in_front(vault)));
    run.tick(8);
    CHECK(again.is_playing());
    CHECK(again.welcome.world_generation == 1);
    CHECK(run.has("new"));
    CHECK(!run.has("bar"));
    CHECK(run.entity("ana").items == Table{{"badge", 1}, {"gold", 1}});
    run.stop();
    check_recordings(folder);
}

TEST_CASE("rooms are saved apart, in one write, and nothing is kept for a guest") {
    const Folder folder;
    {
        Run run{folder, vault};
        WireClient& guest = run.join(Hello{});
        WireClient& ana = run.join({.room = "'; DROP TABLE state; --", .name = "ana"});
        int writes = 0;
        run.wait(1.1F);
        run.storage.on_saved = [&](double) { ++writes; };
        guest.use(run.id_of("bar"));
        ana.use(run.id_of("bar"));
        run.wait(5);
        CHECK(ana.verdicts().size() + guest.verdicts().size() == 2);
        CHECK(writes == 1);
        run.stop();
    }
    Run run{folder, vault};
    run.join("player 1");
    run.join("ana");
    CHECK(run.entity("player 1").items.empty());
    CHECK(run.entity("ana").items.empty());
    const WireClient& ana = run.join({.room = "'; DROP TABLE state; --", .name = "ana"});
    const Scene& other = run.hub.find_room("'; DROP TABLE state; --")->room.scene();
    CHECK(other.entities.find(ana.welcome.player)->item_count("gold") == 1);
}

TEST_CASE("a script's use function is kept by name, with the variables that it has set") {
    const WorldSource source{"world.toml",
                             {{"world.toml",
                               "scripts = ['chest.lua']\n[[entity]]\nname = 'chest'\nclass = 'prop'\n"
                               "at = [1, 0, 1]\nuse_function = 'unlock'\nside = [{}]"},
                              {"chest.lua", R"(
        function unlock(self) world.send(self, "SetUse", "loot") end
        function loot(self) self:set("looted", (self:get("looted") or 0) + 1) end)"}}};
    const Folder folder;
    for (const int looted : {0, 1, 2}) {
        Run run{folder, "format = 1"};
        run.hub.reload(std::make_shared<const World>(load_world_source(source)));
        CHECK(run.use(run.join("ana"), "chest").outcome == Outcome::Committed);
        CHECK(number_in(property_of(run.entity("chest"), "looted").value_or(0)) == looted);
    }
    check_recordings(folder);
}

TEST_CASE("an item that was spent stays spent") {
    const Folder folder;
    for (const int expected : {0, 1, 0}) {
        Run run{folder, vault};
        run.join("ana");
        CHECK(run.entity("ana").item_count("key") == expected);
        run.command(
            {.verb = expected == 0 ? Verb::Give : Verb::Take, .player = {.name = "ana"}, .name = "key"});
    }
}

}  // namespace ilk::test
