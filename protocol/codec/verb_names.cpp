#include <array>

#include "protocol/command.hpp"

namespace ilk {

std::span<const std::string_view> verb_names() {
    static constexpr std::array<std::string_view, 20> names{
        "add_character", "kick",     "use",        "press",       "release",  "interrupt", "complete",
        "set_pose",      "teleport", "set_speed",  "tag",         "untag",    "give",      "take",
        "set_variable",  "spawn",    "fire_input", "fire_output", "call_use", "set",
    };
    static_assert(names.size() == static_cast<std::size_t>(Verb::Set) + 1);
    return names;
}

std::string_view name_of(Verb verb) {
    const auto index = static_cast<std::size_t>(verb);
    return index < verb_names().size() ? verb_names()[index] : "unknown";
}

}  // namespace ilk
