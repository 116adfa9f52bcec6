#include "server/admin/history/journal.hpp"

#include "tests/server/room/room_story.hpp"

namespace ilk::test {
namespace {

constexpr std::string_view cellar = R"(
[[entity]]
name = "crank"
class = "prop"
at = [1, 0, 1.6]
side = [{ actions = [{ kind = "timed", seconds = 1, policy = "local_only" }] }]

[[entity]]
name = "bell"
class = "prop"
at = [1, 0.5, 1.6]
side = [{ actions = [{ cooldown = 2 }] }]

[[entity]]
name = "hatch"
class = "door"
at = [-0.6, 0, 1.5]
size = [0.2, 2, 3]
travel = [0, 2, 0]
locked = true

[[entity]]
name = "fuse"
class = "switch"
at = [-1.5, 0, 1.6]

[[entity]]
name = "pendulum"
class = "relay"
outputs = [{ on = "OnTrigger", target = "!self", input = "Trigger", delay = 0.05 }]
fast_retrigger = true
)";

/// A room whose every step goes in a journal.
struct JournalStory : RoomStory {
    JournalStory() : RoomStory(cellar) { room.keep_chains(); }

    void run(int ticks = 1) {
        for (; ticks > 0; --ticks) {
            step();
            journal.note(room.state(), steps.back(), room.events());
        }
    }
    [[nodiscard]] const EndedUse& last() const { return journal.ended().latest(0); }
    [[nodiscard]] std::string why() const { return last().explanation; }

    Journal journal;
};

}  // namespace

TEST_CASE_FIXTURE(JournalStory, "a use's course says who led it, and how long an early ending was held") {
    Remote& ada = join("ada");
    use(ada, "crank", Phase::Acting);
    run(10);
    REQUIRE(journal.running().size() == 1);
    say(ada, Phase::Ending);
    run(30);

    CHECK(journal.running().empty());
    const PhaseSpan& acting = last().course.acting;
    CHECK(acting.user_leads);
    CHECK_FALSE(acting.server_leads);
    CHECK(acting.held_from - acting.began == 10);
    CHECK(last().ended - acting.began == 30);
    CHECK(why() == "");
}

TEST_CASE_FIXTURE(JournalStory, "a refusal's cause outlasts the state that caused it") {
    Remote& ada = join("ada");
    Remote& ben = join("ben");

    SUBCASE("another player") {
        use(ben, "crank", Phase::Acting);
        run();
        use(ada, "crank");
        run();
        CHECK(why() == "it is in use by ben: 1 of 1 places taken");
    }
    SUBCASE("a lock") {
        use(ada, "hatch", Phase::Ending);
        run();
        fire("hatch", "Unlock");
        CHECK(why() == "it is locked");
    }
    SUBCASE("a door in the way") {
        use(ada, "fuse", Phase::Ending);
        run();
        fire("hatch", "Unlock");
        fire("hatch", "Open");
        wait(2);
        CHECK(why() == "hatch blocks sight after 0.5 m of 1.35 m");
        CHECK(last().sight->eye == Vec3{0, 0, 1.6F});
    }
    SUBCASE("a cooldown") {
        use(ada, "bell", Phase::Ending);
        run(15);
        use(ada, "bell", Phase::Ending);
        run();
        CHECK(why() == "its cooldown has 1.5 s to go");
    }
}

TEST_CASE_FIXTURE(JournalStory, "a chain that never ends keeps its first link and a bounded tail") {
    fire("pendulum", "Trigger");
    run(1000);
    const ChainLink* link = journal.histories().latest_input(id_of("pendulum"), "Trigger").get();
    REQUIRE(link != nullptr);
    CHECK(link->depth <= max_chain_depth);
    while (link->before->before) {
        link = link->before.get();
    }
    CHECK(link->skips);
    CHECK(link->before->kind == ChainLink::Kind::Command);
}

TEST_CASE_FIXTURE(JournalStory,
                  "the journal keeps the latest verdicts, and the name of a player who has left") {
    Remote& ada = join("ada");
    for (int request = 0; request < 200; ++request) {
        use(ada, "hatch", Phase::Ending);
        run();
    }
    inputs.emplace_back(Leave{ada.id});
    run(2);

    REQUIRE(journal.ended().size() == 128);
    CHECK(last().verdict.request == 200);
    CHECK(journal.ended().latest(127).verdict.request == 73);
    CHECK(last().user_name == "ada");
}

}  // namespace ilk::test
