#pragma once

// One tile of a mesh, by Recast.

#include <map>

#include "tools/navigation/tiles.hpp"

namespace ilk {

inline constexpr int clearance_cells = 2;
inline constexpr int tile_cells = 128;
/// A world that would need more gets larger cells, which bounds time and memory.
inline constexpr std::size_t most_tiles = 512;

using TilePlace = std::pair<int, int>;
using TileBytes = std::vector<unsigned char>;

/// How the world is cut into cells and tiles, and which blocks touch each tile.
struct TileGrid {
    Box bounds;
    float cell = 0.1F;
    float cell_height = 0.1F;
    std::map<TilePlace, std::vector<const Solid*>> tiles;

    [[nodiscard]] float tile_size() const { return cell * tile_cells; }
    [[nodiscard]] int cells_up(float metres) const {
        return static_cast<int>(std::lround(metres / cell_height));
    }

    /// How far along the line the first block is, from 0 to 1. The line's ends must be in neighbouring tiles.
    [[nodiscard]] std::optional<float> first_hit(const Sweep& line) const {
        std::optional<float> first;
        for (const Vec3& end : {line.from, line.to}) {
            const glm::ivec3 place{glm::floor((end - bounds.min) / tile_size())};
            const auto tile = tiles.find({place.x, place.z});
            if (tile == tiles.end()) continue;
            for (const Solid* block : tile->second) {
                const auto crossing =
                    block->hull.bounds.touches(line.bounds()) ? cross(line, *block) : std::nullopt;
                if (crossing) first = std::min(first.value_or(1), crossing->enter);
            }
        }
        return first;
    }

    /// Calls `visit` for each tile that the box has a bearing on. False if that makes too many tiles.
    template <class Visit>
    bool cover(const Box& box, Visit visit) {
        const Box grown = box.grown(Vec3{cell * (2 * clearance_cells + 3)});
        const glm::ivec3 first{glm::max(grown.min - bounds.min, 0.0F) / tile_size()};
        const glm::ivec3 last{(grown.max - bounds.min) / tile_size()};
        for (int z = first.z; z <= last.z; ++z) {
            for (int x = first.x; x <= last.x; ++x) {
                visit(TilePlace{x, z}, tiles[{x, z}]);
                if (tiles.size() > most_tiles) return false;
            }
        }
        return true;
    }
};

[[nodiscard]] TileGrid grid_for(const Survey& survey);

/// Empty for a tile that Recast cannot make, and for one with no ground.
[[nodiscard]] TileBytes build_tile(const Survey& survey, const TileGrid& grid, TilePlace place,
                                   std::span<const Furnishing* const> furniture);

/// For what Recast or Detour has allocated.
template <class Thing>
std::unique_ptr<Thing, void (*)(Thing*)> owned(Thing* thing, void (*release)(Thing*)) {
    if (!thing) throw std::bad_alloc{};
    return {thing, release};
}

}  // namespace ilk
