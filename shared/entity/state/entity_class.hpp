#pragma once

#include <array>
#include <concepts>
#include <functional>
#include <span>
#include <vector>

#include "shared/entity/state/event_queue.hpp"
#include "shared/entity/state/field.hpp"

namespace ilk {

struct Actor;
struct Scene;
struct UseCall;

/// Raise this when a class or a rule comes to behave differently: clients of another revision then stop
/// predicting.
inline constexpr std::uint32_t rules_revision = 1;

/// An input's code. It may return false to say that the entity would not do as it was asked, as a locked door
/// will not open: an action that sent the input then costs nothing.
class InputFunction {
public:
    template <std::invocable<const Actor&, const Signal&> Run>
    InputFunction(Run run) {  // NOLINT(google-explicit-constructor): tables list plain functions
        if constexpr (std::is_void_v<std::invoke_result_t<Run, const Actor&, const Signal&>>) {
            run_ = [run](const auto& self, const Signal& signal) {
                run(self, signal);
                return true;
            };
        } else {
            run_ = run;
        }
    }

    bool operator()(const Actor& self, const Signal& signal) const { return run_(self, signal); }

private:
    std::function<bool(const Actor&, const Signal&)> run_;
};

struct InputHandler {
    std::string_view name;
    ValueType takes = ValueType::None;  ///< The signal's value has this type by the time `run` sees it.
    InputFunction run;
};

struct UseFunction {
    std::string_view name;
    /// Says whether the entity accepted the use. A locked one does not, and so takes no price.
    std::function<bool(Actor, const UseCall&)> run;
};

/// All that there is to know about a kind of entity. Each file NAME.cpp in classes/ defines NAME_class(),
/// and the build lists them, so a new class is one new file.
struct EntityClass {
    std::string_view name;
    /// The `wire_revision` that brought it. An older client predicts in no world that has one.
    std::uint32_t since_revision = 1;
    std::vector<std::string_view> states;

    bool has_shape = true;
    bool solid = false;
    bool moves = false;          ///< Takes the keys `travel`, `swing` and `axis`.
    bool passes_inputs = false;  ///< Any input that it lacks is a cue.
    bool intangible = false;     ///< Its shape is a region, which nobody aims at.
    bool loose = false;          ///< Takes `Drop`, and outlives its parent.
    bool shared_use = false;     ///< Any number may hold it at once, even if it is `on_off`.

    std::any defaults;  ///< Its struct, default-constructed.
    std::vector<Field> fields;
    std::vector<InputHandler> inputs;
    std::vector<std::string_view> outputs;
    std::vector<UseFunction> use_functions;  ///< A new entity starts with the first.

    /// Must read only fields that everyone is sent, or clients could not aim at a secret entity.
    std::function<Capabilities(const Entity&)> capabilities;
    /// What is wrong with an entity's keys, or nothing.
    std::function<std::string(const Entity&)> fault;
    /// Runs once, when every entity of the world exists.
    std::function<void(Actor)> spawn;
    /// Runs when its timer is due or its move arrives.
    std::function<void(Actor)> wake;
    /// Runs as it is removed.
    std::function<void(Actor)> remove;
    /// Its rank among Reactive Drop's candidates: 2 if it awaits input, 1 if it may be taken, -1 if not.
    std::function<int(const Entity&)> urgency;

    // A client runs these for its own player's touches only, and never `block`.

    /// Whether a touch by the last argument would do anything now. Asking costs less than running `touch`.
    /// Only an intangible class is asked about anything but players.
    std::function<bool(const Scene&, const Entity&, const Entity&)> heeds_touch;
    std::function<void(Actor, EntityId)> touch;
    /// Runs when something among its contacts no longer touches it.
    std::function<void(Actor, EntityId)> untouch;
    /// Runs when its move is about to run into a player.
    std::function<void(Actor, EntityId)> block;
};

/// In the order of their names.
[[nodiscard]] std::span<const EntityClass* const> entity_classes();
[[nodiscard]] const EntityClass* find_class(std::string_view name);

[[nodiscard]] const EntityClass& player_class();
[[nodiscard]] const EntityClass& prop_class();

/// What every entity has.
[[nodiscard]] std::span<const InputHandler> base_inputs();
[[nodiscard]] std::span<const std::string_view> base_outputs();

/// What an entity with slots has, and what a body has. To any other, these names are free for cues.
[[nodiscard]] std::span<const InputHandler> slot_inputs();
[[nodiscard]] std::span<const std::string_view> slot_outputs();
[[nodiscard]] std::span<const InputHandler> body_inputs();
[[nodiscard]] std::span<const std::string_view> body_outputs();

/// All that the entity has, its class's own first.
[[nodiscard]] std::array<std::span<const InputHandler>, 4> inputs_of(const Entity& entity);
[[nodiscard]] std::array<std::span<const std::string_view>, 4> outputs_of(const Entity& entity);
[[nodiscard]] const InputHandler* find_input(const Entity& entity, std::string_view name);
[[nodiscard]] bool has_output(const Entity& entity, std::string_view name);
[[nodiscard]] const UseFunction* find_use_function(const EntityClass& type, std::string_view name);

/// Whether its class, a script or the game takes the input.
[[nodiscard]] bool takes_input(const Entity& entity, std::string_view input);

/// Whether its class or a script has code for the input.
[[nodiscard]] bool handles_input(const Entity& entity, std::string_view input);

/// Whether an input that the class lacks goes to the game.
[[nodiscard]] bool is_cue(const Entity& entity, std::string_view input);

[[nodiscard]] bool is_connected(const Entity& entity, std::string_view output);

/// For a class's `fault`: a complaint about the first of these keys that is below zero, or nothing.
[[nodiscard]] std::string negative_key(const Entity& entity, std::initializer_list<std::string_view> keys);

/// For an entity with two states: whether a use of this type should flip it.
[[nodiscard]] constexpr bool should_toggle(UseType type, bool is_on) {
    return type != (is_on ? UseType::On : UseType::Off);
}

}  // namespace ilk
