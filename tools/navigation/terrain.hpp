#pragma once

#include <functional>

#include "tools/navigation/footing.hpp"
#include "tools/navigation/nav_mesh.hpp"
#include "tools/navigation/zones.hpp"

namespace ilk {

/// A tick by which every move that has begun is over.
inline constexpr double once_at_rest = never;

/// Where one can walk in any state of one world. It has no gates: each solid entity stands where it will come
/// to rest, and a door that is moving is not there at all.
class Terrain {
public:
    using RegionTest = std::function<bool(const Entity&)>;

    /// `start` is where a player's feet begin. Routes avoid the triggers that `matter`, and zones end at
    /// them.
    Terrain(const Vec3& start, RegionTest matters) : start_{start}, matters_{std::move(matters)} {}

    /// Makes the mesh that of `scene`, less the entities `left_out`. The mesh and its zones are of the last.
    void arrange(const Scene& scene, const std::set<EntityId>& left_out = {});

    /// Whether it moves and is wide enough to ride, which makes its top a zone of its own.
    [[nodiscard]] bool is_deck(const Scene& scene, const Entity& entity);

    [[nodiscard]] NavMesh& mesh() const { return *mesh_; }
    [[nodiscard]] const Zones& zones();
    [[nodiscard]] ZoneId zone_at(const Vec3& feet);
    /// Once all is at rest. In a world with no floor, the start's level stands in for one.
    [[nodiscard]] std::optional<Floor> floor_at(const Scene& scene, const Vec3& feet) const;

private:
    [[nodiscard]] std::shared_ptr<const Furnishing> furnishing_of(const Scene& scene, const Entity& entity);
    void rebuild(const Scene& scene, const Furniture& furniture);

    Vec3 start_;
    RegionTest matters_;
    std::optional<Survey> survey_;
    std::unique_ptr<NavMesh> mesh_;
    std::unordered_map<std::uint64_t, std::shared_ptr<const Furnishing>> furnishings_;
    std::uint64_t arrangement_ = 0;
    std::unordered_map<std::uint64_t, Zones> zones_;
};

}  // namespace ilk
