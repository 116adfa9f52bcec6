#include "tests/shared/entity/stage.hpp"

namespace ilk::test {

namespace {

const Vec3 outside{9, 0, 0};
const Vec3 inside{0, 0, 0};

Entity& add_trigger(Stage& stage, Table keys = {}) {
    keys.emplace("wait", 100);
    return stage.place(stage.add("trigger", "zone", keys), {0, 0, 1}, Vec3{2});
}

std::string after_walking(Stage& stage, EntityId player, const Vec3& feet) {
    stage.walk(player, feet);
    stage.wait(0.1F);
    return stage.story();
}

}  // namespace

TEST_CASE("a trigger tells of each entry and exit, and of the first and the last") {
    Stage stage;
    const Entity& zone = add_trigger(stage);
    const EntityId ana = stage.add_player("ana", outside);
    const EntityId ben = stage.add_player("ben", outside);
    stage.start();

    CHECK(after_walking(stage, ana, inside) == "OnStartTouch OnStartTouchAll OnTrigger");
    CHECK(after_walking(stage, ben, inside) == "OnStartTouch");
    CHECK(after_walking(stage, ana, outside) == "OnEndTouch");
    stage.send(zone, "TouchTest");
    stage.world.remove(ben);
    stage.send(zone, "TouchTest");
    CHECK(stage.story() == "OnTouching OnEndTouch OnEndTouchAll OnNotTouching");
    CHECK(stage.activator_of("OnEndTouchAll") == ben);
}

TEST_CASE("a trigger's wait is shared by all inside, and it is left alone meanwhile") {
    Stage stage;
    add_trigger(stage, {{"wait", 1}});
    stage.add_player("ana", inside);
    stage.add_player("ben", inside);
    stage.start();

    stage.wait(2.5F);
    CHECK(stage.fired("OnTrigger") == 3);
    stage.scene.entities.forget_changes();
    stage.wait(0.2F);
    CHECK(stage.scene.entities.changes().empty());
}

TEST_CASE("a trigger with a negative wait fires for one player, and goes") {
    Stage stage;
    const Entity& zone = add_trigger(stage, {{"wait", -1}});
    stage.add_player("ana", inside);
    stage.add_player("ben", inside);
    stage.start();

    stage.wait(1);
    CHECK(stage.story() == "OnStartTouch OnStartTouchAll OnTrigger");
    CHECK(zone.removed);
}

TEST_CASE("those inside a trigger enter when it is enabled, and leave when it is told to end their touch") {
    Stage stage;
    const Entity& zone = add_trigger(stage, {{"enabled", 0}});
    const EntityId ana = stage.add_player("ana", inside);
    stage.start();

    stage.send(zone, "TouchTest");
    CHECK(after_walking(stage, ana, inside).empty());
    stage.send(zone, "Toggle");
    CHECK(after_walking(stage, ana, inside) == "OnStartTouch OnStartTouchAll OnTrigger");
    stage.send(zone, "DisableAndEndTouch");
    CHECK(after_walking(stage, ana, outside) == "OnEndTouch OnEndTouchAll");
    stage.send(zone, "StartTouch", {}, ana);
    stage.send(zone, "EndTouch", {}, ana);
    CHECK(stage.story() == "OnStartTouch OnStartTouchAll OnEndTouch OnEndTouchAll");
}

TEST_CASE("a trigger counts only those whom its keys and its filter name") {
    const auto counts = [](const Table& keys, const std::string& input = "",
                           const std::string& parameter = "") {
        Stage stage;
        add_trigger(stage, keys);
        stage.add("filter", "is_chosen", {{"matches", std::string{"an*"}}});
        stage.add("filter", "no_players", {{"matches", std::string{"!player"}}, {"negated", 1}});
        stage.add("filter", "has_card", {{"item", std::string{"card"}}});
        const EntityId ana = stage.add_player("ana", inside);
        stage.start();
        if (!input.empty()) stage.send(stage[ana], input, parameter);
        stage.wait(0.1F);
        return stage.fired("OnTrigger") == 1;
    };
    using std::string;

    CHECK(counts({{"filter", string{"missing"}}}));
    CHECK_FALSE(counts({{"players", 0}, {"npcs", 1}}));
    CHECK(counts({{"players", 0}, {"npcs", 1}}, "AddTag", "npc"));
    CHECK_FALSE(counts({}, "AddTag", "dead"));
    CHECK_FALSE(counts({{"with_tag", string{"driving"}}}));
    CHECK_FALSE(counts({{"without_tag", string{"driving"}}}, "AddTag", "driving"));
    CHECK_FALSE(counts({{"filter", string{"no_players"}}}));
    CHECK_FALSE(counts({{"filter", string{"has_card"}}}));
    CHECK(counts({{"filter", string{"has_card"}}}, "GiveItem", "card"));
    CHECK_FALSE(counts({{"filter", string{"is_chosen"}}}));
    CHECK(counts({{"filter", string{"is_chosen"}}}, "AddOutput", "name anointed"));
}

TEST_CASE("a trigger for objects notices a bag that is carried in and left there") {
    Stage stage;
    const Entity& zone = add_trigger(stage, {{"players", 0}, {"objects", 1}});
    const Entity& bag = stage.place(stage.add("carryable", "bag"), outside);
    const EntityId ana = stage.add_player("ana", outside);
    stage.start();
    stage.use(bag, ana);
    stage.story();

    CHECK(after_walking(stage, ana, inside) == "OnStartTouch OnStartTouchAll OnTrigger");
    CHECK(stage.activator_of("OnTrigger") == bag.id);
    stage.send(bag, "Drop");
    CHECK(after_walking(stage, ana, outside) == "OnDropped");
    stage.send(zone, "DisableAndEndTouch");
    stage.send(zone, "Enable");
    CHECK(stage.story() == "OnEndTouch OnEndTouchAll OnStartTouch OnStartTouchAll");
    stage.world.place(bag.id, outside);
    CHECK(stage.story() == "OnEndTouch OnEndTouchAll");
}

TEST_CASE("a filter tests an activator, and fails a missing one") {
    Stage stage;
    const Entity& filter = stage.add("filter", "filter", {{"of_class", std::string{"prop"}}});
    const Entity& crate = stage.add("prop", "");
    stage.start();

    stage.send(filter, "TestActivator", {}, crate.id);
    stage.send(filter, "TestActivator", {}, filter.id);
    stage.send(filter, "TestActivator");
    CHECK(stage.story() == "OnPass OnFail OnFail");
}

}  // namespace ilk::test
