#pragma once

#include <recastnavigation/DetourNavMesh.h>

#include <memory>

#include "tools/navigation/survey.hpp"

namespace ilk {

/// Gates take turns at Recast's few area numbers, so that neighbours get polygons of their own.
[[nodiscard]] unsigned char area_of_gate(std::size_t gate);
/// The ground that a gate governs.
[[nodiscard]] Box ground_of(const Barrier& gate);

/// What one entity adds to a mesh, for as long as it stays as it is.
struct Furnishing {
    std::uint64_t key = 0;  ///< Differs if anything else does.
    std::vector<Solid> blocks;
    Box bounds;
    unsigned char area = 0;  ///< Unless 0, the ground within `bounds` gets polygons of its own, of this area.
};

/// In the order of their keys.
using Furniture = std::vector<std::shared_ptr<const Furnishing>>;

/// Detour's mesh of a survey. A link for a ride has the number of its lift, from 1, as its user id; one for a
/// drop from a ledge has 0.
class Tiles {
public:
    /// Takes seconds for a large map. The survey must have room for the furniture.
    Tiles(Survey survey, const Furniture& furniture);
    Tiles(const Tiles&) = delete;
    Tiles& operator=(const Tiles&) = delete;
    ~Tiles();

    /// Builds only the tiles that it has not yet seen furnished so. False if there is no room for the
    /// furniture, which leaves the mesh useless.
    [[nodiscard]] bool refurnish(const Furniture& furniture);

    [[nodiscard]] dtNavMesh& mesh() const;
    [[nodiscard]] const Survey& survey() const;
    [[nodiscard]] float cell_metres() const;

private:
    class Builder;
    std::unique_ptr<Builder> builder_;
};

}  // namespace ilk
