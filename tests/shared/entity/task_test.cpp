#include "tests/shared/entity/stage.hpp"

namespace ilk::test {

namespace {

struct Crew : Stage {
    explicit Crew(const Table& keys) : task(add("task", "task", keys)) { start(); }
    void join(EntityId worker) { use(task, worker, UseType::On); }
    void leave(EntityId worker) { use(task, worker, UseType::Off); }
    [[nodiscard]] doctest::Approx progress() const { return doctest::Approx(position(task)).epsilon(0.005); }

    const Entity& task;
    EntityId ana = add_player("ana");
    EntityId ben = add_player("ben");
};

}  // namespace

TEST_CASE("a task for two waits for the second") {
    Crew crew{{{"workers", 2}, {"seconds", 0}}};
    crew.join(crew.ana);
    crew.join(crew.ana);
    crew.wait(5);
    CHECK(crew.story() == "OutWorkers(1)");
    crew.join(crew.ben);
    CHECK(crew.story() == "OutWorkers(2) OnStarted OnCompleted");
    CHECK(crew.activator_of("OnCompleted") == crew.ben);
}

TEST_CASE("a task whose sides have no room for its workers is at fault") {
    Stage stage;
    Entity& winch = stage.add("task", "winch", {{"workers", 2}});
    winch.blueprint = std::make_shared<Blueprint>(Blueprint{.sides = {Side{}}});
    CHECK(winch.type->fault(winch) == "it needs 2 workers, but the 'capacity' of its sides adds up to 1");
    winch.blueprint = std::make_shared<Blueprint>(Blueprint{.sides = {Side{}, Side{}}});
    CHECK(winch.type->fault(winch) == "");
}

TEST_CASE("a helper speeds a task up by its share, and nothing is sent meanwhile") {
    Crew crew{{{"seconds", 10}, {"helper_share", 0.5F}}};
    crew.join(crew.ana);
    crew.wait(4);
    crew.join(crew.ben);
    crew.scene.entities.forget_changes();
    crew.wait(3.9F);
    CHECK(crew.scene.entities.changes().empty());
    crew.wait(1);
    CHECK(crew.timeline() == "OutWorkers(1)@0 OnStarted@0 OutWorkers(2)@120 OnCompleted@240");
}

TEST_CASE("progress that is left is kept, reset, decays or runs on") {
    const std::map<std::string, double> expected{{"keep", 0.5}, {"reset", 0}, {"decay", 0.3}, {"run", 0.6}};
    for (const auto& [when_left, progress] : expected) {
        Crew crew{{{"seconds", 10}, {"when_left", when_left}, {"decay_seconds", 5}}};
        crew.join(crew.ana);
        crew.wait(5);
        crew.leave(crew.ana);
        crew.wait(1);
        CHECK(crew.progress() == progress);
    }
}

TEST_CASE("a task jams at even points, keeps its progress, and goes on once cleared") {
    Crew crew{{{"seconds", 3}, {"jams", 2}, {"when_left", std::string{"run"}}}};
    crew.join(crew.ana);
    crew.leave(crew.ana);
    crew.story();
    for (int jam = 1; jam <= 2; ++jam) {
        crew.wait(5);
        CHECK(crew.progress() == jam / 3.0);
        crew.send(crew.task, "Unjam");
    }
    crew.wait(5);
    CHECK(crew.timeline() == "OnJammed@30 OnUnjammed@150 OnJammed@180 OnUnjammed@300 OnCompleted@330");
    CHECK_FALSE(crew.use(crew.task, crew.ana, UseType::On));

    crew.send(crew.task, "Reset");
    CHECK(crew.progress() == 0);
    CHECK(crew.task.state_name() == "idle");
}

TEST_CASE("a task that may jam does so about as often as it says") {
    Crew crew{{{"seconds", 10}, {"jams", 99}, {"jam_chance", 0.25F}}};
    crew.join(crew.ana);
    for (int look = 0; look < 200; ++look) {
        crew.wait(0.1F);
        crew.send(crew.task, "Unjam");
    }
    CHECK(crew.fired("OnCompleted") == 1);
    CHECK(crew.fired("OnJammed") > 12);
    CHECK(crew.fired("OnJammed") < 38);
}

TEST_CASE("a disabled task stops, and toggles count workers in and out") {
    Crew crew{{{"seconds", 10}}};
    crew.use(crew.task, crew.ana);
    crew.wait(1);
    crew.send(crew.task, "Disable");
    CHECK_FALSE(crew.use(crew.task, crew.ben));
    crew.wait(1);
    crew.send(crew.task, "Enable");
    crew.wait(1);
    crew.use(crew.task, crew.ana);
    crew.wait(1);
    CHECK(crew.progress() == 0.2);
    crew.send(crew.task, "SetProgress", 1);
    CHECK(crew.task.state_name() == "done");
}

}  // namespace ilk::test
