#include "shared/space/box_index.hpp"

#include <doctest/doctest.h>

#include <map>
#include <set>

#include "shared/base/random.hpp"

namespace ilk::test {
namespace {

/// From a point to a street, and mostly small.
Box any_box(Random& random) {
    const Vec3 centre{random.between(-60, 60), random.between(-60, 60), random.between(-6, 6)};
    const float scale = random.chance(0.1F) ? 80 : random.between(0, 3);
    return Box::around(centre,
                       Vec3{random.between(0, 1), random.between(0, 1), random.between(0, 1)} * scale);
}

}  // namespace

TEST_CASE("the index finds the boxes that a look at every box finds, as they come, move and go") {
    Random random{1};
    BoxIndex index;
    std::map<std::uint32_t, Box> boxes;
    std::size_t finds = 0;
    for (int turn = 0; turn < 1500; ++turn) {
        const auto key = static_cast<std::uint32_t>(random.next() % 200);
        if (random.chance(0.7F)) {
            index.put(key, boxes[key] = any_box(random));
        } else {
            index.erase(key);
            boxes.erase(key);
        }

        const Box region = any_box(random);
        std::multiset<std::uint32_t> expected;
        for (const auto& [held, box] : boxes) {
            if (box.touches(region)) expected.insert(held);
        }
        BoxIndex::Keys found;
        index.find(region, found);
        REQUIRE(std::multiset<std::uint32_t>(found.begin(), found.end()) == expected);
        finds += found.size();
    }
    CHECK(finds > 1000);
}

}  // namespace ilk::test
