#include "tools/navigation/tiles.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include "tools/navigation/tile_building.hpp"

namespace ilk {
namespace {

constexpr int most_polygons_per_tile = 8192;
constexpr std::size_t most_kept_bytes = std::size_t{64} << 20U;

}  // namespace

class Tiles::Builder {
public:
    explicit Builder(Survey survey) : survey_{std::move(survey)}, grid_{grid_for(survey_)} {
        const Vec3& origin = grid_.bounds.min;
        const dtNavMeshParams params{{origin.x, origin.y, origin.z},
                                     grid_.tile_size(),
                                     grid_.tile_size(),
                                     most_tiles,
                                     most_polygons_per_tile};
        if (dtStatusFailed(mesh_->init(&params))) throw std::bad_alloc{};
        for (const auto& [place, blocks] : grid_.tiles) {
            tiles_[place].fixed_blocks = blocks.size();
            stale_.insert(place);
        }
    }

    bool furnish(const Furniture& furniture) {
        Furniture gone;
        Furniture come;
        const auto key = [](const auto& piece) { return piece->key; };
        std::ranges::set_difference(furniture_, furniture, std::back_inserter(gone), {}, key, key);
        std::ranges::set_difference(furniture, furniture_, std::back_inserter(come), {}, key, key);
        for (const auto& piece : gone) {
            grid_.cover(piece->bounds, [&](TilePlace place, auto&) {
                tiles_[place].furniture.erase(piece->key);
                stale_.insert(place);
            });
        }
        for (const auto& piece : come) {
            const auto add = [&](TilePlace place, auto&) {
                tiles_[place].furniture.emplace(piece->key, piece);
                stale_.insert(place);
            };
            const bool is_within =
                piece->blocks.empty() || grid_.bounds.joined(piece->bounds) == grid_.bounds;
            if (!is_within || !grid_.cover(piece->bounds, add)) return false;
        }
        furniture_ = furniture;

        // A drop may land on the next tile, so all blocks are in place before any tile is built.
        for (const TilePlace& place : stale_) {
            list_blocks(place);
        }
        for (const TilePlace& place : std::exchange(stale_, {})) {
            lay(place);
        }
        return true;
    }

    [[nodiscard]] dtNavMesh& mesh() const { return *mesh_; }
    [[nodiscard]] const Survey& survey() const { return survey_; }
    [[nodiscard]] float cell() const { return grid_.cell; }

private:
    struct Tile {
        std::size_t fixed_blocks = 0;
        std::map<std::uint64_t, std::shared_ptr<const Furnishing>> furniture;
        std::map<std::uint64_t, TileBytes> built;  ///< By the sum of its furniture's keys.
    };

    void list_blocks(TilePlace place) {
        std::vector<const Solid*>& blocks = grid_.tiles.at(place);
        blocks.resize(tiles_.at(place).fixed_blocks);
        for (const auto& [key, piece] : tiles_.at(place).furniture) {
            for (const Solid& block : piece->blocks) {
                blocks.push_back(&block);
            }
        }
    }

    void lay(TilePlace place) {
        mesh_->removeTile(mesh_->getTileRefAt(place.first, place.second, 0), nullptr, nullptr);
        Tile& tile = tiles_.at(place);
        std::uint64_t sum = 0;
        std::vector<const Furnishing*> furniture;
        for (const auto& [key, piece] : tile.furniture) {
            sum += key;
            furniture.push_back(piece.get());
        }
        if (!tile.built.contains(sum)) {
            if (kept_bytes_ > most_kept_bytes) forget_all_builds(tile);
            tile.built[sum] = build_tile(survey_, grid_, place, furniture);
            kept_bytes_ += tile.built[sum].size();
        }
        TileBytes& bytes = tile.built[sum];
        if (!bytes.empty()) mesh_->addTile(bytes.data(), static_cast<int>(bytes.size()), 0, 0, nullptr);
    }

    void forget_all_builds(Tile& tile) {
        for (const auto& [sum, bytes] : std::exchange(tile.built, {})) {
            kept_bytes_ -= bytes.size();
        }
    }

    Survey survey_;
    TileGrid grid_;
    Furniture furniture_;
    std::map<TilePlace, Tile> tiles_;
    std::set<TilePlace> stale_;
    std::size_t kept_bytes_ = 0;
    /// Last, as it points into the tiles' bytes.
    std::unique_ptr<dtNavMesh, void (*)(dtNavMesh*)> mesh_ = owned(dtAllocNavMesh(), dtFreeNavMesh);
};

Tiles::Tiles(Survey survey, const Furniture& furniture)
    : builder_{std::make_unique<Builder>(std::move(survey))} {
    builder_->furnish(furniture);
}

Tiles::~Tiles() = default;

bool Tiles::refurnish(const Furniture& furniture) {
    return builder_->furnish(furniture);
}

dtNavMesh& Tiles::mesh() const {
    return builder_->mesh();
}

const Survey& Tiles::survey() const {
    return builder_->survey();
}

float Tiles::cell_metres() const {
    return builder_->cell();
}

}  // namespace ilk
