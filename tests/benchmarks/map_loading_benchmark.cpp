#include <doctest/doctest.h>

#include <iostream>

#include "tests/benchmarks/timing.hpp"
#include "tests/server/world/map_text.hpp"
#include "tools/check/review.hpp"

namespace ilk::test {
namespace {

/// Rooms of walls, a door, a button and a light. Every light has one name, as in a map made by copying.
std::string map_of_size(std::size_t bytes) {
    std::string walls;
    std::string entities;
    for (int room = 0; walls.size() + entities.size() < bytes; ++room) {
        const int row = room / 64;
        const Vec3 corner{room % 64 * 256, row * 256, 0};
        const std::string door = "door" + std::to_string(room);
        for (int wall = 0; wall < 6; ++wall) {
            const Vec3 low = corner + Vec3{wall * 32, 0, 0};
            walls += map_brush(low, low + Vec3{16, 200, 128});
        }
        entities += map_entity("func_door", "'targetname' '" + door + "' 'movedir' '-90 0 0'",
                               map_brush(corner, corner + Vec3{8, 64, 128}));
        entities += map_entity("func_button",
                               "'spawnflags' '1025' 'parentname' '" + door + "' connections { 'OnPressed' '" +
                                   door + ",Open,,0,-1' 'OnPressed' 'lamp,TurnOn,,0,-1' }",
                               map_brush(corner, corner + Vec3{8}));
        entities += map_entity("light", "'targetname' 'lamp' 'origin' '" + text_of(corner) + "'");
    }
    return map_world(walls) + entities;
}

}  // namespace

TEST_CASE("loading and checking a map takes time in step with its size") {
    const auto seconds_for = [](std::size_t bytes) {
        const std::string text = map_of_size(bytes);
        return best_seconds([&] { CHECK(review_world(load_world_text(text, "map.vmf")).warnings.empty()); },
                            3);
    };
    const double small = seconds_for(3'000'000);
    const double large = seconds_for(30'000'000);
    std::cout << "3 MB: " << small << " s; 30 MB: " << large << " s; ratio " << large / small << '\n';
    CHECK(large / small < 15);
}

}  // namespace ilk::test
