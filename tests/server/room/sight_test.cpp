#include "tests/server/room/room_story.hpp"

namespace ilk::test {

TEST_CASE("sight counts as the player saw it, for a quarter of a second and no longer") {
    const auto verdict_when = [](float seconds_after_it_moved, double ticks_behind) {
        RoomStory story{R"(
            [[entity]]
            name = "lamp"
            class = "switch"
            at = [1.5, 0, 1.6]

            [[entity]]
            name = "shutter"
            class = "door"
            at = [1, 3, 1.6]
            size = [0.1, 1, 1]
            travel = [0, -3, 0]
            seconds = 0.1
        )"};
        auto& ana = story.join("ana");
        story.wait(1);
        story.fire("shutter", "Open");
        story.wait(seconds_after_it_moved);
        story.use(ana, "lamp", Phase::Ending).tick -= ticks_behind;
        story.step();
        return story.verdicts(ana);
    };
    CHECK(verdict_when(0.2F, 0) == "rejected blocked");
    CHECK(verdict_when(0.2F, 6) == "committed");
    CHECK(verdict_when(0.5F, 30) == "rejected blocked");
}

TEST_CASE("neither an entity's parent nor another player blocks sight of it") {
    const auto verdict_when_lamp_has = [](const std::string& parent) {
        RoomStory story{R"(entity = [
            { name = "cabinet", class = "prop", solid = true, at = [1.5, 0, 1.6], size = [1, 1, 1] },
            { name = "lamp", class = "switch", at = [1.5, 0, 1.6])" +
                        parent + " }]"};
        auto& ana = story.join("ana");
        story.join("ben", {0.6F, 0, 0});
        story.use(ana, "lamp", Phase::Ending);
        story.step();
        return story.verdicts(ana);
    };
    CHECK(verdict_when_lamp_has(", parent = 'cabinet'") == "committed");
    CHECK(verdict_when_lamp_has("") == "rejected blocked");
}

}  // namespace ilk::test
