#pragma once

#include <map>

#include "tools/navigation/tiles.hpp"

namespace ilk {

/// The same in any two meshes that differ only far from the zone. 0 is off the mesh.
using ZoneId = std::uint64_t;

/// Ground in which a walker can go anywhere and come back, and enters no region and no lift on the way.
struct Zone {
    ZoneId id = 0;
    Vec3 middle{0};  ///< In world space.
    bool is_region = false;
};

/// A mesh's zones. It holds for as long as the mesh has the same furniture.
class Zones {
public:
    explicit Zones(const Tiles& tiles);

    [[nodiscard]] const std::vector<Zone>& all() const { return zones_; }
    [[nodiscard]] ZoneId of(const dtNavMesh& mesh, dtPolyRef polygon) const;

private:
    void flood(const Tiles& tiles, dtPolyRef first);

    std::vector<Zone> zones_;
    /// For each tile, its polygons' zones, from 1.
    std::map<std::pair<int, int>, std::vector<std::uint32_t>> numbers_;
};

}  // namespace ilk
