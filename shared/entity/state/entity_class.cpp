#include "shared/entity/state/entity_class.hpp"

#include <algorithm>
#include <array>

namespace ilk {

#define INTERLOCK_CLASS(name) const EntityClass& name##_class();  // NOLINT(readability-redundant-declaration)
#include "shared/entity/class_list.inc"
#undef INTERLOCK_CLASS

namespace {

template <class Named>
const Named* find_named(std::span<const Named> items, std::string_view name) {
    const auto found =
        std::ranges::find_if(items, [&](const Named& item) { return same_name(item.name, name); });
    return found == items.end() ? nullptr : &*found;
}

}  // namespace

std::span<const EntityClass* const> entity_classes() {
    static const std::array classes{
#define INTERLOCK_CLASS(name) &name##_class(),
#include "shared/entity/class_list.inc"
#undef INTERLOCK_CLASS
    };
    return classes;
}

const EntityClass* find_class(std::string_view name) {
    for (const EntityClass* type : entity_classes()) {
        if (same_name(type->name, name)) return type;
    }
    return nullptr;
}

std::array<std::span<const InputHandler>, 4> inputs_of(const Entity& entity) {
    constexpr std::span<const InputHandler> none;
    return {entity.type->inputs, base_inputs(), entity.blueprint->slots.empty() ? none : slot_inputs(),
            entity.is_body() ? body_inputs() : none};
}

std::array<std::span<const std::string_view>, 4> outputs_of(const Entity& entity) {
    constexpr std::span<const std::string_view> none;
    return {entity.type->outputs, base_outputs(), entity.blueprint->slots.empty() ? none : slot_outputs(),
            entity.is_body() ? body_outputs() : none};
}

const InputHandler* find_input(const Entity& entity, std::string_view name) {
    for (const std::span<const InputHandler> inputs : inputs_of(entity)) {
        if (const InputHandler* found = find_named(inputs, name)) return found;
    }
    return nullptr;
}

bool has_output(const Entity& entity, std::string_view name) {
    const auto is_it = [&](std::string_view output) { return same_name(output, name); };
    return std::ranges::any_of(outputs_of(entity),
                               [&](const auto& outputs) { return std::ranges::any_of(outputs, is_it); });
}

const UseFunction* find_use_function(const EntityClass& type, std::string_view name) {
    return find_named<UseFunction>(type.use_functions, name);
}

bool is_connected(const Entity& entity, std::string_view output) {
    return std::ranges::any_of(entity.connections, [&](const Connection& connection) {
        return same_name(connection.output, output);
    });
}

std::string negative_key(const Entity& entity, std::initializer_list<std::string_view> keys) {
    for (const std::string_view key : keys) {
        if (number_in(find_field(*entity.type, key)->get(entity)) < 0.0F) {
            return "'" + std::string{key} + "' cannot be negative";
        }
    }
    return {};
}

bool handles_input(const Entity& entity, std::string_view input) {
    return find_input(entity, input) || entity.handlers.contains(input);
}

bool takes_input(const Entity& entity, std::string_view input) {
    return handles_input(entity, input) || is_cue(entity, input);
}

bool is_cue(const Entity& entity, std::string_view input) {
    const auto is_it = [&](const std::string& cue) { return matches_name(cue, input); };
    return entity.type->passes_inputs || std::ranges::any_of(entity.blueprint->cues, is_it);
}

}  // namespace ilk
