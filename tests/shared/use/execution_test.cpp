#include "tests/shared/use/rig.hpp"

namespace ilk::test {
namespace {

constexpr SideKind on_every_machine{NetPolicy::AllMachines, NetPolicy::AllMachines};
constexpr SideKind shared_on_every_machine{NetPolicy::AllMachines, NetPolicy::AllMachines, Order::AfterMove,
                                           Instancing::SharedPerObject};

Side side_with(const StepDef& action) {
    return {.actions = {{.step = action}}};
}

TEST_CASE("a step's policy says where it runs and who leads it") {
    struct Row {
        Policy policy;
        std::array<bool, 3> runs;  // on the user's machine, the server, an observer's
        std::array<bool, 3> leads;
    };
    const std::array<Row, 5> table{{
        {std::nullopt, {false, false, false}, {true, false, false}},
        {NetPolicy::AllMachines, {true, true, true}, {true, false, false}},
        {NetPolicy::LocalOnly, {true, false, false}, {true, false, false}},
        {NetPolicy::LocalPredicted, {true, true, false}, {true, true, false}},
        {NetPolicy::ServerOnly, {false, true, false}, {false, true, false}},
    }};
    for (const Row& row : table) {
        const SideKind kind{row.policy, row.policy};
        INFO(kind.text());
        for (const Slot slot : {Slot::Move, Slot::Action}) {
            for (std::size_t machine = 0; machine < 3; ++machine) {
                const Rig rig{kind.side(), every_machine.at(machine)};
                CHECK(rig.use.runs_here(slot) == row.runs.at(machine));
                CHECK(rig.use.leads(slot) == row.leads.at(machine));
                CHECK(rig.use.user_leads(slot) == row.leads[0]);
            }
            const Rig character{kind.side(), server_character};
            CHECK(character.use.runs_here(slot) == row.policy.has_value());
            CHECK(character.use.leads(slot));
        }
    }
}

TEST_CASE("the user's machine hears of a whole use in order") {
    Rig user{on_every_machine.side(), user_machine};
    user.start();
    user.wait(move_ticks + action_ticks);
    CHECK(user.heard == Heard{"data: use started",
                              "entity: use started",
                              "data: movement started",
                              "move: started",
                              "move: completed",
                              "hook: movement finished",
                              "data: movement ended",
                              "entered acting",
                              "data: action started",
                              "entity: action started",
                              "action: started",
                              "action: completed",
                              "hook: action finished",
                              "hook: finishing use",
                              "completing",
                              "data: use finished",
                              "move: retired",
                              "releasing",
                              "entity: use finished",
                              "ended",
                              "data: end broadcast"});
}

TEST_CASE("in parallel order the use is Acting from the start, and the movement may end after that") {
    Rig user{SideKind{NetPolicy::AllMachines, NetPolicy::AllMachines, Order::Parallel}.side(), user_machine};
    user.start();
    CHECK(user.use.phase() == Phase::Acting);
    user.wait(action_ticks);
    CHECK(user.heard_of("data") == Heard{"data: use started", "data: movement started",
                                         "data: action started", "data: movement ended", "data: use finished",
                                         "data: end broadcast"});
}

TEST_CASE("the queries follow a use through its life") {
    Rig user{on_every_machine.side(), user_machine};
    Execution& use = user.use;
    CHECK(use.phase() == Phase::None);
    CHECK_FALSE(use.started());
    CHECK_FALSE(use.running());
    CHECK_FALSE(user.data.entity_in_use());

    user.start();
    CHECK(use.phase() == Phase::Moving);
    CHECK(use.started());
    CHECK(use.running());
    CHECK(user.data.executed() == 1);
    CHECK(use.object(user, Slot::Move)->context == use.context());
    CHECK(use.object(user, Slot::Action)->context == use.context());

    user.wait(move_ticks + action_ticks / 2);
    CHECK(use.phase() == Phase::Acting);
    CHECK(use.progress(user.now, user.settings()) == doctest::Approx(0.5));

    user.listener = [&](std::string_view name) {
        if (name != "data: use finished" && name != "releasing") return;
        CHECK(use.phase() == Phase::Ending);
        CHECK(use.interrupted());
        CHECK_FALSE(use.running());
        CHECK_FALSE(use.ended());
        CHECK(user.data.entity_in_use() == (name == "data: use finished"));
    };
    user.data.interrupt(use, user);
    CHECK(user.count("releasing") == 1);
    CHECK(use.phase() == Phase::None);
    CHECK(use.ended());
    CHECK_FALSE(use.object(user, Slot::Move));
    CHECK_FALSE(use.object(user, Slot::Action));
}

TEST_CASE("calls that come too early, twice or too late do nothing") {
    Rig server{on_every_machine.side(), server_machine};
    server.interrupt(true);
    server.apply(Phase::Acting);
    server.apply(Phase::Ending);
    CHECK(server.heard.empty());

    server.start();
    server.apply(Phase::Acting);
    std::size_t before = server.heard.size();
    server.start();
    server.apply(Phase::Moving);
    server.apply(Phase::Acting);
    CHECK(server.heard.size() == before);

    server.apply(Phase::Ending);
    before = server.heard.size();
    server.start();
    server.interrupt(true);
    server.apply(Phase::Ending, true);
    CHECK(server.heard.size() == before);
    CHECK_FALSE(server.use.interrupted());
    CHECK_FALSE(server.use.context().rejected_by_server);
}

TEST_CASE("a use picks its action by index") {
    const Side side{.actions = {{.step = {.kind = StepKind::Instant}}, {.step = {.kind = StepKind::Game}}}};
    CHECK(Execution{{.action = 1}, side}.def(Slot::Action)->kind == StepKind::Game);
}

TEST_CASE("an instant use is over before start returns") {
    Rig user{side_with({}), user_machine};
    user.start();
    CHECK(user.use.ended());
    CHECK(user.count("entity: action started") == 1);
}

TEST_CASE("with no action a leader ends the use, and a follower enters Acting and waits") {
    const Side side = SideKind{NetPolicy::LocalPredicted, std::nullopt}.side();
    Rig user{side, user_machine};
    Rig server{side, server_machine};
    for (Rig* rig : {&user, &server}) {
        rig->start();
        rig->wait(100);
        CHECK(rig->count("entity: action started") == 0);
    }
    CHECK(user.use.ended());
    CHECK(server.use.phase() == Phase::Acting);
}

TEST_CASE("a follower's copy of a step reports that it completed, and the follower waits") {
    Rig observer{on_every_machine.side(), observer_machine};
    observer.start();
    observer.wait(100);
    CHECK(observer.count("move: completed") == 1);
    CHECK(observer.use.phase() == Phase::Moving);

    observer.apply(Phase::Acting);
    observer.wait(100);
    CHECK(observer.use.phase() == Phase::Acting);

    observer.apply(Phase::Ending);
    CHECK(observer.count("move: completed") == 1);
    CHECK(observer.count("action: completed") == 1);
    CHECK(observer.use.ended());
}

TEST_CASE("a leader's phases finish the steps that still run here") {
    Rig observer{on_every_machine.side(), observer_machine};
    observer.start();
    observer.apply(Phase::Acting);
    observer.apply(Phase::Ending);
    CHECK(observer.heard == Heard{"entity: use started", "move: started", "move: completed", "entered acting",
                                  "entity: action started", "action: started", "action: completed",
                                  "completing", "move: retired", "releasing", "entity: use finished",
                                  "ended"});
}

TEST_CASE("action started fires where the action does not run") {
    Rig observer{SideKind{std::nullopt, NetPolicy::ServerOnly}.side(), observer_machine};
    observer.start();
    observer.apply(Phase::Acting);
    CHECK(observer.count("entity: action started") == 1);
    CHECK(observer.heard_of("action").empty());
}

TEST_CASE("the user's phase counts only if the user leads every step that it would complete") {
    Rig server{SideKind{NetPolicy::ServerOnly, NetPolicy::LocalOnly}.side(), server_machine};
    server.start();
    CHECK_FALSE(server.use.user_may_claim(Phase::Acting));
    CHECK_FALSE(server.use.user_may_claim(Phase::Ending));
    server.wait(move_ticks);
    CHECK(server.use.user_may_claim(Phase::Ending));

    Rig parallel{SideKind{NetPolicy::ServerOnly, NetPolicy::LocalOnly, Order::Parallel}.side(),
                 server_machine};
    parallel.start();
    CHECK(parallel.use.user_may_claim(Phase::Ending));

    Rig led{SideKind{NetPolicy::LocalOnly, NetPolicy::ServerOnly}.side(), server_machine};
    led.start();
    CHECK(led.use.user_may_claim(Phase::Acting));
    CHECK_FALSE(led.use.user_may_claim(Phase::Ending));
}

TEST_CASE("an interruption aborts a copied move handler only while it moves, and a shared one after too") {
    const auto interrupted_after = [](const SideKind& kind, int ticks) {
        Rig user{kind.side(), user_machine};
        user.start();
        user.wait(ticks);
        const std::size_t before = user.heard.size();
        user.interrupt();
        const Heard heard = user.heard_since(before);
        return Heard{heard.begin(), std::ranges::find(heard, "data: use finished")};
    };
    CHECK(interrupted_after(on_every_machine, 1) == Heard{"move: aborted"});
    CHECK(interrupted_after(shared_on_every_machine, 1) == Heard{"move: aborted"});
    CHECK(interrupted_after(on_every_machine, move_ticks) ==
          Heard{"action: interrupted", "hook: action finished"});
    CHECK(interrupted_after(shared_on_every_machine, move_ticks) ==
          Heard{"move: aborted", "action: interrupted", "hook: action finished"});
}

TEST_CASE("a rejection is in the context before any step object is stopped") {
    Rig user{on_every_machine.side(), user_machine};
    user.start();
    user.listener = [&](std::string_view name) {
        CHECK(user.use.context().rejected_by_server);
        if (name == "move: aborted") CHECK(user.use.object(user, Slot::Move)->context.rejected_by_server);
    };
    user.interrupt(true);
    CHECK(user.count("move: aborted") == 1);
}

TEST_CASE("a shared step object serves one use at a time, so my rejection leaves the winner's alone") {
    Rig machine{shared_on_every_machine.side(), observer_machine};
    Execution& winners = machine.use;
    machine.start();
    Execution mine{{.user = EntityId{3}, .request = 1, .entity = Rig::lever, .machine = user_machine},
                   shared_on_every_machine.side()};
    mine.start(machine, 0);
    CHECK(winners.effective_instancing(Slot::Move) == Instancing::SharedPerObject);
    CHECK(mine.effective_instancing(Slot::Move) == Instancing::PerExecution);

    mine.interrupt(machine, true);
    CHECK(winners.object(machine, Slot::Move)->status == StepObject::Status::Running);
    CHECK_FALSE(winners.object(machine, Slot::Move)->context.rejected_by_server);

    machine.interrupt();
    CHECK(machine.shared.empty());
}

TEST_CASE("a use that starts while the last one ends keeps the data object") {
    Rig user{on_every_machine.side(), user_machine};
    UseContext context = user.use.context();
    context.request = 2;
    Execution next{context, on_every_machine.side()};
    user.start();
    user.listener = [&](std::string_view name) {
        if (name == "data: use finished") UseData::use(next, user, user.now);
    };
    user.interrupt();
    CHECK(user.data.executed() == 2);
}

TEST_CASE("a walk ends on arrival") {
    Rig user{{.move = StepDef{.kind = StepKind::Walk}}, user_machine};
    user.start();
    user.wait(100);
    CHECK(user.use.phase() == Phase::Moving);
    user.arrived = true;
    user.wait(1);
    CHECK(user.use.ended());
}

TEST_CASE("letting go interrupts a hold, completes a continuous action, and leaves a timed one running") {
    Rig hold{side_with({.kind = StepKind::Hold, .seconds = 1}), user_machine};
    Rig continuous{side_with({.kind = StepKind::Continuous}), user_machine};
    Rig timed{side_with({.kind = StepKind::Timed, .seconds = 1}), user_machine};
    for (Rig* rig : {&hold, &continuous, &timed}) {
        rig->start();
        rig->wait(10);
        rig->use.release(*rig, rig->now);
    }
    CHECK(hold.use.interrupted());
    CHECK(continuous.use.ended());
    CHECK_FALSE(continuous.use.interrupted());
    CHECK(timed.use.running());
}

TEST_CASE("a game action ends when the game says so, and no sooner than its least time") {
    Rig user{side_with({.kind = StepKind::Game, .seconds = 1, .max_seconds = 5}), user_machine};
    user.start();
    SUBCASE("said early") {
        CHECK(user.use.complete_game_step(user, user.now));
        user.wait(29);
        CHECK(user.use.running());
        user.wait(1);
    }
    SUBCASE("said late") {
        user.wait(60);
        CHECK(user.use.running());
        CHECK(user.use.complete_game_step(user, user.now));
    }
    CHECK(user.use.ended());
    CHECK_FALSE(user.use.complete_game_step(user, user.now));
}

TEST_CASE("a step's deadline is its duration and 2 s, 10 s for a walk, or what a continuous one is given") {
    const Settings settings;
    CHECK(deadline_ticks(std::nullopt, settings) == 60);
    CHECK(deadline_ticks(StepDef{.kind = StepKind::Hold, .seconds = 3}, settings) == 150);
    CHECK(deadline_ticks(StepDef{.kind = StepKind::Walk}, settings) == 300);
    CHECK(deadline_ticks(StepDef{.kind = StepKind::Continuous, .max_seconds = 4}, settings) == 120);
    CHECK(deadline_ticks(StepDef{.kind = StepKind::Continuous}, settings) == never);
}

}  // namespace
}  // namespace ilk::test
