#include <doctest/doctest.h>

#include <iostream>

#include "server/session/hub.hpp"
#include "tests/benchmarks/timing.hpp"
#include "tools/bench/workload.hpp"

namespace ilk::test {
namespace {

double seconds_per_idle_tick(int rooms, int entities) {
    constexpr int ticks = 3000;
    Hub hub{std::make_shared<World>(load_world_text(world_text({.entities = entities})))};
    for (int room = 0; room < rooms; ++room) {
        hub.keep_room(std::to_string(room));
    }
    const auto run = [&] {
        for (int tick = 0; tick < ticks; ++tick) {
            hub.tick();
        }
    };
    const double seconds = best_seconds(run, 3) / ticks;
    REQUIRE(hub.find_room("0")->room.scene().now == 3 * ticks - 1);
    return seconds;
}

}  // namespace

TEST_CASE("idle entities cost nothing in a tick, and idle rooms cost in step with their number") {
    const double base = seconds_per_idle_tick(100, 100);
    const double more_entities = seconds_per_idle_tick(100, 100'000);
    const double more_rooms = seconds_per_idle_tick(1000, 100);
    std::cout << "an idle room: " << base / 100 * 1e9 << " ns a tick; with 1,000 times the entities "
              << more_entities / base << " times that; 10 times the rooms cost " << more_rooms / base
              << " times\n";
    CHECK(more_entities / base < 1.2);
    CHECK(more_rooms / base <= 12);
}

}  // namespace ilk::test
