#include "shared/entity/state/entity.hpp"

#include <algorithm>

#include "shared/entity/state/entity_class.hpp"

namespace ilk {

std::string_view Entity::state_name() const {
    if (type->states.empty()) return {};
    if (removed) return "removed";
    const auto index = static_cast<std::size_t>(state);
    return index < type->states.size() ? type->states[index] : std::string_view{};
}

std::int32_t Entity::item_count(std::string_view item) const {
    const auto found = items.find(item);
    const auto* count = found == items.end() ? nullptr : std::get_if<std::int32_t>(&found->second);
    return count ? *count : 0;
}

Entity make_entity(const EntityClass& type, float metre) {
    static const auto blank = std::make_shared<const Blueprint>();
    constexpr float default_size_metres = 0.3F;

    Entity entity{
        .type = &type, .blueprint = blank, .solid = type.solid, .opaque = type.solid, .own = type.defaults};
    if (type.has_shape) entity.size = Vec3{default_size_metres * metre};
    if (!type.use_functions.empty()) entity.use_function = type.use_functions.front().name;
    return entity;
}

std::string entity_label(const Entity& entity) {
    return entity.name.empty() ? std::string{entity.type->name} + " #" + text_of(entity.id) : entity.name;
}

bool is_player(const Entity& entity) {
    return entity.type == &player_class();
}

std::vector<EntityId> members_of(const Table& table) {
    std::vector<EntityId> members;
    for (const auto& [name, value] : table) {
        if (const auto* id = std::get_if<EntityId>(&value)) members.push_back(*id);
    }
    std::ranges::sort(members);
    return members;
}

}  // namespace ilk
