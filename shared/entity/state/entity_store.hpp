#pragma once

#include <map>
#include <set>
#include <unordered_map>
#include <vector>

#include "shared/base/boxed.hpp"
#include "shared/base/flat_map.hpp"
#include "shared/entity/state/entity.hpp"
#include "shared/space/box_index.hpp"
#include "shared/space/pose.hpp"

namespace ilk {

using NearbyIds = ShortList<EntityId, 32>;

/// A world's entities, and the poses of those that are players.
///
/// A store may lie over another: it shows what is below, and copies an entity only to change it. Rooms lie
/// over their world, and a client's prediction over confirmed state, so each costs only what it touches.
/// Every list comes in the order of creation. References stay valid until their entity is erased.
class EntityStore {
public:
    explicit EntityStore(float metre = 1);

    /// `below` must outlive the result, and not change while the result is in use.
    [[nodiscard]] static EntityStore over(const EntityStore& below);

    /// Removed entities are found too, until they are erased.
    [[nodiscard]] const Entity* find(EntityId id) const;
    [[nodiscard]] const Entity* find_live(EntityId id) const;

    /// `id` must exist. Call reindex() after changing its name, parent, placement, size or path.
    Entity& edit(EntityId id);
    void reindex(EntityId id);

    /// Gives the entity the next id.
    Entity& add(Entity entity);
    [[nodiscard]] std::uint32_t next_id() const { return last_id_ + 1; }
    /// Adds or replaces the entity under the id that it has.
    Entity& put(Entity entity);
    /// Only for an entity that this store added.
    void erase(EntityId id);

    [[nodiscard]] std::vector<EntityId> all() const;
    /// A quick measure of the store: an entity counts once for each layer that holds it.
    [[nodiscard]] std::size_t size() const { return entities_.size() + (below_ ? below_->size() : 0); }
    /// These leave removed entities out. Players choose their own names, so `named` leaves them out too.
    [[nodiscard]] std::vector<EntityId> named(std::string_view pattern) const;
    [[nodiscard]] std::vector<EntityId> of_class(std::string_view pattern) const;
    [[nodiscard]] std::vector<EntityId> children_of(EntityId parent) const;
    [[nodiscard]] std::vector<EntityId> templates() const;
    /// Templates and removed entities count.
    [[nodiscard]] bool has_class(std::string_view name) const {
        return by_class_.contains(name) || (below_ && below_->has_class(name));
    }
    [[nodiscard]] std::vector<EntityId> templates_named(std::string_view name) const;
    [[nodiscard]] std::vector<EntityId> templates_under(EntityId parent) const;
    /// How many this store has spawned and not yet erased, apart from players.
    [[nodiscard]] std::size_t spawned_count() const { return spawned_.size(); }
    /// Whether it is a thing in a declared slot, or hangs from one. Nothing bumps into it or aims at it.
    [[nodiscard]] bool is_stowed(const Entity& entity) const;
    /// Every entity with a shape that may touch `region`, wherever its own and its parents' moves take it,
    /// but none that is stowed.
    [[nodiscard]] NearbyIds near(const Box& region) const;
    /// Only the intangible ones among them.
    [[nodiscard]] NearbyIds regions_near(const Box& region) const;
    /// Whether this store has over a thousand things of the entity's size within a few metres of it.
    [[nodiscard]] bool is_in_a_heap(EntityId id) const {
        constexpr std::size_t heap = 1024;
        return shapes_.crowd_around(static_cast<std::uint32_t>(id)) > heap;
    }
    /// Those near, the stowed and shapeless ones there, and all that have no place; but no player, nor what
    /// one carries.
    [[nodiscard]] std::vector<EntityId> within(const Box& region) const;
    /// All the space that the entity may move through: everywhere if it has no place, and nothing for a
    /// player or what one carries.
    [[nodiscard]] std::optional<Box> bounds_of(const Entity& entity) const;

    /// How many entities searches have come upon so far, as a measure of work. A world, which threads share,
    /// does not count.
    [[nodiscard]] std::int64_t looks() const { return looks_; }
    void count_looks(std::size_t more) const {
        if (below_) looks_ += static_cast<std::int64_t>(more);
    }

    /// Null unless `id` is a player with a body.
    [[nodiscard]] const Pose* pose_of(EntityId id) const;
    void set_pose(EntityId id, const Pose& pose) { poses_[id] = pose; }

    /// Each entity changed since forget_changes(), as it was before; empty for a new one.
    using Changes = std::map<EntityId, std::optional<Entity>>;
    [[nodiscard]] const Changes& changes() const { return changes_; }
    void forget_changes();

    /// Until a mark is handed back, changes() holds only those made since, and they can be undone.
    /// Marks nest. Poses and erasures are not covered.
    struct Mark {
        Changes earlier;
        std::uint32_t last_id = 0;
    };
    [[nodiscard]] Mark mark();
    void keep_since(Mark mark);
    void undo_since(Mark mark);

private:
    /// An index keeps entries that have gone stale, here or in a store above; readers check each against the
    /// entity.
    using NameIndex = std::map<std::string, std::set<EntityId>, NameOrder>;

    template <class Collect, class Holds>
    [[nodiscard]] std::vector<EntityId> search(Collect collect, Holds holds) const;
    [[nodiscard]] NearbyIds shapes_near(const Box& region, bool only_regions) const;
    void collect_children(EntityId parent, std::vector<EntityId>& ids) const;
    void remember_as_it_was(const Entity& entity);
    void index_place(const Entity& entity, int depth);
    void unindex(const Entity& entity);

    const EntityStore* below_ = nullptr;
    std::uint32_t last_id_ = 0;
    mutable std::int64_t looks_ = 0;
    FlatMap<EntityId, Boxed<Entity>> entities_;
    std::unordered_map<EntityId, Pose> poses_;
    Changes changes_;
    Changes spare_changes_;  ///< Kept for their memory: what has changed once is likely to again.

    NameIndex by_name_;
    NameIndex by_class_;
    std::set<std::pair<EntityId, EntityId>> by_parent_;
    BoxIndex shapes_;
    BoxIndex regions_;  ///< Apart from `shapes_`: those of intangible entities.
    BoxIndex points_;
    std::set<EntityId> templates_;
    NameIndex templates_by_name_;  ///< Apart from `by_name_`, which has all their copies too.
    std::set<EntityId> spawned_;
    std::set<EntityId> carried_;  ///< Under a player, and so anywhere.
};

/// Parents nest no deeper than this.
inline constexpr int max_parent_depth = 64;

}  // namespace ilk
