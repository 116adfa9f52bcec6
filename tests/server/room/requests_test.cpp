#include "server/room/requests.hpp"

#include "tests/server/room/room_story.hpp"

namespace ilk::test {

TEST_CASE("a request is applied once, however often it is repeated") {
    RoomStory story{workshop};
    auto& ana = story.join("ana");
    const UsePhase request = story.use(ana, "lamp", Phase::Ending);
    story.inputs.emplace_back(PhaseInput{request});
    story.step();
    story.inputs.emplace_back(PhaseInput{request});
    story.wait(0.2F);

    CHECK(story.verdicts(ana) == "committed");
    CHECK(story.state("lamp") == "on");
}

TEST_CASE("a refusal carries the numbers behind it") {
    RoomStory story{workshop};
    auto& ana = story.join("ana");
    story.use(ana, "gate");
    story.step();

    REQUIRE(story.verdicts(ana) == "rejected out_of_range");
    CHECK(story.all<Verdict>().back().why.measured == doctest::Approx(5.9));
    CHECK(story.all<Verdict>().back().why.limit == 2);
}

TEST_CASE("a request for what does not exist, or has no such side or action, is refused") {
    RoomStory story{workshop};
    auto& ana = story.join("ana");
    story.use(ana, "lamp").entity = EntityId{999};
    story.use(ana, "lamp").side = 3;
    story.use(ana, "drill").action = 9;
    story.wait(0.2F);

    CHECK(story.verdicts(ana) == "rejected gone, rejected unusable, rejected unusable");
}

TEST_CASE("an Ending that comes early is held, and the next request waits behind it") {
    RoomStory story{workshop};
    auto& ana = story.join("ana");
    story.use(ana, "drill", Phase::Ending);
    story.use(ana, "lamp", Phase::Ending);
    story.wait(2);
    CHECK(story.verdicts(ana) == "");

    story.step();
    CHECK(story.verdicts(ana) == "committed, committed");
}

TEST_CASE("letting go after the ring has filled does not spoil a hold whose Ending is held") {
    RoomStory story{workshop};
    auto& ana = story.join("ana");
    story.use(ana, "drill", Phase::Acting);
    story.wait(1.8F);
    story.say(ana, Phase::Ending).released = true;
    story.wait(0.3F);

    CHECK(story.verdicts(ana) == "committed");
}

TEST_CASE("a new request interrupts a use that is still running") {
    RoomStory story{workshop};
    auto& ana = story.join("ana");
    story.use(ana, "drill", Phase::Acting);
    story.wait(1);
    story.use(ana, "lamp", Phase::Ending);
    story.step();

    CHECK(story.verdicts(ana) == "interrupted cancelled, committed");
    CHECK(story.state("drill") == "off");
}

TEST_CASE("a flood of requests is answered in full: one a tick, and the overflow as overloaded") {
    RoomStory story{workshop};
    auto& ana = story.join("ana");
    for (std::size_t count = 0; count < max_waiting_requests + 2; ++count) {
        story.use(ana, "lamp", Phase::Ending);
    }
    story.step();
    CHECK(story.verdicts(ana) == "rejected overloaded, rejected overloaded, committed");

    story.wait(1);
    CHECK(story.all<Verdict>().size() == max_waiting_requests + 2);
}

TEST_CASE("a client cannot end a step that the server leads") {
    RoomStory story{workshop};
    auto& ana = story.join("ana");
    story.use(ana, "drill", Phase::Acting).action = 2;
    story.step();
    story.say(ana, Phase::Ending);
    story.wait(3);
    CHECK(story.verdicts(ana) == "");

    CHECK(story.command({.verb = Verb::Complete, .player = {ana.id}}).error == "");
    CHECK(story.verdicts(ana) == "committed");
}

TEST_CASE("a client that never finishes its step times out, and waits two seconds for that entity") {
    RoomStory story{workshop};
    auto& ana = story.join("ana");
    auto& ben = story.join("ben");
    story.use(ana, "drill", Phase::Acting);
    story.wait(4.1F);
    story.use(ana, "drill", Phase::Acting);
    story.step();
    CHECK(story.verdicts(ana) == "interrupted timeout, rejected busy");

    story.use(ben, "drill", Phase::Ending);
    story.wait(2.1F);
    story.use(ana, "drill", Phase::Ending);
    story.wait(2.1F);
    CHECK(story.verdicts(ben) == "committed");
    CHECK(story.verdicts(ana) == "interrupted timeout, rejected busy, committed");
}

TEST_CASE("whatever ends a hold, the horn stops and the next player may sound it") {
    RoomStory story{workshop};
    auto& ana = story.join("ana");
    auto& ben = story.join("ben");
    story.use(ana, "horn", Phase::Acting);
    story.use(ben, "lamp");
    story.step();
    REQUIRE(story.state("horn") == "on");

    std::string expected = "interrupted disconnected";
    SUBCASE("letting go") {
        story.say(ana, Phase::Acting).released = true;
        expected = "committed";
    }
    SUBCASE("cancelling") {
        story.say(ana, Phase::Ending).interrupted = true;
        expected = "interrupted cancelled";
    }
    SUBCASE("silence") {
        ana.silent = true;
        story.wait(2);
    }
    SUBCASE("a lost link") {
        story.inputs.emplace_back(Leave{ana.id, true});
    }
    SUBCASE("leaving") {
        story.inputs.emplace_back(Leave{ana.id});
    }
    SUBCASE("walking off") {
        story.walk(ana, {-4, 0, 0}, 1);
        expected = "interrupted out_of_range";
    }
    SUBCASE("a teleport") {
        story.command({.verb = Verb::Teleport, .player = {ana.id}, .at = {-9, 0, 0}});
        expected = "interrupted out_of_range";
    }
    SUBCASE("the server") {
        story.command({.verb = Verb::Interrupt, .player = {ana.id}});
        expected = "interrupted server";
    }
    story.step();
    CHECK(story.verdicts(ana) == expected);
    CHECK(story.state("horn") == "off");

    story.use(ben, "horn", Phase::Acting);
    story.step();
    CHECK(story.state("horn") == "on");
}

TEST_CASE("a use ends on the tick of its entity's removal") {
    RoomStory story{workshop};
    auto& ana = story.join("ana");
    story.use(ana, "drill", Phase::Acting);
    story.wait(1);
    story.fire("drill", "Kill");

    CHECK(story.verdicts(ana) == "interrupted removed");
    CHECK(story.all<UsePhase>().back().interrupted);
}

TEST_CASE("a suspended room ends its uses and answers new requests, until it goes on") {
    RoomStory story{workshop};
    auto& ana = story.join("ana");
    story.use(ana, "drill", Phase::Acting);
    story.step();
    story.inputs.emplace_back(Suspend{"storage"});
    story.step();
    story.use(ana, "lamp", Phase::Ending);
    story.step();
    CHECK(story.all<Verdict>().back().why.fail == "storage");

    story.inputs.emplace_back(Suspend{});
    story.use(ana, "lamp", Phase::Ending);
    story.step();
    CHECK(story.verdicts(ana) == "interrupted server, interrupted server, committed");
}

TEST_CASE("a price is paid once, at commit, and only if the entity accepts") {
    RoomStory story{workshop};
    auto& ana = story.join("ana", Vec3{0}, {{"keycard", 1}});
    story.fire("reader", "Lock");
    story.use(ana, "reader", Phase::Ending);
    story.wait(1.1F);
    CHECK_FALSE(story.all<Verdict>().back().accepted);
    CHECK(story.entity("ana").item_count("keycard") == 1);

    story.fire("reader", "Unlock");
    story.use(ana, "reader", Phase::Ending);
    story.wait(1.1F);
    CHECK(story.entity("ana").item_count("keycard") == 0);

    story.use(ana, "reader");
    story.step();
    CHECK(story.verdicts(ana) == "committed, committed, rejected condition");
    CHECK(story.all<Verdict>().back().why.fail == "no_card");
}

TEST_CASE("a condition that stops holding interrupts the use") {
    RoomStory story{workshop};
    auto& ana = story.join("ana", Vec3{0}, {{"keycard", 1}});
    story.use(ana, "reader", Phase::Acting);
    story.wait(0.5F);
    story.command({.verb = Verb::Take, .player = {ana.id}, .name = "keycard"});

    CHECK(story.verdicts(ana) == "interrupted condition");
}

TEST_CASE("stepping out of reach in the last quarter second is forgiven, and earlier is not") {
    const auto verdict_when_leaving_at = [](float seconds) {
        RoomStory story{workshop};
        auto& ana = story.join("ana", {0, -0.9F, 0});
        story.use(ana, "drill", Phase::Ending);
        story.wait(seconds);
        ana.report.pose.feet.y -= 1;
        story.wait(1);
        return story.verdicts(ana);
    };
    CHECK(verdict_when_leaving_at(1.85F) == "committed");
    CHECK(verdict_when_leaving_at(1.6F) == "interrupted out_of_range");
}

TEST_CASE("a walk is held until the user is at the spot, and may begin from further off") {
    RoomStory story{R"(
        [[entity]]
        name = "seat"
        class = "switch"
        at = [4, 0, 1]
        [[entity.side]]
        stand = [3, 0, 0]
        move = { kind = "walk", policy = "all_machines" }
        actions = [{ kind = "instant" }]
    )"};
    auto& ana = story.join("ana");
    story.use(ana, "seat", Phase::Ending);
    story.walk(ana, {3, 0, 0}, 0.8F);
    CHECK(story.verdicts(ana) == "");

    story.walk(ana, {3, 0, 0}, 0.2F);
    CHECK(story.verdicts(ana) == "committed");
}

TEST_CASE("of two who reach for one bar on the same tick, one gets it, and neither id is favoured") {
    int won_by_ana = 0;
    constexpr int seeds = 100;
    for (std::uint64_t seed = 0; seed < seeds; ++seed) {
        RoomStory story{workshop, seed};
        auto& ana = story.join("ana");
        auto& ben = story.join("ben");
        story.use(ana, "bar", Phase::Ending);
        story.use(ben, "bar", Phase::Ending);
        story.step();

        const int anas = story.entity("ana").item_count("gold");
        REQUIRE(anas + story.entity("ben").item_count("gold") == 1);
        REQUIRE(story.verdicts(anas == 1 ? ben : ana) == "rejected gone");
        won_by_ana += anas;
    }
    CHECK(won_by_ana > 35);
    CHECK(won_by_ana < 65);
}

TEST_CASE("a fair window grants the earliest press, as far as the link's latency bears it out") {
    RoomStory story{R"(
        [[entity]]
        name = "bar"
        class = "pickup"
        item = "gold"
        at = [1, 0, 1.2]
        fair_window_ms = 200
    )"};
    auto& near = story.join("near");
    auto& far = story.join("far");
    story.wait(1);

    // The near player's request arrives first. The far one's comes two ticks later, and says that it is
    // older.
    story.use(near, "bar", Phase::Ending);
    story.step();
    story.step();
    CHECK(story.verdicts(near) == "");

    bool far_wins = true;
    double ticks_behind = 8;
    SUBCASE("it pressed earlier") {
        far.round_trip_ms = 267;
    }
    SUBCASE("it pressed later") {
        far.round_trip_ms = 267;
        ticks_behind = 4;
        far_wins = false;
    }
    SUBCASE("its link is too quick for its story") {
        far.round_trip_ms = 20;
        far_wins = false;
    }
    story.use(far, "bar", Phase::Ending).tick -= ticks_behind;
    story.wait(0.2F);

    CHECK(story.verdicts(far_wins ? far : near) == "committed");
    CHECK(story.verdicts(far_wins ? near : far) == "rejected gone");
}

TEST_CASE("a copy of a room at any tick has the same future") {
    RoomStory story{workshop};
    const Room fresh = story.room;
    auto& ana = story.join("ana", Vec3{0}, {{"keycard", 2}});
    auto& ben = story.join("ben");
    story.command({.verb = Verb::AddCharacter, .name = "guard"});
    Random dice{7};
    const std::array targets{"lamp", "horn", "bar", "drill", "reader", "loot"};
    for (int turn = 0; turn < 12; ++turn) {
        story.use(ana, targets[dice.below(targets.size())],
                  dice.chance(0.5F) ? Phase::Acting : Phase::Ending);
        story.use(ben, targets[dice.below(targets.size())], Phase::Acting);
        story.command({.verb = Verb::Spawn, .name = "coin", .detail = "loot", .at = {1, 1, 1}});
        story.command({.verb = Verb::Use,
                       .player = {.name = "guard"},
                       .target = {.name = targets[dice.below(targets.size())]}});
        story.command({.verb = Verb::FireInput, .target = {.name = "gate"}, .name = "Toggle", .delay = 0.3F});
        story.walk(ben, {dice.between(-1, 1), 0, 0}, 0.2F);
    }
    REQUIRE(story.all<Verdict>().size() > 30);

    std::vector<Room> copies;
    Room original = fresh;
    for (const std::vector<RoomInput>& inputs : story.steps) {
        copies.push_back(original);
        original.step(inputs);
        for (Room& copy : copies) {
            REQUIRE(copy.step(inputs) == original.events());
            REQUIRE(copy.digest() == original.digest());
        }
    }
}

}  // namespace ilk::test
