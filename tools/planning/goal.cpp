#include "tools/planning/goal.hpp"

#include <algorithm>
#include <array>

#include "server/world/file_error.hpp"
#include "shared/entity/query/conditions.hpp"
#include "shared/entity/query/targets.hpp"
#include "shared/entity/state/entity_class.hpp"

namespace ilk {
namespace {

std::string_view without_spaces(std::string_view text) {
    text.remove_prefix(std::min(text.find_first_not_of(' '), text.size()));
    return text.substr(0, text.find_last_not_of(' ') + 1);
}

/// The world's entities that answer to `name`, templates too. A player stands for those who will join.
std::vector<Entity> patterns_named(const Scene& world, std::string_view name) {
    std::vector<Entity> found;
    const auto spawns_it = [&](const Connection& connection) {
        return same_name(connection.input, "SpawnTemplate") &&
               connection.parameter.ends_with(" " + std::string{name});
    };
    for (const EntityId id : world.entities.all()) {
        const Entity& entity = *world.entities.find(id);
        if (answers_to_target(entity, name)) found.push_back(entity);
        for (const Connection& connection : entity.connections) {
            if (!spawns_it(connection)) continue;
            const std::string pattern = connection.parameter.substr(0, connection.parameter.find(' '));
            for (const EntityId copied : world.entities.templates_named(pattern)) {
                found.push_back(*world.entities.find(copied));
            }
        }
    }
    if (found.empty() && same_name(name, player_class().name)) found.push_back(make_entity(player_class()));
    return found;
}

[[noreturn]] void refuse_entity(const Scene& world, std::string_view name) {
    std::vector<std::string_view> names{player_class().name};
    for (const EntityId id : world.entities.all()) {
        if (!world.entities.find(id)->name.empty()) names.emplace_back(world.entities.find(id)->name);
    }
    throw std::invalid_argument{unknown_name("entity", name, names)};
}

GoalPart state_or_output(const std::vector<Entity>& patterns, std::string_view entity,
                         std::string_view wanted) {
    std::vector<std::string_view> states{"removed"};
    std::vector<std::string_view> outputs;
    for (const Entity& pattern : patterns) {
        states.insert(states.end(), pattern.type->states.begin(), pattern.type->states.end());
        for (const auto& some : outputs_of(pattern)) {
            outputs.insert(outputs.end(), some.begin(), some.end());
        }
        outputs.insert(outputs.end(), pattern.blueprint->extra_outputs.begin(),
                       pattern.blueprint->extra_outputs.end());
        for (const Connection& connection : pattern.connections) {
            outputs.emplace_back(connection.output);
        }
    }
    const auto is_wanted = [&](std::string_view name) { return same_name(name, wanted); };
    if (const auto state = std::ranges::find_if(states, is_wanted); state != states.end())
        return {GoalPart::Kind::State, std::string{entity}, std::string{*state}};
    if (const auto output = std::ranges::find_if(outputs, is_wanted); output != outputs.end())
        return {GoalPart::Kind::Output, std::string{entity}, std::string{*output}};
    states.insert(states.end(), outputs.begin(), outputs.end());
    throw std::invalid_argument{unknown_name("state or output", wanted, states)};
}

GoalPart read_part(const Scene& world, std::string_view text) {
    constexpr std::array<std::string_view, 5> signs{"=", "<", "<=", ">", ">="};
    const std::size_t sign_begins = std::min(text.find_first_of("=<>"), text.size());
    const std::size_t sign_ends = std::min(text.find_first_not_of("=<>", sign_begins), text.size());
    const std::string_view left = without_spaces(text.substr(0, sign_begins));
    const std::string_view sign = text.substr(sign_begins, sign_ends - sign_begins);
    const std::string_view right = without_spaces(text.substr(sign_ends));

    // A name may have a dot in it.
    const std::vector<Entity> patterns = patterns_named(world, left);
    const std::size_t dot = patterns.empty() ? left.rfind('.') : std::string_view::npos;
    const auto known_sign = std::ranges::find(signs, sign);
    const bool has_value = known_sign != signs.end() && !right.empty();
    const bool is_whole = dot == std::string_view::npos
                              ? has_value && sign == "="
                              : dot + 1 < left.size() && (has_value || sign.empty());
    if (left.empty() || !is_whole)
        throw std::invalid_argument{"write it as NAME=STATE, NAME=OUTPUT or NAME.VARIABLE>=VALUE"};

    const std::string_view entity = left.substr(0, dot);
    if (patterns_named(world, entity).empty()) refuse_entity(world, entity);
    if (dot == std::string_view::npos) return state_or_output(patterns, entity, right);

    GoalPart part{GoalPart::Kind::Amount, std::string{entity}, std::string{left.substr(dot + 1)}};
    if (has_value) {
        part.comparison = static_cast<Comparison>(known_sign - signs.begin());
        part.value = text_value(right);
    }
    return part;
}

Value amount_named(const Entity& entity, const std::string& name) {
    if (std::optional<Value> property = property_of(entity, name)) return *property;
    return entity.tags.contains(name) ? 1 : entity.item_count(name);
}

}  // namespace

bool answers_to_target(const Entity& entity, std::string_view target) {
    const std::string_view its_class =
        entity.class_alias.empty() || is_player(entity) ? entity.type->name : entity.class_alias;
    return (!entity.name.empty() && matches_name(target, entity.name)) || matches_name(target, its_class) ||
           (target.starts_with('#') && target.substr(1) == text_of(entity.id));
}

GoalPart read_goal_part(const Scene& world, std::string_view text) {
    try {
        GoalPart part = read_part(world, text);
        part.text = text;
        part.is_by_name = !world.entities.named(part.entity).empty();
        return part;
    } catch (const std::invalid_argument& fault) {
        throw std::invalid_argument{"--goal " + in_quotes(text) + ": " + fault.what()};
    }
}

bool GoalWatch::holds(const Room& room, std::size_t index) {
    const GoalPart& part = goal_[index];
    const EntityStore& entities = room.scene().entities;
    const std::uint32_t bit = 1U << index;
    const std::vector<EntityId> found =
        part.is_by_name ? entities.named(part.entity) : find_targets(room.scene(), part.entity);

    if (part.kind == GoalPart::Kind::Output) {
        for (const RoomEvent& event : room.events()) {
            const auto* notice = std::get_if<Notice>(&event);
            if (!notice || notice->kind != Notice::Kind::Output || !same_name(notice->name, part.name))
                continue;
            const Entity* source = entities.find(notice->entity);
            if (source && answers_to_target(*source, part.entity)) history_ |= bit;
        }
        return (history_ & bit) != 0;
    }
    if (part.kind == GoalPart::Kind::State && part.name == "removed") {
        if (!found.empty()) history_ |= bit;
        return found.empty() && (history_ & bit) != 0;
    }
    return std::ranges::any_of(found, [&](EntityId id) {
        const Entity& entity = *entities.find(id);
        return part.kind == GoalPart::Kind::State
                   ? entity.state_name() == part.name
                   : compares(amount_named(entity, part.name), part.comparison, part.value);
    });
}

void GoalWatch::follow(const Room& room) {
    if (is_met_ || goal_.empty() || (room.events().empty() && room.scene().entities.changes().empty()))
        return;
    std::size_t held = 0;
    for (std::size_t index = 0; index < goal_.size(); ++index) {
        if (holds(room, index)) ++held;
    }
    is_met_ = held == goal_.size();
}

}  // namespace ilk
