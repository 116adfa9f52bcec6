#pragma once

#include <span>

#include "shared/base/value.hpp"

namespace ilk {

/// An entity by id, or if that is `None` by a target name.
struct Ref {
    EntityId id = EntityId::None;
    std::string name;

    [[nodiscard]] bool empty() const { return id == EntityId::None && name.empty(); }
    bool operator==(const Ref&) const = default;
};

/// Beside each verb stand the members of Command that it reads.
enum class Verb : std::uint8_t {
    AddCharacter,  ///< name, at
    Kick,          ///< player, name (the reason)
    Use,           ///< player, target, name (the action), detail (the side), value (the argument)
    Press,         ///< player, at (the point looked at)
    Release,       ///< player
    Interrupt,     ///< player
    Complete,      ///< player, value (the argument)
    SetPose,       ///< player, at, value (the view), target (the entity stood on)
    Teleport,      ///< player or target, at
    SetSpeed,      ///< player, value
    Tag,           ///< player or target, name
    Untag,         ///< player or target, name
    Give,          ///< player, name, value (the amount)
    Take,          ///< player, name, value (the amount)
    SetVariable,   ///< player or target, name, value
    Spawn,         ///< name (the template), at, detail (the new entity's name), target (its parent)
    FireInput,     ///< target, name (the input), value, delay, player (the activator)
    FireOutput,    ///< target, name (the output), value, player (the activator)
    CallUse,       ///< target, name (the use type), value, player (the activator)
    Set,           ///< name, value
};

/// In the order of the verbs: "add_character".
[[nodiscard]] std::span<const std::string_view> verb_names();
[[nodiscard]] std::string_view name_of(Verb verb);

/// What the game's own server code may do to a room. A trusted connection, a scenario and a script all use
/// this.
struct Command {
    Verb verb = Verb::FireInput;
    std::uint32_t ticket = 0;  ///< The sender's own number, which the result repeats.
    Ref player;
    Ref target;
    std::string name;
    std::string detail;
    Value value;
    Vec3 at{0};
    float delay = 0;

    bool operator==(const Command&) const = default;
};

struct CommandResult {
    EntityId sender = EntityId::None;
    std::uint32_t ticket = 0;
    EntityId entity = EntityId::None;  ///< What the command made, if anything.
    std::string error;                 ///< Empty if it was carried out.

    bool operator==(const CommandResult&) const = default;
};

}  // namespace ilk
