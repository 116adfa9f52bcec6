#pragma once

#include <any>
#include <memory>
#include <string>
#include <vector>

#include "shared/base/value.hpp"
#include "shared/entity/state/chain_log.hpp"
#include "shared/entity/state/side.hpp"
#include "shared/entity/state/slot.hpp"
#include "shared/space/level.hpp"
#include "shared/space/motion.hpp"

namespace ilk {

struct EntityClass;

/// Under the output-id rule this may hold any connection's number.
enum class UseType : std::int32_t { Off, On, Set, Toggle };

/// What a player's key means to an entity: a set of the bits below.
using Capabilities = std::int32_t;

namespace capability {
inline constexpr Capabilities impulse = 1;
inline constexpr Capabilities continuous = 2;
inline constexpr Capabilities on_off = 4;
inline constexpr Capabilities directional = 8;
inline constexpr Capabilities on_ground = 16;  ///< Aiming finds it underfoot.
inline constexpr Capabilities in_radius = 32;  ///< Aiming finds it in the cone, without a hit.

/// Any of these makes an entity usable, and children inherit them.
inline constexpr Capabilities usable = impulse | continuous | on_off | directional;
}  // namespace capability

/// The phase of a player's use, or the player's touch, that set something off. It rides on events and timers,
/// so that the player's client knows which of the server's work it has already shown, and can carry on with
/// it on its own timeline.
struct Cause {
    EntityId user = EntityId::None;
    RequestNumber request = 0;  ///< For a touch, a number that the room gives it.
    Phase phase = Phase::None;  ///< `None` for a touch.
    std::uint8_t waits =
        0;  ///< Timers and delays passed since. A cause lapses, or a loop would keep it for ever.

    explicit operator bool() const { return user != EntityId::None; }
    [[nodiscard]] bool is_touch() const { return user != EntityId::None && phase == Phase::None; }
    bool operator==(const Cause&) const = default;
};

/// "When `output` fires, send `input` to `target`."
struct Connection {
    std::string output;
    std::string target;
    std::string input = "Use";
    std::string parameter;  ///< If empty, the output's own value is passed on.
    float delay = 0;
    std::int32_t times = 0;  ///< Firings left; 0 is no limit.
    UseType use_type = UseType::Toggle;
    float use_value = 0;
    bool predicted = true;  ///< If not, no client is told of it, and what it does waits for the server.

    bool operator==(const Connection&) const = default;
};

/// The parts of an entity that never change, so copies share them.
struct Blueprint {
    std::vector<Side> sides;
    std::vector<Hull> hulls;        ///< Its exact shape in its own space, if that is not simply its box.
    std::vector<std::string> cues;  ///< Inputs that go to the game; "*" is any that the class lacks.
    Table data;                     ///< The game's own.
    /// Outputs that the game or a script fires. Clients are not sent them.
    std::vector<std::string> extra_outputs;
    ShapeId shape = ShapeId::None;  ///< Its mesh, or a prefab's solids, which the level keeps.
    std::vector<SlotDef> slots;
    bool is_purse = false;  ///< Prices are paid from its items, so clients are told of them.

    bool operator==(const Blueprint&) const = default;
};

/// For a body: an entity that one player's machine moves by the game's own physics.
struct Ownership {
    float top_speed = 0;  ///< 0 for what is no body.
    EntityId owner = EntityId::None;
    std::int32_t epoch = 0;  ///< Rises when the owner must start afresh, which voids her poses in flight.
    Tick moved_at = 0;
};

/// What every entity has. `base_fields()` lists the members that are loaded, sent, saved and hashed.
struct Entity {
    EntityId id = EntityId::None;
    const EntityClass* type = nullptr;
    std::shared_ptr<const Blueprint> blueprint;

    std::string name;
    /// A second class name for targets to match: the one that a map gave it. For a player, its name in the
    /// wiring.
    std::string class_alias;
    bool removed = false;
    bool spawned = false;  ///< Made while the room ran, and so forgotten once removed.
    bool secret = false;
    bool is_template = false;  ///< Only a pattern for spawning. Once the world starts it counts as removed.
    EntityId made_from = EntityId::None;  ///< Its template.
    EntityId prefab = EntityId::None;     ///< The copy of a prefab that it came with.
    std::string group;                    ///< What it is cleared with.

    EntityId parent = EntityId::None;
    Transform placement;  ///< Of its centre at position 0, in its parent's space.
    Vec3 size{0};         ///< Zero if it has no shape.
    bool solid = false;   ///< Stops bodies.
    bool opaque = false;  ///< Stops sight.
    Motion motion;
    std::string slot;  ///< Of its parent, while it is held. Empty in the hands of a player with no slots.
    std::int32_t slot_index = 0;
    Ownership body;

    std::int32_t state = 0;         ///< Indexes its class's states.
    std::string use_function;       ///< By name, so that it survives a save. If empty, uses go to the parent.
    bool usable = true;             ///< If not, players cannot use it, though wiring still can.
    Capabilities capabilities = 0;  ///< If not 0, these replace its class's.
    std::int32_t fair_window_ms = 0;

    Tick wake_at = never;
    Cause cause;            ///< Of its timer and its motion.
    Lineage timer_lineage;  ///< That set its timer.

    std::vector<Connection> connections;
    Table variables;
    Table tags;
    Table items;
    Table cooldowns;  ///< The tick at which each side or action may be used again.
    Table contacts;   ///< By number: who is in this trigger, or what this touches.
    Table workers;    ///< By number: the players at work on it.
    Table handlers;   ///< By input: the script function that takes it.
    Table opened;     ///< By number: the holders that this player has open.

    std::any own;  ///< Its class's struct.

    [[nodiscard]] bool has_shape() const { return size != Vec3{0}; }
    [[nodiscard]] bool is_body() const { return body.top_speed > 0; }
    [[nodiscard]] Box box() const { return Box::around(Vec3{0}, size * 0.5F); }

    /// "removed" once it is; empty if its class has no states.
    [[nodiscard]] std::string_view state_name() const;

    [[nodiscard]] std::int32_t item_count(std::string_view item) const;

    template <class Own>
    [[nodiscard]] const Own& as() const {
        return *std::any_cast<Own>(&own);
    }
    template <class Own>
    [[nodiscard]] Own& as() {
        return *std::any_cast<Own>(&own);
    }
};

/// An entity with its class's defaults, in a world of `metre` units to the metre.
[[nodiscard]] Entity make_entity(const EntityClass& type, float metre = 1);

[[nodiscard]] bool is_player(const Entity& entity);

/// What copies of one template share.
[[nodiscard]] inline EntityId pattern_of(const Entity& entity) {
    return entity.spawned && entity.made_from != EntityId::None ? entity.made_from : entity.id;
}

/// Its name, or else its class and number.
[[nodiscard]] std::string entity_label(const Entity& entity);

/// The entities that a table holds as its values, in the order of their creation.
[[nodiscard]] std::vector<EntityId> members_of(const Table& table);

}  // namespace ilk
