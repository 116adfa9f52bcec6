#include "shared/entity/entity_class.hpp"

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

const InputHandler* find_input(const EntityClass& type, std::string_view name) {
    const auto* own = find_named<InputHandler>(type.inputs, name);
    return own ? own : find_named(base_inputs(), name);
}

bool has_output(const EntityClass& type, std::string_view name) {
    const auto is_it = [&](std::string_view output) { return same_name(output, name); };
    return std::ranges::any_of(type.outputs, is_it) || std::ranges::any_of(base_outputs(), is_it);
}

const UseFunction* find_use_function(const EntityClass& type, std::string_view name) {
    return find_named<UseFunction>(type.use_functions, name);
}

bool is_cue(const Entity& entity, std::string_view input) {
    const auto is_it = [&](const std::string& cue) { return matches_name(cue, input); };
    return entity.type->passes_inputs || std::ranges::any_of(entity.blueprint->cues, is_it);
}

}  // namespace ilk
