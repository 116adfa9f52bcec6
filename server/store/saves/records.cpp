#include "server/store/saves/records.hpp"

#include <algorithm>

#include "shared/entity/query/targets.hpp"
#include "shared/entity/state/entity_class.hpp"

namespace ilk {
namespace {

Table differences(const Table& entries, const Table& origin) {
    Table differing;
    for (const auto& [name, value] : entries) {
        const auto authored = origin.find(name);
        if (authored == origin.end() || authored->second != value) differing.emplace(name, value);
    }
    for (const auto& [name, value] : origin) {
        if (!entries.contains(name)) differing.emplace(name, Value{});
    }
    return differing;
}

Table with_differences(Table entries, const Table& differing) {
    for (const auto& [name, value] : differing) {
        if (type_of(value) == ValueType::None) {
            entries.erase(name);
        } else {
            entries[name] = value;
        }
    }
    return entries;
}

/// Takes out the first that is the same connection, however often it has fired.
std::optional<Connection> take_same(std::vector<Connection>& connections, const Connection& wanted) {
    const auto found = std::ranges::find_if(connections, [&](const Connection& other) {
        return same_name(other.output, wanted.output) && same_name(other.target, wanted.target) &&
               same_name(other.input, wanted.input) && other.parameter == wanted.parameter;
    });
    if (found == connections.end()) return std::nullopt;
    Connection taken = std::move(*found);
    connections.erase(found);
    return taken;
}

/// The edited world's connections, less what play has spent of them, and then those that play has added.
std::vector<Connection> rewired(Wiring saved, const std::vector<Connection>& edited) {
    if (edited == saved.authored) return saved.current;
    std::vector<Connection> connections;
    for (Connection connection : edited) {
        if (const std::optional<Connection> authored = take_same(saved.authored, connection)) {
            const std::optional<Connection> current = take_same(saved.current, connection);
            const bool has_same_limit = authored->times == connection.times;
            if (!current && has_same_limit) continue;
            if (current && has_same_limit) connection.times = current->times;
        }
        connections.push_back(std::move(connection));
    }
    for (const Connection& deleted : saved.authored) {
        take_same(saved.current, deleted);
    }
    connections.insert(connections.end(), saved.current.begin(), saved.current.end());
    return connections;
}

}  // namespace

EntityRecord record_of(const Entity& entity, const Entity& origin) {
    EntityRecord record{.class_name = std::string{entity.type->name}};
    for_each_field(*entity.type, [&](const Field& field) {
        // A cause serves a client's prediction, and no client outlasts the run.
        if (field.name.starts_with("cause_")) return;
        Value value = field.get(entity);
        if (value != field.get(origin)) record.fields.emplace(std::string{field.name}, std::move(value));
    });
    for (const TableField& table : table_fields()) {
        Table differing = differences(entity.*table.member, origin.*table.member);
        if (!differing.empty()) record.tables.emplace(table.name, std::move(differing));
    }
    if (entity.connections != origin.connections) record.wiring = {origin.connections, entity.connections};
    return record;
}

EntityPatch patch_from(const EntityRecord& record, const Entity& origin, EntityId id) {
    EntityPatch patch{.id = id, .class_name = record.class_name, .blueprint = record.blueprint};
    for_each_field(*origin.type, [&](const Field& field) {
        const auto saved = record.fields.find(field.name);
        if (saved != record.fields.end()) patch.fields.push_back({field.id, saved->second});
    });
    for (const TableField& table : table_fields()) {
        const auto saved = record.tables.find(std::string{table.name});
        if (saved == record.tables.end()) continue;
        patch.tables.push_back({table.id, with_differences(origin.*table.member, saved->second)});
    }
    if (record.wiring) patch.connections = rewired(*record.wiring, origin.connections);
    return patch;
}

void renumber(EntityRecord& record, const Renumber& number_of) {
    for (auto& [name, value] : record.fields) {
        renumber(value, number_of);
    }
    for (auto& [name, table] : record.tables) {
        renumber(table, number_of);
    }
    if (record.wiring) renumber(record.wiring->current, number_of);
    if (record.pose) record.pose->ground = number_of(record.pose->ground);
    if (record.use) record.use->entity = number_of(record.use->entity);
}

void renumber(InputsRecord& record, const Renumber& number_of) {
    for (QueuedInput& input : record.inputs) {
        renumber(input, number_of);
    }
}

}  // namespace ilk
