#pragma once

#include <recastnavigation/DetourNavMeshQuery.h>

#include <set>
#include <unordered_map>

#include "shared/base/random.hpp"
#include "tools/navigation/route.hpp"
#include "tools/navigation/tiles.hpp"

namespace ilk {

/// The areas of furniture. Routes keep out of a region's if they can.
inline constexpr unsigned char first_region_area = 4;
inline constexpr unsigned char first_deck_area = 32;
inline constexpr unsigned char areas_of_each_kind = first_deck_area - first_region_area;

/// Where a world can be walked. Any number of walkers share one, on one thread: each calls explore(), and
/// then asks for routes before the next does.
class NavMesh {
public:
    explicit NavMesh(Survey survey, const Furniture& furniture = {});

    [[nodiscard]] Tiles& tiles() { return tiles_; }

    /// False once a reload has given the ids of its gates to other entities.
    [[nodiscard]] bool knows_gates_of(const Scene& scene) const;

    /// Finds the cheapest way from `feet` to everywhere. A shut gate costs a little, and a `stubborn` one
    /// much.
    void explore(const Scene& scene, const Vec3& feet, const std::set<EntityId>& stubborn);

    /// To a spot from which the server would find `entity` in reach.
    [[nodiscard]] std::optional<Itinerary> route_to_use(const Scene& scene, const Entity& entity) const;
    /// To the ground that is nearest to the middle of `entity`, such as a trigger, and within `metres` of it.
    [[nodiscard]] std::optional<Itinerary> route_into(const Scene& scene, const Entity& entity,
                                                      float metres = 0) const;
    [[nodiscard]] std::optional<Itinerary> route_to_point(const Vec3& feet) const;
    [[nodiscard]] std::optional<Itinerary> route_to_anywhere(Random& random) const;

    /// 0 if there is no ground near.
    [[nodiscard]] dtPolyRef polygon_under(const Vec3& feet, Vec3* nearest = nullptr) const;

private:
    struct Spot {
        dtPolyRef polygon = 0;
        Vec3 at{0};
        float cost = 0;
    };

    [[nodiscard]] std::vector<dtPolyRef> polygons_in(const Box& region) const;
    /// The point of each explored polygon that is nearest to the entity, the cheapest first.
    [[nodiscard]] std::vector<Spot> spots_near(const Scene& scene, const Entity& entity, float metres) const;
    /// On all sides of the entity, at the level of `nearest`.
    [[nodiscard]] std::vector<Spot> spots_round(const Scene& scene, const Entity& entity,
                                                const Spot& nearest) const;
    /// To the first of the spots that will do.
    [[nodiscard]] std::optional<Itinerary> route_to_use(const Scene& scene, const Entity& entity,
                                                        std::span<const Spot> spots) const;
    [[nodiscard]] std::optional<Itinerary> route_to(const Spot& spot) const;
    [[nodiscard]] bool has_short_cut(dtPolyRef polygon, const Vec3& from, const Vec3& to) const;
    [[nodiscard]] const Barrier* gate_at(dtPolyRef polygon) const;

    Tiles tiles_;
    const Survey& survey_;
    dtNavMesh* mesh_;
    std::unique_ptr<dtNavMeshQuery, decltype(&dtFreeNavMeshQuery)> query_;
    dtQueryFilter filter_;
    std::unordered_map<dtPolyRef, std::size_t> gate_by_polygon_;

    // What the last explore() found:
    Vec3 start_{0};
    std::vector<dtPolyRef> explored_;
    std::unordered_map<dtPolyRef, float> costs_;
};

}  // namespace ilk
