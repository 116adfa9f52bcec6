#include "tools/navigation/terrain.hpp"

#include <algorithm>

#include "shared/base/digest.hpp"
#include "shared/entity/state/prefab.hpp"

namespace ilk {
namespace {

constexpr std::size_t most_furnishings = 65'536;
constexpr std::size_t most_zone_maps = 512;

bool is_wide_enough_to_ride(const Box& bounds) {
    constexpr float least_metres = 0.9F;
    const Vec3 size = bounds.max - bounds.min;
    return std::min(size.x, size.z) >= least_metres;
}

/// Neighbours get different areas, and so zones of their own.
unsigned char area_for(const Entity& entity, unsigned char first) {
    const EntityId pattern = entity.spawned ? entity.made_from : entity.id;
    return static_cast<unsigned char>(first + static_cast<std::uint32_t>(pattern) % areas_of_each_kind);
}

/// The ground from which a body touches it.
Furnishing region_of(const Scene& scene, const Entity& trigger, const Box& its_bounds) {
    constexpr float berth_metres = 0.15F;
    const Settings& settings = scene.settings();
    const float margin = settings.body_radius / settings.metre + berth_metres;
    Box bounds = its_bounds.grown({margin, 0, margin});
    bounds.min.y -= settings.eye_height / settings.metre;
    bounds.max.y += berth_metres;
    return {.bounds = bounds, .area = area_for(trigger, first_region_area)};
}

Furnishing obstacle_of(const MeshSpace& space, const Scene& scene, const Entity& entity,
                       const Transform& place) {
    constexpr float deck_margin_metres = 0.3F;
    Furnishing piece{.blocks = blocks_of(space, scene, entity, place),
                     .bounds = space.from_world({.bounds = entity.box()}, place).bounds};
    for (const Solid& block : piece.blocks) {
        piece.bounds = piece.bounds.joined(block.hull.bounds);
    }
    if (mover_of(scene, entity) && is_wide_enough_to_ride(piece.bounds)) {
        piece.area = area_for(entity, first_deck_area);
        piece.bounds.max.y += deck_margin_metres;
    }
    return piece;
}

}  // namespace

std::shared_ptr<const Furnishing> Terrain::furnishing_of(const Scene& scene, const Entity& entity) {
    const bool is_obstacle = entity.solid || is_prefab(entity);
    const bool is_region = entity.type->intangible && matters_(entity);
    if (!(is_obstacle || is_region) || !entity.has_shape() || is_player(entity)) return nullptr;
    if (carrier_of(scene, entity) != EntityId::None || scene.entities.is_stowed(entity)) return nullptr;

    // Routes keep clear of all the way that a region moves, such as a guard's beat.
    const bool is_a_beat = !is_obstacle && mover_of(scene, entity);
    const Transform place = is_a_beat ? Transform{} : world_transform(scene, entity, once_at_rest);
    Digest key;
    key.add_value(entity.spawned ? entity.made_from : entity.id);
    // A wheel may leave a gate anywhere, and each place would cost a tile.
    key.add_vector(glm::round(place.at / scene.settings().metre * 10.0F) + 0.0F);
    key.add_vector(glm::round(place.rotation * Vec3{10, 20, 30}) + 0.0F);
    key.add_vector(entity.size);
    key.add_number(is_obstacle ? 1 : 0);

    std::shared_ptr<const Furnishing>& kept = furnishings_[key.value()];
    if (!kept) {
        const Box own_bounds = is_a_beat ? scene.entities.bounds_of(entity).value_or(Box{}) : entity.box();
        Furnishing piece =
            is_obstacle
                ? obstacle_of(survey_->space, scene, entity, place)
                : region_of(scene, entity, survey_->space.from_world({.bounds = own_bounds}, place).bounds);
        piece.key = key.value();
        kept = std::make_shared<const Furnishing>(std::move(piece));
    }
    return kept->area != 0 || !moves_between(scene, entity, scene.now + 1, scene.now + 1) ? kept : nullptr;
}

void Terrain::arrange(const Scene& scene, const std::set<EntityId>& left_out) {
    if (!survey_) survey_ = bare_survey_of(scene, start_);
    if (furnishings_.size() > most_furnishings) furnishings_.clear();

    Furniture furniture;
    for (const EntityId id : scene.entities.all()) {
        const Entity* entity = left_out.contains(id) ? nullptr : scene.entities.find_live(id);
        if (auto piece = entity ? furnishing_of(scene, *entity) : nullptr)
            furniture.push_back(std::move(piece));
    }
    const auto key = [](const auto& piece) { return piece->key; };
    std::ranges::sort(furniture, {}, key);
    furniture.erase(std::ranges::unique(furniture, {}, key).begin(), furniture.end());

    arrangement_ = 0;
    for (const auto& piece : furniture) {
        arrangement_ += piece->key;
    }
    if (!mesh_ || !mesh_->tiles().refurnish(furniture)) rebuild(scene, furniture);
}

/// It keeps the room that it has made before, so that two arrangements do not take turns at this.
void Terrain::rebuild(const Scene& scene, const Furniture& furniture) {
    std::vector<Box>& room = survey_->room_for_furniture;
    for (const auto& piece : furniture) {
        room.push_back(piece->bounds.grown(Vec3{1}));
    }
    for (const EntityId id : scene.entities.of_class("*")) {
        const Entity& entity = *scene.entities.find(id);
        const std::optional<Box> path = entity.solid ? scene.entities.bounds_of(entity) : std::nullopt;
        if (path && entity.has_shape())
            room.push_back(survey_->space.from_world({.bounds = *path}, {}).bounds.grown(Vec3{1}));
    }
    zones_.clear();
    mesh_ = std::make_unique<NavMesh>(*survey_, furniture);
}

bool Terrain::is_deck(const Scene& scene, const Entity& entity) {
    const std::shared_ptr<const Furnishing> piece = furnishing_of(scene, entity);
    return piece && piece->area >= first_deck_area;
}

const Zones& Terrain::zones() {
    if (zones_.size() > most_zone_maps) zones_.clear();
    return zones_.try_emplace(arrangement_, mesh_->tiles()).first->second;
}

std::optional<Floor> Terrain::floor_at(const Scene& scene, const Vec3& feet) const {
    const std::optional<Floor> floor = floor_under(scene, feet, once_at_rest);
    const Vec3& up = scene.settings().up;
    if (!survey_->floorless || (floor && glm::dot(floor->feet - start_, up) > -0.01F)) return floor;
    return Floor{feet - up * glm::dot(feet - start_, up)};
}

ZoneId Terrain::zone_at(const Vec3& feet) {
    return zones().of(mesh_->tiles().mesh(), mesh_->polygon_under(feet));
}

}  // namespace ilk
