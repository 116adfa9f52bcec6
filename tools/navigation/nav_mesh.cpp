#include "tools/navigation/nav_mesh.hpp"

#include <algorithm>
#include <array>

#include "shared/entity/query/reach.hpp"
#include "tools/navigation/footing.hpp"

namespace ilk {
namespace {

constexpr int most_explored = 32768;
constexpr int longest_route = 2048;
constexpr float anywhere = 1e8F;

/// Once the mesh is built, a gate's area says only what it costs to cross.
enum GateArea : unsigned char { Open = 1, Shut, Stubborn };

bool is_shut(const Scene& scene, const Barrier& gate) {
    const Entity* entity = scene.entities.find_live(gate.entity);
    if (!entity || !entity->solid) return gate.kind == Barrier::Kind::Deck;
    const Entity* mover = mover_of(scene, *entity);
    const bool is_here = !mover || std::abs(mover->motion.position_at(scene.now) - gate.position) < 0.5F;
    return is_here == (gate.kind == Barrier::Kind::Barrier);
}

bool is_in_reach(const Scene& scene, const Entity& entity, const Vec3& feet, float share_of_range) {
    const Settings& settings = scene.settings();
    Pose pose{.feet = feet, .eye_height = settings.eye_height};
    pose.view =
        unit_or(world_transform(scene, entity, scene.now).at - world_eye(scene, pose, scene.now), pose.view);
    return !check_reach(scene, entity, pose, settings.use_range * share_of_range, scene.now);
}

}  // namespace

NavMesh::NavMesh(Survey survey, const Furniture& furniture)
    : tiles_{std::move(survey), furniture},
      survey_{tiles_.survey()},
      mesh_{&tiles_.mesh()},
      query_{dtAllocNavMeshQuery(), dtFreeNavMeshQuery} {
    if (!query_ || dtStatusFailed(query_->init(mesh_, most_explored))) throw std::bad_alloc{};
    filter_.setAreaCost(Shut, 6);
    filter_.setAreaCost(Stubborn, 100);
    for (int area = first_region_area; area < first_deck_area; ++area) {
        filter_.setAreaCost(area, 50);
    }

    for (std::size_t gate = 0; gate < survey_.gates.size(); ++gate) {
        for (const dtPolyRef polygon : polygons_in(ground_of(survey_.gates[gate]))) {
            unsigned char area = 0;
            mesh_->getPolyArea(polygon, &area);
            if (area == area_of_gate(gate)) gate_by_polygon_[polygon] = gate;
        }
    }
}

bool NavMesh::knows_gates_of(const Scene& scene) const {
    return std::ranges::all_of(survey_.gates, [&](const Barrier& gate) {
        const Entity* entity = scene.entities.find_live(gate.entity);
        return !entity || entity->size == gate.size;
    });
}

void NavMesh::explore(const Scene& scene, const Vec3& feet, const std::set<EntityId>& stubborn) {
    for (const auto& [polygon, index] : gate_by_polygon_) {
        const Barrier& gate = survey_.gates[index];
        mesh_->setPolyArea(polygon, !is_shut(scene, gate)            ? Open
                                    : stubborn.contains(gate.entity) ? Stubborn
                                                                     : Shut);
    }

    const dtPolyRef first = polygon_under(feet, &start_);
    static thread_local std::array<dtPolyRef, most_explored> polygons;
    static thread_local std::array<float, most_explored> costs;
    int count = 0;
    query_->findPolysAroundCircle(first, &start_.x, anywhere, &filter_, polygons.data(), nullptr,
                                  costs.data(), &count, most_explored);
    explored_.assign(polygons.begin(), polygons.begin() + count);
    costs_.clear();
    for (std::size_t index = 0; index < explored_.size(); ++index) {
        costs_[explored_[index]] = costs[index];
    }
}

dtPolyRef NavMesh::polygon_under(const Vec3& feet, Vec3* nearest) const {
    const Vec3 from = survey_.space.from_world(feet);
    const Vec3 leeway{1, survey_.floorless ? anywhere : 1.5F, 1};
    dtPolyRef polygon = 0;
    query_->findNearestPoly(&from.x, &leeway.x, &filter_, &polygon, nearest ? &nearest->x : nullptr);
    return polygon;
}

std::vector<dtPolyRef> NavMesh::polygons_in(const Box& region) const {
    constexpr int most = 1024;
    std::array<dtPolyRef, most> polygons;
    const Vec3 centre = region.centre();
    const Vec3 half = region.half();
    int count = 0;
    query_->queryPolygons(&centre.x, &half.x, &filter_, polygons.data(), &count, most);
    return {polygons.begin(), polygons.begin() + count};
}

const Barrier* NavMesh::gate_at(dtPolyRef polygon) const {
    const auto found = gate_by_polygon_.find(polygon);
    return found == gate_by_polygon_.end() ? nullptr : &survey_.gates[found->second];
}

std::vector<NavMesh::Spot> NavMesh::spots_near(const Scene& scene, const Entity& entity, float metres) const {
    const Box bounds =
        survey_.space.from_world({.bounds = entity.box()}, world_transform(scene, entity, scene.now)).bounds;
    const Vec3 centre = bounds.centre();
    Box region = bounds.grown({metres, survey_.floorless ? anywhere : metres, metres});
    region.min.y -= scene.settings().eye_height / scene.settings().metre;

    std::vector<Spot> spots;
    for (const dtPolyRef polygon : polygons_in(region)) {
        const auto cost = costs_.find(polygon);
        const Barrier* gate = gate_at(polygon);
        const bool is_taken = gate && gate->kind == Barrier::Kind::Barrier && is_shut(scene, *gate);
        if (cost == costs_.end() || is_taken) continue;
        Spot& spot = spots.emplace_back(Spot{.polygon = polygon, .cost = cost->second});
        query_->closestPointOnPoly(polygon, &centre.x, &spot.at.x, nullptr);
        spot.cost += glm::distance(spot.at, centre);
    }
    std::ranges::sort(spots, {}, &Spot::cost);
    return spots;
}

std::vector<NavMesh::Spot> NavMesh::spots_round(const Scene& scene, const Entity& entity,
                                                const Spot& nearest) const {
    constexpr int directions = 24;
    const float range = scene.settings().use_range / scene.settings().metre;
    Vec3 centre = survey_.space.from_world(world_transform(scene, entity, scene.now).at);
    centre.y = nearest.at.y;
    std::vector<Spot> spots;
    for (const float radius : {0.5F * range, 0.8F * range}) {
        for (int direction = 0; direction < directions; ++direction) {
            const float degrees = 360.0F * static_cast<float>(direction) / directions;
            Spot spot;
            const Vec3 wish = centre + Vec3{cosine(degrees), 0, sine(degrees)} * radius;
            spot.polygon = polygon_under(survey_.space.to_world(wish), &spot.at);
            if (!costs_.contains(spot.polygon)) continue;
            spot.cost = costs_.at(spot.polygon) + radius;
            spots.push_back(spot);
        }
    }
    return spots;
}

std::optional<Itinerary> NavMesh::route_to_use(const Scene& scene, const Entity& entity,
                                               std::span<const Spot> spots) const {
    const Settings& settings = scene.settings();
    const float share_of_range = survey_.is_for_bots ? 0.9F : 0.99F;
    const float entity_height = glm::dot(world_transform(scene, entity, scene.now).at, settings.up);
    for (const Spot& spot : spots) {
        // The mesh only roughly follows the floor.
        Vec3 feet = survey_.space.to_world(spot.at);
        const std::optional<Floor> floor = floor_under(scene, feet, scene.now);
        if (floor && !gate_at(spot.polygon)) feet = floor->feet;
        if (!floor && survey_.is_for_bots && !is_in_reach(scene, entity, feet, share_of_range)) {
            feet = level_part(feet, settings.up) + settings.up * (entity_height - settings.eye_height);
        }
        if (!is_in_reach(scene, entity, feet, share_of_range)) continue;

        std::optional<Itinerary> route = route_to(spot);
        if (route) route->waypoints.back().at = feet;
        return route;
    }
    return std::nullopt;
}

std::optional<Itinerary> NavMesh::route_to_use(const Scene& scene, const Entity& entity) const {
    const std::vector<Spot> nearest =
        spots_near(scene, entity, scene.settings().use_range / scene.settings().metre);
    std::optional<Itinerary> route = route_to_use(scene, entity, nearest);
    if (route || nearest.empty() || survey_.is_for_bots) return route;
    // It may be seen only from one side, as through a hatch.
    return route_to_use(scene, entity, spots_round(scene, entity, nearest.front()));
}

std::optional<Itinerary> NavMesh::route_into(const Scene& scene, const Entity& entity, float metres) const {
    std::vector<Spot> spots = spots_near(scene, entity, metres);
    const Vec3 centre = survey_.space.from_world(world_transform(scene, entity, scene.now).at);
    const auto nearest =
        std::ranges::min_element(spots, {}, [&](const Spot& spot) { return glm::distance(spot.at, centre); });
    return nearest == spots.end() ? std::nullopt : route_to(*nearest);
}

std::optional<Itinerary> NavMesh::route_to_point(const Vec3& feet) const {
    Spot spot;
    spot.polygon = polygon_under(feet, &spot.at);
    const auto cost = costs_.find(spot.polygon);
    if (cost == costs_.end()) return std::nullopt;
    spot.cost = cost->second;
    return route_to(spot);
}

std::optional<Itinerary> NavMesh::route_to_anywhere(Random& random) const {
    if (explored_.empty()) return std::nullopt;
    // They are in order of cost, so this favours what is near.
    Spot spot{.polygon = explored_[random.below(1 + random.below(explored_.size()))]};
    const auto aside = [&] { return random.between(-8, 8); };
    const Vec3 wish = start_ + Vec3{aside(), 0, aside()};
    query_->closestPointOnPoly(spot.polygon, &wish.x, &spot.at.x, nullptr);
    spot.cost = costs_.at(spot.polygon);
    return route_to(spot);
}

/// A corridor goes by the middles of edges, and so may lead round a corner that is not there.
bool NavMesh::has_short_cut(dtPolyRef polygon, const Vec3& from, const Vec3& to) const {
    constexpr int most = 256;
    std::array<dtPolyRef, most> crossed;
    int count = 0;
    float stopped_at = 0;
    query_->raycast(polygon, &from.x, &to.x, &filter_, &stopped_at, nullptr, crossed.data(), &count, most);
    if (stopped_at < 0.999F || count == 0 || count == most) return false;

    Vec3 end{0};
    query_->closestPointOnPoly(crossed[count - 1], &to.x, &end.x, nullptr);
    return std::abs(end.y - to.y) < climb_metres && std::all_of(
                                                        crossed.begin(), crossed.begin() + count,
                                                        [&](dtPolyRef other) {
                                                            unsigned char area = 0;
                                                            mesh_->getPolyArea(other, &area);
                                                            return filter_.getAreaCost(area) == 1;
                                                        });
}

std::optional<Itinerary> NavMesh::route_to(const Spot& spot) const {
    static thread_local std::array<dtPolyRef, longest_route> corridor;
    static thread_local std::array<Vec3, longest_route> points;
    static thread_local std::array<dtPolyRef, longest_route> entered;
    constexpr std::size_t most_corners_cut = 6;
    int length = 0;
    if (dtStatusFailed(
            query_->getPathFromDijkstraSearch(spot.polygon, corridor.data(), &length, longest_route))) {
        return std::nullopt;
    }
    // A walker must know where each gate begins.
    const bool has_gates = !survey_.gates.empty();
    int count = 0;
    query_->findStraightPath(&start_.x, &spot.at.x, corridor.data(), length, &points[0].x, nullptr,
                             entered.data(), &count, longest_route,
                             has_gates ? DT_STRAIGHTPATH_ALL_CROSSINGS : 0);
    if (count == 0) return std::nullopt;

    Itinerary route{.waypoints = {{survey_.space.to_world(points[0])}}, .cost = spot.cost};
    const auto last = static_cast<std::size_t>(count - 1);
    for (std::size_t index = 1; index <= last; ++index) {
        const std::size_t from = index - 1;
        const Barrier* gate = gate_at(entered[from]);
        const dtOffMeshConnection* link = mesh_->getOffMeshConnectionByRef(entered[from]);
        for (std::size_t ahead = std::min(last, index + most_corners_cut); ahead > index; --ahead) {
            if (!has_gates && !link && has_short_cut(entered[from], points[from], points[ahead]))
                index = ahead;
            if (index == ahead) break;
        }
        if (link && link->userId != 0) {
            const Lift& lift = survey_.lifts[link->userId - 1];
            const auto distance_to = [&](std::size_t deck) {
                return glm::distance(survey_.gates[deck].bounds.centre(), points[index]);
            };
            gate = &survey_.gates[distance_to(lift.from) < distance_to(lift.to) ? lift.from : lift.to];
        }
        Waypoint& waypoint = route.waypoints.emplace_back(Waypoint{survey_.space.to_world(points[index])});
        if (!gate || gate->kind != Barrier::Kind::Deck) continue;
        waypoint.lift = gate->entity;
        waypoint.lift_position = gate->position;
    }
    return route;
}

}  // namespace ilk
