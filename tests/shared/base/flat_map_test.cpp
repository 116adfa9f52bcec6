#include "shared/base/flat_map.hpp"

#include <doctest/doctest.h>

#include <map>

#include "shared/base/random.hpp"

namespace ilk::test {

TEST_CASE("a flat map holds what an ordered map holds, through any run of additions and erasures") {
    Random random{1};
    for (const std::uint32_t ids : {3U, 40U, 500U}) {
        FlatMap<std::uint32_t, int> flat;
        std::map<std::uint32_t, int> ordered;
        for (int turn = 0; turn < 3000; ++turn) {
            const auto id = static_cast<std::uint32_t>(random.next() % ids);
            if (random.chance(0.5F)) {
                flat.put(id, turn);
                ordered[id] = turn;
            } else {
                REQUIRE(flat.erase(id) == (ordered.erase(id) == 1));
            }
        }

        CHECK(flat.size() == ordered.size());
        for (std::uint32_t id = 0; id < ids; ++id) {
            CHECK((flat.find(id) != nullptr) == ordered.contains(id));
        }
        for (const auto& [id, turn] : flat.entries()) {
            CHECK(ordered.at(id) == turn);
        }
    }
}

}  // namespace ilk::test
