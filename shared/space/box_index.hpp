#pragma once

#include <cstdint>
#include <vector>

#include "shared/base/flat_map.hpp"
#include "shared/base/math.hpp"
#include "shared/base/short_list.hpp"

namespace ilk {

/// Finds the boxes near a place, at a cost that does not grow with the world.
/// Each box sits in one cell, by its centre, of the finest grid whose cells are at least its size.
class BoxIndex {
public:
    using Keys = ShortList<std::uint32_t, 32>;

    explicit BoxIndex(float finest_cell = 4) : finest_cell_(finest_cell) {}

    /// Adds `key`, or moves it.
    void put(std::uint32_t key, const Box& box);
    void erase(std::uint32_t key);

    /// Appends the keys whose boxes touch `region`, in no useful order: sort them before order can matter.
    void find(const Box& region, Keys& keys) const;

    /// How many share the cell of `key`, which tells a heap without a search.
    [[nodiscard]] std::size_t crowd_around(std::uint32_t key) const;

    [[nodiscard]] float finest_cell() const { return finest_cell_; }

private:
    struct Item {
        std::uint32_t key = 0;
        Box box;
    };
    struct Slot {
        std::size_t grid = 0;
        std::uint64_t cell = 0;
        std::size_t item = 0;
    };
    struct Grid {
        FlatMap<std::uint64_t, std::vector<Item>> cells;
        // These two cover all that it has held since it was empty, and spare a search most of its cells.
        Box centres;
        Vec3 largest_half{0};
    };

    [[nodiscard]] float cell_size(std::size_t grid) const;

    float finest_cell_;
    std::vector<Grid> grids_;  ///< Finest first, and as many as have been needed.
    FlatMap<std::uint32_t, Slot> slots_;
};

}  // namespace ilk
