#include "tools/navigation/zones.hpp"

#include <algorithm>

#include "shared/base/digest.hpp"
#include "tools/navigation/nav_mesh.hpp"

namespace ilk {
namespace {

/// One of Detour's polygons, looked up.
struct MeshPolygon {
    const dtMeshTile* tile = nullptr;
    const dtPoly* polygon = nullptr;

    MeshPolygon(const dtNavMesh& mesh, dtPolyRef reference) {
        mesh.getTileAndPolyByRefUnsafe(reference, &tile, &polygon);
    }

    [[nodiscard]] std::pair<int, int> place() const { return {tile->header->x, tile->header->y}; }
    [[nodiscard]] std::size_t index() const { return static_cast<std::size_t>(polygon - tile->polys); }
    [[nodiscard]] bool is_ground() const { return polygon->getType() == DT_POLYTYPE_GROUND; }

    [[nodiscard]] Vec3 corner(std::size_t corner) const {
        const float* at = &tile->verts[std::size_t{3} * polygon->verts[corner]];
        return {at[0], at[1], at[2]};
    }
    [[nodiscard]] Vec3 middle() const {
        Vec3 sum{0};
        for (std::size_t index = 0; index < polygon->vertCount; ++index) {
            sum += corner(index);
        }
        return sum / static_cast<float>(polygon->vertCount);
    }
};

}  // namespace

Zones::Zones(const Tiles& tiles) {
    const dtNavMesh& mesh = tiles.mesh();
    for (int index = 0; index < mesh.getMaxTiles(); ++index) {
        if (const dtMeshHeader* header = mesh.getTile(index)->header)
            numbers_[{header->x, header->y}].resize(static_cast<std::size_t>(header->offMeshBase));
    }
    for (const auto& [place, numbers] : numbers_) {
        const dtPolyRef base = mesh.getPolyRefBase(mesh.getTileAt(place.first, place.second, 0));
        for (dtPolyRef index = 0; index < numbers.size(); ++index) {
            if (numbers[index] == 0) flood(tiles, base | index);
        }
    }
}

void Zones::flood(const Tiles& tiles, dtPolyRef first) {
    const dtNavMesh& mesh = tiles.mesh();
    const MeshPolygon start{mesh, first};
    const unsigned char area = start.polygon->getArea();
    const auto number = static_cast<std::uint32_t>(zones_.size() + 1);
    numbers_.at(start.place())[start.index()] = number;

    std::vector<MeshPolygon> members{start};
    Vec3 sum{0};
    for (std::size_t next = 0; next < members.size(); ++next) {
        const MeshPolygon member = members[next];
        sum += member.middle();
        for (unsigned link = member.polygon->firstLink; link != DT_NULL_LINK;
             link = member.tile->links[link].next) {
            const MeshPolygon neighbour{mesh, member.tile->links[link].ref};
            if (!neighbour.is_ground() || neighbour.polygon->getArea() != area) continue;
            std::uint32_t& its_number = numbers_.at(neighbour.place())[neighbour.index()];
            if (std::exchange(its_number, number) != number) members.push_back(neighbour);
        }
    }

    const Vec3 centre = sum / static_cast<float>(members.size());
    const auto off_centre = [&](const MeshPolygon& member) { return glm::distance(member.middle(), centre); };
    Digest id;
    id.add_vector(start.middle());
    zones_.push_back({id.value(),
                      tiles.survey().space.to_world(std::ranges::min(members, {}, off_centre).middle()),
                      area >= first_region_area && area < first_deck_area});
}

ZoneId Zones::of(const dtNavMesh& mesh, dtPolyRef polygon) const {
    if (polygon == 0) return 0;
    const MeshPolygon found{mesh, polygon};
    return found.is_ground() ? zones_[numbers_.at(found.place())[found.index()] - 1].id : 0;
}

}  // namespace ilk
