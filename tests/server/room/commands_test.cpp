#include "tests/server/room/room_story.hpp"

namespace ilk::test {

TEST_CASE("a player who comes back has the tags that it left with, but no longer full hands") {
    RoomStory story{R"(entity = [{ name = "bag", class = "carryable", at = [1, 0, 1] }])"};
    RoomStory::Remote& ana = story.join("ana");
    story.command({.verb = Verb::Tag, .player = {ana.id}, .name = "staff"});
    story.use(ana, "bag", Phase::Ending);
    story.wait(0.1F);
    REQUIRE(story.entity("ana").tags.contains("carrying"));

    story.inputs.emplace_back(Join{.name = "heir", .belongings = Belongings::of(story.entity("ana"))});
    story.step();
    CHECK(story.entity("heir").tags == Table{{"staff", true}});
}

TEST_CASE("a character on the server uses, presses, holds and lets go") {
    RoomStory story{workshop};
    const Ref guard{story.command({.verb = Verb::AddCharacter, .name = "guard"}).entity};

    story.command({.verb = Verb::Use, .player = guard, .target = {.name = "drill"}, .name = "auto"});
    story.wait(1);
    CHECK(story.state("drill") == "on");

    story.command({.verb = Verb::Press, .player = guard, .at = {1, 0.5F, 1.2F}});
    story.wait(3);
    CHECK(story.state("horn") == "on");
    story.command({.verb = Verb::Release, .player = guard});
    CHECK(story.state("horn") == "off");
    CHECK(story.verdicts(guard.id) == "committed, committed");

    story.command({.verb = Verb::Kick, .player = guard, .name = "off duty"});
    CHECK(story.all<Left>() == std::vector{Left{guard.id, "off duty"}});
    story.step();
    CHECK(story.room.scene().entities.find(guard.id) == nullptr);
}

TEST_CASE("commands set items, tags and variables, and spawn, move, use and fire entities") {
    RoomStory story{workshop};
    const Ref ana{story.join("ana").id};
    const Ref lamp{.name = "LAMP"};
    for (const Command& command : std::vector<Command>{
             {.verb = Verb::Give, .player = ana, .name = "gold", .value = 5},
             {.verb = Verb::Take, .player = ana, .name = "gold", .value = 2},
             {.verb = Verb::Tag, .player = ana, .name = "downed"},
             {.verb = Verb::Tag, .player = ana, .name = "armed"},
             {.verb = Verb::Untag, .player = ana, .name = "downed"},
             {.verb = Verb::SetVariable, .target = lamp, .name = "watts", .value = 60},
             {.verb = Verb::CallUse, .target = lamp, .name = "on"},
             {.verb = Verb::Teleport, .target = lamp, .at = {0, 0, 3}},
             {.verb = Verb::Spawn, .name = "coin", .detail = "loot", .at = {1, 1, 1}},
             {.verb = Verb::FireOutput, .target = lamp, .name = "OnUser1"},
         }) {
        CHECK(story.command(command).error == "");
    }

    CHECK(story.entity("ana").item_count("gold") == 3);
    CHECK(story.entity("ana").tags == Table{{"armed", true}});
    CHECK(story.entity("lamp").variables == Table{{"watts", 60}});
    CHECK(story.state("lamp") == "on");
    CHECK(story.entity("lamp").placement.at == Vec3{0, 0, 3});
    CHECK(story.state("loot") == "idle");
    CHECK(story.all<Notice>().back().name == "OnUser1");
}

TEST_CASE("an input may be fired after a fraction of a second") {
    RoomStory story{workshop};
    story.command({.verb = Verb::FireInput, .target = {.name = "lamp"}, .name = "TurnOn", .delay = 0.5F});
    story.wait(0.45F);
    CHECK(story.state("lamp") == "off");
    story.wait(0.05F);
    CHECK(story.state("lamp") == "on");
}

TEST_CASE("uses can be switched off for everyone") {
    RoomStory story{workshop};
    auto& ana = story.join("ana");
    story.use(ana, "drill", Phase::Acting);
    story.step();
    story.command({.verb = Verb::Set, .name = "allow_player_use", .value = false});
    story.use(ana, "lamp");
    story.step();

    CHECK(story.verdicts(ana) == "interrupted server, rejected unusable");
}

TEST_CASE("a command that cannot be carried out says why, and changes nothing") {
    RoomStory story{workshop};
    const Ref ana{story.join("ana").id};
    const Ref lamp{.name = "lamp"};
    const std::vector<std::pair<Command, std::string>> refused{
        {{.verb = Verb::AddCharacter, .name = "Ana"}, "already a player called 'Ana'"},
        {{.verb = Verb::Use, .player = ana, .target = lamp}, "only a character on the server"},
        {{.verb = Verb::Kick, .player = {.name = "nobody"}}, "no such player"},
        {{.verb = Verb::Kick, .player = {story.id_of("lamp")}}, "no such player"},
        {{.verb = Verb::Complete, .player = ana}, "no game step"},
        {{.verb = Verb::Teleport, .player = ana, .at = {1e20F, 0, 0}}, "outside any world"},
        {{.verb = Verb::SetSpeed, .player = ana}, "needs a number"},
        {{.verb = Verb::Give, .player = ana}, "needs a name"},
        {{.verb = Verb::Give, .player = ana, .name = "gold", .value = -1}, "negative"},
        {{.verb = Verb::Take, .player = ana, .name = "gold"}, "has 0"},
        {{.verb = Verb::Spawn, .name = "dragon"}, "no template called 'dragon'"},
        {{.verb = Verb::FireInput, .target = {.name = "lmap"}, .name = "TurnOn"}, "nothing is called 'lmap'"},
        {{.verb = Verb::FireInput, .target = lamp, .name = "TrunOn"}, "no input 'TrunOn'"},
        {{.verb = Verb::CallUse, .target = lamp, .name = "twist"}, "not off, on, set or toggle"},
        {{.verb = Verb::Set, .name = "sv_cheats", .value = 1}, "'sv_cheats' is not"},
        {{.verb = Verb{200}}, "no such command"},
    };
    for (const auto& [command, cause] : refused) {
        const std::string error = story.command(command).error;
        CHECK_MESSAGE(error.find(cause) != std::string::npos, cause, " is not in: ", error);
        CHECK(story.room.scene().entities.changes().empty());
    }
}

}  // namespace ilk::test
