#include <cstdlib>
#include <nlohmann/json.hpp>

#include "server/room/room.hpp"
#include "tests/server/world/loading.hpp"

namespace ilk::test {

// The folder holds maps and an index.json: [{"file", "entities", "connections", "doors": [{"name", "seconds"}]}].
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
