#include <cstdlib>
#include <nlohmann/json.hpp>

#include "server/room/room.hpp"
#include "tests/server/world/loading.hpp"

namespace ilk::test {
namespace {

/// One player presses each button in turn over the first half of a minute.
void run_with_every_button_pressed(const World& world) {
    Room room{world.scene, 1};
    room.step(std::vector<RoomInput>{Join{.name = "ana", .on_server = true}});
    const std::vector<EntityId> buttons = world.scene->entities.of_class("button");
    const auto ticks = static_cast<std::size_t>(world.scene->settings().nearest_ticks(60));

    std::size_t next = 0;
    std::set<EntityId> silent;
    for (std::size_t tick = 0; tick < ticks; ++tick) {
        std::vector<RoomInput> inputs;
        if (next < buttons.size() && next * ticks / 2 <= tick * buttons.size()) {
            const Ref button{buttons[next++]};
            for (const char* input : {"Unlock", "Press"}) {
                inputs.emplace_back(
                    CommandInput{.command = {.player = {.name = "ana"}, .target = button, .name = input}});
            }
            if (room.scene().entities.find_live(button.id)) silent.insert(button.id);
        }
        for (const RoomEvent& event : room.step(inputs)) {
            const auto* notice = std::get_if<Notice>(&event);
            if (notice && notice->name == "OnPressed") silent.erase(notice->entity);
        }
    }
    CHECK(next == buttons.size());
    CHECK(silent.empty());
}

}  // namespace

// The folder holds maps and an index.json: [{"file", "entities", "connections", "doors": [{"name",
// "seconds"}]}].
TEST_CASE("real maps load as their index says, and run with every button pressed" *
          doctest::skip(std::getenv("INTERLOCK_MAPS") == nullptr)) {
    const std::filesystem::path folder = std::getenv("INTERLOCK_MAPS");
    for (const nlohmann::json& entry : nlohmann::json::parse(read_user_file(folder / "index.json"))) {
        const std::string file = entry.at("file");
        CAPTURE(file);
        const World world = load_world(folder / file);
        CHECK(world.written.entities == entry.at("entities").get<std::size_t>());
        CHECK(world.written.connections == entry.at("connections").get<std::size_t>());

        for (const nlohmann::json& door : entry.at("doors")) {
            const std::string name = door.at("name");
            CAPTURE(name);
            const float error = seconds_to_open(world, name) - door.at("seconds").get<float>();
            CHECK(std::abs(error) <= world.scene->settings().seconds_in(1));
        }
        run_with_every_button_pressed(world);
    }
}

}  // namespace ilk::test
