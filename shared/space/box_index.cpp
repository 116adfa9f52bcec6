#include "shared/space/box_index.hpp"

#include <algorithm>

namespace ilk {
namespace {

constexpr int cell_bits = 21;
constexpr double farthest_cell = (1U << (cell_bits - 1U)) - 1;

/// Counted from the farthest, so that cutting off the fraction rounds down. A NaN is in cell 0.
int cell_along(float coordinate, float size) {
    const double cell = static_cast<double>(coordinate / size) + farthest_cell;
    return cell > 0 ? static_cast<int>(std::min(cell, 2 * farthest_cell)) : 0;
}

glm::ivec3 cell_at(const Vec3& point, float size) {
    return {cell_along(point.x, size), cell_along(point.y, size), cell_along(point.z, size)};
}

std::uint64_t cell_key(int x, int y, int z) {
    return (static_cast<std::uint64_t>(x) << (2 * cell_bits)) | (static_cast<std::uint64_t>(y) << cell_bits) |
           static_cast<std::uint64_t>(z);
}

}  // namespace

float BoxIndex::cell_size(std::size_t grid) const {
    return finest_cell_ * static_cast<float>(1U << (2 * grid));
}

void BoxIndex::put(std::uint32_t key, const Box& box) {
    const Vec3 size = box.max - box.min;
    const float longest = std::max({size.x, size.y, size.z});
    std::size_t grid = 0;
    while (grid + 1 < grids_.size() && cell_size(grid) < longest) {
        ++grid;
    }
    const glm::ivec3 cell = cell_at(box.centre(), cell_size(grid));
    const Slot slot{grid, cell_key(cell.x, cell.y, cell.z)};
    if (const auto old = slots_.find(key); old != slots_.end() && old->second == slot) {
        std::ranges::find(grids_[grid][slot.cell], key, &Item::key)->box = box;
        return;
    }
    erase(key);
    grids_[grid][slot.cell].push_back({key, box});
    slots_[key] = slot;
}

void BoxIndex::erase(std::uint32_t key) {
    const auto found = slots_.find(key);
    if (found == slots_.end()) return;
    Grid& grid = grids_[found->second.grid];
    const auto cell = grid.find(found->second.cell);
    std::erase_if(cell->second, [&](const Item& item) { return item.key == key; });
    if (cell->second.empty()) grid.erase(cell);
    slots_.erase(found);
}

void BoxIndex::find(const Box& region, Keys& keys) const {
    const auto collect = [&](const std::vector<Item>& items) {
        for (const Item& item : items) {
            if (item.box.touches(region)) keys.push_back(item.key);
        }
    };

    if (slots_.empty()) return;
    for (std::size_t index = 0; index < grids_.size(); ++index) {
        const Grid& grid = grids_[index];
        if (grid.empty()) continue;

        // A box sticks out of its cell by half a cell at most.
        const Box centres = region.grown(Vec3{cell_size(index) / 2});
        const glm::ivec3 low = cell_at(centres.min, cell_size(index));
        const glm::ivec3 high = cell_at(centres.max, cell_size(index));
        const Vec3 span{high - low + 1};
        if (span.x * span.y * span.z >= static_cast<float>(grid.size())) {
            for (const auto& [cell, items] : grid) {
                collect(items);
            }
            continue;
        }
        for (int x = low.x; x <= high.x; ++x) {
            for (int y = low.y; y <= high.y; ++y) {
                for (int z = low.z; z <= high.z; ++z) {
                    const auto cell = grid.find(cell_key(x, y, z));
                    if (cell != grid.end()) collect(cell->second);
                }
            }
        }
    }
}

}  // namespace ilk
