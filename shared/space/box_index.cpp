#include "shared/space/box_index.hpp"

#include <algorithm>

namespace ilk {
namespace {

constexpr std::size_t most_grids = 12;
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
    std::size_t index = 0;
    while (index + 1 < most_grids && cell_size(index) < longest) {
        ++index;
    }
    if (index >= grids_.size()) grids_.resize(index + 1);

    Grid& grid = grids_[index];
    const Box centre{box.centre(), box.centre()};
    grid.centres = grid.cells.empty() ? centre : grid.centres.joined(centre);
    grid.largest_half = grid.cells.empty() ? box.half() : glm::max(grid.largest_half, box.half());

    const glm::ivec3 cell = cell_at(box.centre(), cell_size(index));
    const std::uint64_t key_of_cell = cell_key(cell.x, cell.y, cell.z);
    if (const Slot* old = slots_.find(key); old && old->grid == index && old->cell == key_of_cell) {
        grid.cells[key_of_cell][old->item].box = box;
        return;
    }
    erase(key);
    std::vector<Item>& items = grid.cells[key_of_cell];
    slots_.put(key, {index, key_of_cell, items.size()});
    items.push_back({key, box});
}

void BoxIndex::erase(std::uint32_t key) {
    const Slot* slot = slots_.find(key);
    if (!slot) return;
    auto& cells = grids_[slot->grid].cells;
    std::vector<Item>& items = cells[slot->cell];
    items[slot->item] = items.back();
    slots_.find(items.back().key)->item = slot->item;
    items.pop_back();
    if (items.empty()) cells.erase(slot->cell);
    slots_.erase(key);
}

std::size_t BoxIndex::crowd_around(std::uint32_t key) const {
    const Slot* slot = slots_.find(key);
    return slot ? grids_[slot->grid].cells.find(slot->cell)->size() : 0;
}

void BoxIndex::find(const Box& region, Keys& keys) const {
    const auto collect = [&](const std::vector<Item>& items) {
        for (const Item& item : items) {
            if (item.box.touches(region)) keys.push_back(item.key);
        }
    };

    for (std::size_t index = 0; index < grids_.size(); ++index) {
        const Grid& grid = grids_[index];
        if (grid.cells.empty()) continue;

        const float size = cell_size(index);
        const float rounding = size / 64;
        const Box centres = region.grown(grid.largest_half + rounding);
        if (!centres.touches(grid.centres)) continue;
        const glm::ivec3 low = cell_at(glm::max(centres.min, grid.centres.min), size);
        const glm::ivec3 high = cell_at(glm::min(centres.max, grid.centres.max), size);
        const Vec3 span{high - low + 1};
        if (span.x * span.y * span.z > static_cast<float>(grid.cells.size())) {
            for (const auto& [cell, items] : grid.cells.entries()) {
                collect(items);
            }
            continue;
        }
        for (int x = low.x; x <= high.x; ++x) {
            for (int y = low.y; y <= high.y; ++y) {
                for (int z = low.z; z <= high.z; ++z) {
                    if (const auto* items = grid.cells.find(cell_key(x, y, z))) collect(*items);
                }
            }
        }
    }
}

}  // namespace ilk
