#include "server/admin/history/playback.hpp"

#include <unistd.h>

#include "shared/entity/state/entity_class.hpp"
#include "tests/server/room/room_story.hpp"

namespace ilk::test {
namespace {

/// A long recording in which a lamp is flipped on every seventh tick.
struct FlippedLamp {
    static constexpr Tick last_tick = 2400;

    FlippedLamp() {
        RoomStory story{workshop};
        append_start(bytes, {"main", 1, rules_revision, load_world_text(workshop).source});
        for (Tick tick = 0; tick <= last_tick; ++tick) {
            const Command flip{.verb = Verb::CallUse, .target = {.name = "lamp"}};
            if (tick % 7 == 0) story.inputs.emplace_back(CommandInput{.command = flip});
            story.step();
            append_step(bytes, story.room, story.steps.back(), story.room.events());
        }
        append_end(bytes, story.room);
    }
    FlippedLamp(const FlippedLamp&) = delete;
    FlippedLamp& operator=(const FlippedLamp&) = delete;
    ~FlippedLamp() { std::filesystem::remove(path); }

    const std::string& written(std::size_t size) {
        std::ofstream{path, std::ios::binary}.write(reinterpret_cast<const char*>(bytes.data()),
                                                    static_cast<std::streamsize>(size));
        return path;
    }

    static void check_at(Playback& playback, Tick tick) {
        const auto view = playback.view(tick);
        CHECK(view->scene.now == tick);
        CHECK(find_target(view->scene, "lamp")->state_name() == (tick / 7 % 2 == 0 ? "on" : "off"));
        CHECK(view->journal.outputs().latest(0).tick == tick / 7 * 7);
    }

    Bytes bytes;
    std::string path = std::filesystem::temp_directory_path() / ("playback-" + std::to_string(getpid()));
};

}  // namespace

TEST_CASE_FIXTURE(FlippedLamp,
                  "a recording shows the same room at a tick, from whichever side it is reached") {
    Playback playback{written(bytes.size())};
    CHECK(playback.outline().last_tick == last_tick);
    CHECK(playback.outline().warnings.empty());
    for (const Tick tick : {2400, 0, 1, 127, 128, 129, 2399, 2304, 700, 699, 1500, 1501, 63, 2048}) {
        check_at(playback, tick);
    }
    CHECK(playback.view(-5)->scene.now == 0);
    CHECK(playback.view(never)->scene.now == last_tick);
}

TEST_CASE_FIXTURE(FlippedLamp, "a recording that a crash cut short shows as far as it goes, and says so") {
    Playback playback{written(bytes.size() / 2)};
    const Tick last = playback.outline().last_tick;
    CHECK(last > 1000);
    CHECK(playback.outline().warnings.at(0).find("cut short") != std::string::npos);
    for (const Tick tick : {last, 3, last - 1, last}) {
        check_at(playback, tick);
    }
}

TEST_CASE("a recording of release 1 that meets one of its faults is shown with the fault's name") {
    const Playback playback{INTERLOCK_SOURCE_DIR
                            "/tests/recordings/corrected/an-output-that-it-lacks.ilkrec"};
    REQUIRE(playback.outline().warnings.size() == 1);
    CHECK(playback.outline().warnings[0].ends_with(
        "a FireOutput of an output that its target lacks was no error"));
}

}  // namespace ilk::test
