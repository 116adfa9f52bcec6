#include "shared/entity/state/entity_store.hpp"

#include <algorithm>
#include <utility>

#include "shared/entity/state/carryable.hpp"
#include "shared/entity/state/entity_class.hpp"

namespace ilk {
namespace {

template <class Index>
void collect_matches(const Index& index, std::string_view pattern, std::vector<EntityId>& ids) {
    const std::string_view prefix = pattern.substr(0, pattern.find('*'));
    for (auto entry = index.lower_bound(prefix); entry != index.end(); ++entry) {
        if (!matches_name(pattern, entry->first)) break;
        ids.insert(ids.end(), entry->second.begin(), entry->second.end());
    }
}

template <class Index>
void erase_entry(Index& index, std::string_view name, EntityId id) {
    const auto entry = index.find(name);
    if (entry == index.end()) return;
    entry->second.erase(id);
    if (entry->second.empty()) index.erase(entry);
}

void sort_unique(std::vector<EntityId>& ids) {
    std::ranges::sort(ids);
    ids.erase(std::unique(ids.begin(), ids.end()), ids.end());
}

}  // namespace

EntityStore::EntityStore(float metre) : shapes_(4 * metre), regions_(4 * metre), points_(16 * metre) {}

EntityStore EntityStore::over(const EntityStore& below) {
    EntityStore store;
    store.below_ = &below;
    store.last_id_ = below.last_id_;
    store.shapes_ = BoxIndex{below.shapes_.finest_cell()};
    store.regions_ = BoxIndex{below.regions_.finest_cell()};
    store.points_ = BoxIndex{below.points_.finest_cell()};
    return store;
}

const Entity* EntityStore::find(EntityId id) const {
    if (id == EntityId::None) return nullptr;
    for (const EntityStore* layer = this; layer; layer = layer->below_) {
        if (const Boxed<Entity>* found = layer->entities_.find(id)) return &**found;
    }
    return nullptr;
}

const Entity* EntityStore::find_live(EntityId id) const {
    const Entity* entity = find(id);
    return entity && !entity->removed ? entity : nullptr;
}

void EntityStore::remember_as_it_was(const Entity& entity) {
    if (changes_.contains(entity.id)) return;
    if (spare_changes_.empty()) {
        changes_.emplace(entity.id, entity);
        return;
    }
    // Its own fits best.
    const auto own = spare_changes_.find(entity.id);
    auto spare = spare_changes_.extract(own == spare_changes_.end() ? spare_changes_.begin() : own);
    spare.key() = entity.id;
    spare.mapped() = entity;
    changes_.insert(std::move(spare));
}

void EntityStore::forget_changes() {
    constexpr std::size_t most_spares = 64;
    if (spare_changes_.size() + changes_.size() <= most_spares) spare_changes_.merge(changes_);
    changes_.clear();
}

Entity& EntityStore::edit(EntityId id) {
    Boxed<Entity>* own = entities_.find(id);
    if (!own) own = &entities_.put(id, Boxed{*below_->find(id)});
    remember_as_it_was(**own);
    return **own;
}

Entity& EntityStore::add(Entity entity) {
    entity.id = EntityId{last_id_ + 1};
    return put(std::move(entity));
}

Entity& EntityStore::put(Entity entity) {
    const EntityId id = entity.id;
    const Entity* current = find(id);
    if (current) {
        remember_as_it_was(*current);
    } else {
        changes_.try_emplace(id);
    }
    last_id_ = std::max(last_id_, static_cast<std::uint32_t>(id));
    Boxed<Entity>* own = entities_.find(id);
    if (own) {
        **own = std::move(entity);
    } else {
        own = &entities_.put(id, Boxed{std::move(entity)});
    }
    reindex(id);
    return **own;
}

void EntityStore::erase(EntityId id) {
    const Boxed<Entity>* own = entities_.find(id);
    if (!own) return;
    unindex(**own);
    entities_.erase(id);
    poses_.erase(id);
    changes_.erase(id);
}

EntityStore::Mark EntityStore::mark() {
    return {std::exchange(changes_, {}), last_id_};
}

void EntityStore::keep_since(Mark mark) {
    mark.earlier.merge(changes_);
    changes_ = std::move(mark.earlier);
}

void EntityStore::undo_since(Mark mark) {
    Changes undone = std::exchange(changes_, std::move(mark.earlier));
    for (auto& [id, before] : undone) {
        if (before) {
            **entities_.find(id) = std::move(*before);
        } else {
            erase(id);
        }
    }
    for (const auto& [id, before] : undone) {
        if (before) reindex(id);
    }
    last_id_ = mark.last_id;
}

void EntityStore::reindex(EntityId id) {
    const Entity& entity = *find(id);
    if (!entity.name.empty() && !is_player(entity)) by_name_[entity.name].insert(id);
    if (!entity.class_alias.empty()) by_class_[entity.class_alias].insert(id);
    by_class_[std::string{entity.type->name}].insert(id);
    if (entity.parent != EntityId::None) by_parent_.emplace(entity.parent, id);
    if (entity.is_template) {
        templates_.insert(id);
        templates_by_name_[entity.name].insert(id);
    }
    if (entity.spawned && !is_player(entity)) spawned_.insert(id);
    index_place(entity, 0);
}

void EntityStore::unindex(const Entity& entity) {
    erase_entry(by_name_, entity.name, entity.id);
    erase_entry(by_class_, entity.class_alias, entity.id);
    erase_entry(by_class_, entity.type->name, entity.id);
    by_parent_.erase({entity.parent, entity.id});
    by_parent_.erase(by_parent_.lower_bound({entity.id, EntityId::None}),
                     by_parent_.upper_bound({entity.id, EntityId{last_id_}}));
    shapes_.erase(static_cast<std::uint32_t>(entity.id));
    regions_.erase(static_cast<std::uint32_t>(entity.id));
    points_.erase(static_cast<std::uint32_t>(entity.id));
    carried_.erase(entity.id);
    spawned_.erase(entity.id);
}

std::optional<Box> EntityStore::bounds_of(const Entity& entity) const {
    constexpr float everywhere = 1e30F;
    Box bounds = entity.box();
    const Entity* link = &entity;
    for (int climbed = 0; link && climbed <= max_parent_depth; ++climbed) {
        if (is_player(*link)) return std::nullopt;
        bounds = link->motion.envelope(bounds).transformed(link->placement);
        if (const Flight* flight = flight_of(*link)) bounds = flight->envelope(bounds);
        link = find(link->parent);
    }
    const bool has_no_place = entity.parent == EntityId::None && bounds == Box{};
    return has_no_place ? Box::around(Vec3{0}, Vec3{everywhere}) : bounds;
}

bool EntityStore::is_stowed(const Entity& entity) const {
    const Entity* link = &entity;
    for (int climbed = 0; link && !is_player(*link) && climbed <= max_parent_depth; ++climbed) {
        if (!link->slot.empty()) return true;
        link = find(link->parent);
    }
    return false;
}

void EntityStore::index_place(const Entity& entity, int depth) {
    if (depth > max_parent_depth) return;
    for (const EntityId child : children_of(entity.id)) {
        index_place(*find(child), depth + 1);
    }
    const std::optional<Box> bounds = bounds_of(entity);
    const auto key = static_cast<std::uint32_t>(entity.id);
    // So a search costs the same however full the chests and belts around it are.
    const bool can_be_hit = entity.has_shape() && !is_stowed(entity);
    if (bounds || !can_be_hit) carried_.erase(entity.id);
    BoxIndex& index = entity.type->intangible ? regions_ : shapes_;
    if (!can_be_hit) index.erase(key);
    if (bounds) {
        (can_be_hit ? index : points_).put(key, *bounds);
    } else if (can_be_hit) {
        carried_.insert(entity.id);
    }
}

template <class Collect, class Holds>
std::vector<EntityId> EntityStore::search(Collect collect, Holds holds) const {
    std::vector<EntityId> ids;
    for (const EntityStore* layer = this; layer; layer = layer->below_) {
        collect(*layer, ids);
    }
    sort_unique(ids);
    std::erase_if(ids, [&](EntityId id) {
        const Entity* entity = find_live(id);
        return !entity || !holds(*entity);
    });
    return ids;
}

std::vector<EntityId> EntityStore::all() const {
    std::vector<EntityId> ids;
    for (const EntityStore* layer = this; layer; layer = layer->below_) {
        for (const auto& [id, entity] : layer->entities_.entries()) {
            ids.push_back(id);
        }
    }
    sort_unique(ids);
    return ids;
}

std::vector<EntityId> EntityStore::named(std::string_view pattern) const {
    const auto collect = [&](const EntityStore& layer, auto& ids) {
        collect_matches(layer.by_name_, pattern, ids);
    };
    return search(collect, [&](const Entity& entity) {
        return !entity.name.empty() && matches_name(pattern, entity.name);
    });
}

std::vector<EntityId> EntityStore::of_class(std::string_view pattern) const {
    const auto collect = [&](const EntityStore& layer, auto& ids) {
        collect_matches(layer.by_class_, pattern, ids);
    };
    return search(collect, [&](const Entity& entity) {
        return matches_name(pattern, entity.type->name) || matches_name(pattern, entity.class_alias);
    });
}

std::vector<EntityId> EntityStore::templates() const {
    std::vector<EntityId> ids;
    for (const EntityStore* layer = this; layer; layer = layer->below_) {
        ids.insert(ids.end(), layer->templates_.begin(), layer->templates_.end());
    }
    sort_unique(ids);
    return ids;
}

std::vector<EntityId> EntityStore::templates_named(std::string_view name) const {
    std::vector<EntityId> ids;
    for (const EntityStore* layer = this; layer; layer = layer->below_) {
        const auto entry = layer->templates_by_name_.find(name);
        if (entry != layer->templates_by_name_.end())
            ids.insert(ids.end(), entry->second.begin(), entry->second.end());
    }
    sort_unique(ids);
    return ids;
}

std::vector<EntityId> EntityStore::templates_under(EntityId parent) const {
    std::vector<EntityId> ids;
    for (const EntityStore* layer = this; layer; layer = layer->below_) {
        layer->collect_children(parent, ids);
    }
    sort_unique(ids);
    std::erase_if(ids, [&](EntityId id) {
        const Entity* child = find(id);
        return !child || !child->is_template || child->parent != parent;
    });
    return ids;
}

void EntityStore::collect_children(EntityId parent, std::vector<EntityId>& ids) const {
    auto link = by_parent_.lower_bound({parent, EntityId::None});
    for (; link != by_parent_.end() && link->first == parent; ++link) {
        ids.push_back(link->second);
    }
}

std::vector<EntityId> EntityStore::children_of(EntityId parent) const {
    const auto collect = [&](const EntityStore& layer, auto& ids) { layer.collect_children(parent, ids); };
    return search(collect, [&](const Entity& entity) { return entity.parent == parent; });
}

NearbyIds EntityStore::near(const Box& region) const {
    return shapes_near(region, false);
}

NearbyIds EntityStore::regions_near(const Box& region) const {
    return shapes_near(region, true);
}

NearbyIds EntityStore::shapes_near(const Box& region, bool only_regions) const {
    BoxIndex::Keys keys;
    for (const EntityStore* layer = this; layer; layer = layer->below_) {
        if (!only_regions) layer->shapes_.find(region, keys);
        layer->regions_.find(region, keys);
        for (const EntityId id : layer->carried_) {
            keys.push_back(static_cast<std::uint32_t>(id));
        }
    }
    std::ranges::sort(keys);
    keys.cut_at(std::unique(keys.begin(), keys.end()));

    NearbyIds ids;
    for (const std::uint32_t key : keys) {
        const Entity* entity = find_live(EntityId{key});
        if (!entity || (only_regions && !entity->type->intangible)) continue;
        if (entity->has_shape() && !is_stowed(*entity)) ids.push_back(entity->id);
    }
    count_looks(ids.size());
    return ids;
}

std::vector<EntityId> EntityStore::within(const Box& region) const {
    const auto collect = [&](const EntityStore& layer, std::vector<EntityId>& ids) {
        BoxIndex::Keys keys;
        layer.shapes_.find(region, keys);
        layer.regions_.find(region, keys);
        layer.points_.find(region, keys);
        for (const std::uint32_t key : keys) {
            ids.push_back(EntityId{key});
        }
    };
    return search(collect, [&](const Entity& entity) {
        const std::optional<Box> bounds = bounds_of(entity);
        return bounds && bounds->touches(region);
    });
}

const Pose* EntityStore::pose_of(EntityId id) const {
    for (const EntityStore* layer = this; layer; layer = layer->below_) {
        const auto found = layer->poses_.find(id);
        if (found != layer->poses_.end()) return &found->second;
    }
    return nullptr;
}

}  // namespace ilk
