#include "server/world/hammer/map_entity.hpp"

#include <algorithm>
#include <array>
#include <charconv>

namespace ilk::hammer {
namespace {

constexpr char escape = '\x1B';
constexpr std::size_t longest_field = 255;
/// Instances inside instances could otherwise double a value at each step.
constexpr std::size_t longest_replaced_value = 4096;

std::string replaced(std::string_view value, const Replacements& replacements, const FilePlace& place) {
    if (replacements.empty() || value.find('$') == std::string_view::npos) return std::string{value};
    std::string result;
    while (!value.empty()) {
        const Replacements::value_type* longest = nullptr;
        for (const auto& one : replacements) {
            const bool matches =
                value.front() == '$' && same_name(value.substr(0, one.first.size()), one.first);
            if (matches && (!longest || one.first.size() > longest->first.size())) longest = &one;
        }
        result += longest ? longest->second : value.substr(0, 1);
        value.remove_prefix(longest ? longest->first.size() : 1);
        if (result.size() > longest_replaced_value)
            refuse_more(place, longest_replaced_value, "bytes in a value");
    }
    return result;
}

/// Target, input, parameter, delay and times.
std::array<std::string_view, 5> fields_of(std::string_view value) {
    const char separator = value.find(escape) == std::string_view::npos ? ',' : escape;
    std::array<std::string_view, 5> fields;
    for (std::string_view& field : fields) {
        const std::size_t end = std::min(value.find(separator), value.size());
        field = value.substr(0, std::min(end, longest_field));
        value.remove_prefix(std::min(end + 1, value.size()));
    }
    return fields;
}

/// Among an entity's keys, only its class says which are outputs, and most classes are the game's.
bool looks_like_output(std::string_view key, std::string_view value) {
    if (value.find(escape) != std::string_view::npos) return true;
    const auto commas = std::ranges::count(value, ',');
    if (matches_name("On*", key) || matches_name("Out*", key)) return commas > 0;

    const auto is_number = [](std::string_view field) { return !numbers_in(field).empty(); };
    const auto fields = fields_of(value);
    return commas >= 4 && !is_number(fields[1]) && is_number(fields[3]) && is_number(fields[4]);
}

void add_output(MapEntity& entity, std::string_view output, std::string_view value, const FilePlace& place) {
    const auto [target, input, parameter, delay, times] = fields_of(value);
    if (output.empty() || target.empty()) return;
    Connection connection{.output = std::string{output.substr(0, longest_field)},
                          .target = std::string{target},
                          .input = input.empty() ? "Use" : std::string{input},
                          .parameter = std::string{parameter},
                          .delay = leading_number(delay),
                          .times = std::max(0, truncated(leading_number(times)))};
    entity.connections.push_back({std::move(connection), place});
}

}  // namespace

std::string MapEntity::text(std::string_view key) const {
    const auto found = keys.find(key);
    return found == keys.end() ? std::string{} : found->second;
}

float MapEntity::number(std::string_view key) const {
    return std::clamp(leading_number(text(key)), -world_radius, world_radius);
}

float MapEntity::number_or(std::string_view key, float if_zero) const {
    const float found = number(key);
    return found == 0 ? if_zero : found;
}

bool MapEntity::is_set(std::string_view key) const {
    return truncated(number(key)) != 0;
}

Vec3 MapEntity::vector(std::string_view key) const {
    const Value value = convert(text(key), ValueType::Vector).value_or(Vec3{0});
    return glm::clamp(std::get<Vec3>(value), -world_radius, world_radius);
}

bool MapEntity::flag(std::uint32_t bit) const {
    // Not through a float, which would lose the low bits to the high ones.
    const std::string flags = text("spawnflags");
    const std::size_t first = std::min(flags.find_first_not_of(" \t+"), flags.size());
    std::int64_t bits = 0;
    std::from_chars(flags.data() + first, flags.data() + flags.size(), bits);
    return (static_cast<std::uint64_t>(bits) & bit) != 0;
}

bool MapEntity::is(std::string_view class_pattern) const {
    return matches_name(class_pattern, text("classname"));
}

Transform MapEntity::pose() const {
    return {vector("origin"), rotation_of(vector("angles"))};
}

Quat rotation_of(const Vec3& angles) {
    return turn({0, 0, 1}, angles.y) * turn({0, 1, 0}, angles.x) * turn({1, 0, 0}, angles.z);
}

MapEntity read_map_entity(const Block& block, const std::string& file, const Replacements& replacements,
                          std::vector<Warning>& warnings) {
    MapEntity entity{.place = {file, block.line}, .brushes = read_brushes(block, file, warnings)};
    for (const Pair& pair : block.pairs) {
        const FilePlace place{file, pair.line};
        const std::string_view key = pair.key.substr(0, pair.key.find('#'));
        std::string value = replaced(pair.value, replacements, place);
        if (looks_like_output(key, value) && !matches_name("replace*", key)) {
            add_output(entity, key, value, place);
        } else {
            entity.keys[std::string{key}] = std::move(value);
        }
    }
    for (const Block& inner : block.blocks) {
        if (!same_name(inner.name, "connections")) continue;
        for (const Pair& pair : inner.pairs) {
            const FilePlace place{file, pair.line};
            add_output(entity, pair.key, replaced(pair.value, replacements, place), place);
        }
    }
    return entity;
}

}  // namespace ilk::hammer
