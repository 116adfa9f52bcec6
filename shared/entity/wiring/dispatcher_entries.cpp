// The dispatcher's changes to variables, tags and items, within their limits.

#include <algorithm>

#include "shared/entity/wiring/dispatcher.hpp"

namespace ilk {

std::int32_t room_for_item(const Entity& holder, std::string_view item) {
    const bool can_be_added = holder.items.size() < max_table_entries && item.size() <= max_entry_bytes;
    if (!can_be_added && !holder.items.contains(item)) return 0;
    return std::max(max_item_count - holder.item_count(item), 0);
}

std::string entry_fault(const Table& entries, std::string_view name, const Value& value) {
    if (type_of(value) == ValueType::None) return {};
    const auto* text = std::get_if<std::string>(&value);
    if (name.size() > max_entry_bytes || (text && text->size() > max_entry_bytes))
        return "a name or a text is longer than " + std::to_string(max_entry_bytes) + " bytes";
    if (entries.size() < max_table_entries || entries.contains(name)) return {};
    return "it has no room for '" + std::string{name} + "' beside " + std::to_string(max_table_entries) +
           " others";
}

/// Clients get the change as a patch. This tells one that predicted it that it was right.
void Dispatcher::note_entry(const Entity& owner, Table Entity::* table, std::string_view name,
                            const Value& value) {
    if (table == &Entity::variables || table == &Entity::tags || table == &Entity::items)
        log_link(ChainLink::Kind::Entry, owner.id, name);
    if (!cause_ || owner.secret) return;
    if (table == &Entity::variables) note({Notice::Kind::Variable, owner.id, std::string{name}, value});
    if (table == &Entity::tags)
        note({Notice::Kind::Tag, owner.id, std::string{name}, type_of(value) != ValueType::None});
}

bool Dispatcher::set_entry(EntityId entity, Table Entity::* table, std::string_view name,
                           const Value& value) {
    const Entity* owner = scene_.entities.find(entity);
    if (!owner) return false;
    const Table& entries = owner->*table;
    const auto found = entries.find(name);
    if (type_of(value) == ValueType::None) {
        if (found == entries.end()) return true;
        note_entry(*owner, table, found->first, value);
        (scene_.entities.edit(entity).*table).erase(std::string{name});
        return true;
    }
    if (found != entries.end() && found->second == value) return true;

    if (std::string fault = entry_fault(entries, name, value); !fault.empty()) {
        problem(entity, std::move(fault));
        return false;
    }
    note_entry(*owner, table, found == entries.end() ? name : found->first, value);
    (scene_.entities.edit(entity).*table)[std::string{name}] = value;
    return true;
}

void Dispatcher::give(EntityId player, std::string_view item, std::int32_t amount) {
    const Entity* holder = scene_.entities.find_live(player);
    // A client is sent no items but its own player's, and those of a purse.
    if (!holder || (predicting() && player != cause_.user && !holder->blueprint->is_purse)) return;
    const std::int64_t before = holder->item_count(item);
    const auto total =
        static_cast<std::int32_t>(std::clamp<std::int64_t>(before + amount, 0, max_item_count));
    if (before + amount > max_item_count && amount > 0) {
        problem(player, "it has no room for " + std::to_string(before + amount - max_item_count) + " of '" +
                            std::string{item} + "'");
    }
    if (total == before) return;

    const auto held = holder->items.find(item);
    const std::string name{held == holder->items.end() ? item : held->first};
    if (set_entry(player, &Entity::items, name, total == 0 ? Value{} : Value{total})) {
        note({Notice::Kind::Item, player, name, total});
    }
}

}  // namespace ilk
