#include <fstream>
#include <random>

#include "server/store/recording.hpp"
#include "tests/tools/scenario/story.hpp"
#include "tools/scenario/retell/scenario_of_recording.hpp"

namespace ilk::test {
namespace {

/// A scenario's recording, in a file that lasts as long as this does.
class RecordedRun final : private HubListener {
public:
    explicit RecordedRun(const Scenario& scenario) {
        std::ignore = play(scenario, this);
        std::ofstream{file, std::ios::binary} << std::string{bytes_.begin(), bytes_.end()};
    }
    ~RecordedRun() override {
        std::error_code ignored;
        std::filesystem::remove(file, ignored);
    }

    const std::filesystem::path file =
        std::filesystem::temp_directory_path() / (std::to_string(std::random_device{}()) + ".ilkrec");

private:
    void room_opened(const OpenRoom& room) override {
        append_start(bytes_, {.room = room.name, .seed = room.seed, .world = room.world->source});
    }
    void room_stepped(const OpenRoom& room, std::span<const RoomInput> inputs,
                      std::span<const RoomEvent> events) override {
        append_step(bytes_, room.room, inputs, events);
    }
    void room_closed(const OpenRoom& room) override { append_end(bytes_, room.room); }

    Bytes bytes_;
};

TEST_CASE("a recording becomes a scenario with the same verdicts and final states") {
    const std::filesystem::path scenarios = INTERLOCK_SOURCE_DIR "/tests/scenarios";
    for (const auto& entry : std::filesystem::directory_iterator{scenarios / "core"}) {
        INFO(entry.path().string());
        const RecordedRun run{read_scenario(entry.path())};
        const RetoldScenario retold = scenario_of_recording(run.file);
        CHECK(retold.expectations > 0);
        CHECK(retold.not_reproduced == 0);

        const Scenario scenario = read_scenario_text(retold.text);
        CHECK(scenario.expectations.size() == retold.expectations);
        CHECK(play(scenario).complaints.empty());
    }
}

TEST_CASE("a world of one file is written out in the scenario, where changing it changes the outcome") {
    Scenario original = read_scenario_text(R"(
        run_for = 3
        player = [{ name = "ana", at = [0, 0, 0], rtt_ms = 120 }]
        step = [{ t = 0.5, player = "ana", do = "walk", to = [4, 0, 0] },
                { t = 2, player = "ana", do = "use", target = "lamp" }]
        entity = [{ name = "lamp", class = "switch" }])");
    original.world = std::make_shared<const World>(
        load_world_text(R"(entity = [{ name = "lamp", class = "switch", at = [5, 0, 1] }])"));
    std::string text = scenario_of_recording(RecordedRun{original}.file).text;

    const Scenario retold = read_scenario_text(text);
    CHECK(retold.players.front().link.rtt_ms == 120);
    CHECK(retold.steps.size() <= 4);
    CHECK(Story{retold}.count("server", "final", {{"state", "on"}}) == 1);

    text.replace(text.rfind("[5, 0, 1]"), 2, "[9");
    CHECK_FALSE(play(read_scenario_text(text)).complaints.empty());
}

}  // namespace
}  // namespace ilk::test
