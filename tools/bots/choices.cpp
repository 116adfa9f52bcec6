#include "tools/bots/choices.hpp"

#include <algorithm>

#include "shared/entity/query/places.hpp"
#include "shared/entity/query/targets.hpp"
#include "shared/entity/query/trace.hpp"
#include "shared/entity/query/usable.hpp"
#include "tools/bots/pockets.hpp"
#include "tools/navigation/footing.hpp"

namespace ilk {
namespace {

std::vector<const Entity*> usable_things(const Eyes& eyes) {
    std::vector<const Entity*> things;
    for (const EntityId id : eyes.scene.entities.of_class("*")) {
        const Entity* entity = eyes.scene.entities.find(id);
        const bool has_a_place = !is_player(*entity) || eyes.scene.entities.pose_of(id);
        const bool is_usable = (capabilities_of(eyes.scene, *entity) & capability::usable) != 0;
        const bool is_stowed = eyes.scene.entities.is_stowed(*entity);
        if ((is_usable || is_container(*entity)) && has_a_place && !is_stowed && id != eyes.self)
            things.push_back(entity);
    }
    return things;
}

/// Keeps the outing with the least score.
struct Best {
    std::optional<Outing> outing;
    float score = std::numeric_limits<float>::max();

    void consider(const Entity& target, Itinerary route, float its_score) {
        if (its_score >= score) return;
        outing = {target.id, std::move(route)};
        score = its_score;
    }
};

bool is_wired_to(const Scene& scene, const Entity& control, EntityId mover) {
    constexpr std::size_t most_visited = 32;
    std::vector<EntityId> visited{use_owner(scene, control).id};
    for (std::size_t next = 0; next < std::min(visited.size(), most_visited); ++next) {
        if (visited[next] == mover) return true;
        for (const Connection& connection : scene.entities.find(visited[next])->connections) {
            for (const EntityId target :
                 find_targets(scene, connection.target, EntityId::None, visited[next])) {
                if (std::ranges::find(visited, target) == visited.end()) visited.push_back(target);
            }
        }
    }
    return false;
}

}  // namespace

std::optional<Outing> choose_target(const Eyes& eyes, const NavMesh& mesh, Coverage& coverage,
                                    Random& random) {
    // Without it, a bot would never leave the first thing that it came to.
    constexpr float setting_out_metres = 5;
    constexpr int most_looks = 64;
    constexpr int most_routes = 5;

    std::vector<const Entity*> things = usable_things(eyes);
    random.shuffle(std::span{things});
    Best best;
    int looks = 0;
    int routes = 0;
    const bool is_laden = held_thing(eyes.scene, eyes.self) != nullptr;
    bool has_seen_a_player = false;
    for (const Entity* entity : things) {
        Coverage::Thing& thing = coverage.of(eyes.scene, *entity);
        // In a crowd there would be nothing else to choose from.
        if (is_player(*entity) && std::exchange(has_seen_a_player, true)) continue;
        if (looks == most_looks || (routes >= most_routes && thing.reached)) continue;
        ++looks;
        std::optional<Itinerary> route = mesh.route_to_use(eyes.scene, *entity);
        if (!route) continue;
        ++routes;
        float staleness =
            thing.is_exhausted() ? 1 : std::min(0.03F * static_cast<float>(1 + thing.visits), 1.0F);
        if (is_laden && is_container(*entity)) staleness /= 4;
        const float score = (route->cost + setting_out_metres) * staleness * random.between(0.3F, 1);
        best.consider(*entity, std::move(*route), score);
    }
    return best.outing;
}

std::optional<Outing> choose_sight(const Eyes& eyes, const NavMesh& mesh, Coverage& coverage,
                                   Random& random) {
    constexpr float venture_chance = 0.3F;
    constexpr std::size_t most_looks = 64;
    const bool ventures = random.chance(venture_chance);
    const float farthest_metres = ventures ? 40 : 20;
    std::vector<const Entity*> things = usable_things(eyes);
    std::erase_if(things, [&](const Entity* entity) { return coverage.of(eyes.scene, *entity).reached; });
    random.shuffle(std::span{things});
    things.resize(std::min(things.size(), most_looks));
    Best best;
    for (const Entity* entity : things) {
        std::optional<Itinerary> route = mesh.route_to_use(eyes.scene, *entity);
        if (!route) continue;
        // The more have set out for it, the nearer she must be.
        const auto visits = static_cast<float>(coverage.of(eyes.scene, *entity).visits);
        const float score = route->cost * (1 + (ventures ? visits / 16 : visits));
        if (score < farthest_metres) best.consider(*entity, std::move(*route), score);
    }
    return best.outing;
}

std::optional<Outing> choose_stroll(const Eyes& eyes, const NavMesh& mesh, Random& random) {
    constexpr std::size_t most_looks = 16;
    std::vector<EntityId> triggers = eyes.scene.entities.of_class("trigger");
    random.shuffle(std::span{triggers});
    triggers.resize(random.chance(0.5F) ? std::min(triggers.size(), most_looks) : 0);
    for (const EntityId trigger : triggers) {
        std::optional<Itinerary> route = mesh.route_into(eyes.scene, *eyes.scene.entities.find(trigger));
        if (route) return Outing{.route = std::move(*route)};
    }
    std::optional<Itinerary> route = mesh.route_to_anywhere(random);
    return route ? std::optional{Outing{.route = std::move(*route)}} : std::nullopt;
}

std::optional<Outing> choose_control(const Eyes& eyes, const NavMesh& mesh, const Entity& obstacle,
                                     const std::set<EntityId>& tried) {
    constexpr float beside_metres = 3;
    constexpr float longest_errand_metres = 50;
    const Scene& scene = eyes.scene;
    const Entity* mover = mover_of(scene, obstacle);

    Best best;
    for (const Entity* control : usable_things(eyes)) {
        if (tried.contains(control->id) || is_player(*control)) continue;
        const Vec3 at = world_transform(scene, *control, eyes.tick).at;
        const bool is_wired = is_wired_to(scene, *control, mover ? mover->id : obstacle.id);
        const float apart = glm::distance(at, nearest_point(scene, obstacle, at, eyes.tick));
        if (!is_wired && apart > beside_metres * scene.settings().metre) continue;
        std::optional<Itinerary> route = mesh.route_to_use(scene, *control);
        if (!route || route->cost > longest_errand_metres) continue;
        const float score = route->cost + (is_wired ? 0 : longest_errand_metres);
        best.consider(*control, std::move(*route), score);
    }
    return best.outing;
}

}  // namespace ilk
