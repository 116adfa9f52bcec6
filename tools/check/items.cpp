#include "tools/check/items.hpp"

#include "server/world/source_files.hpp"
#include "shared/entity/query/conditions.hpp"
#include "shared/entity/state/entity_class.hpp"
#include "tools/check/review.hpp"

namespace ilk {
namespace {

void add_parts(ItemNames& names, std::string_view text, std::string_view separators) {
    for (const std::string_view word : words_of(text, separators)) {
        if (word.size() <= max_authored_name_bytes) names.emplace(word);
    }
}

void add_items_of(ItemNames& given, const Entity& entity, bool has_scripts) {
    for (const auto& [item, count] : entity.items) {
        given.insert(item);
    }
    if (entity.type->name == "pickup" || entity.type->name == "dispenser") {
        const std::string item = text_of(find_field(*entity.type, "item")->get(entity));
        given.insert(item.empty() ? entity.name : item);
    }
    for (const Connection& connection : entity.connections) {
        // The last two can name a pickup, set its item or wire up a gift.
        for (const std::string_view input : {"GiveItem", "SpawnTemplate", "AddOutput"}) {
            if (same_name(connection.input, input)) add_parts(given, connection.parameter, " :,");
        }
    }
    if (!has_scripts) return;
    for (const Table* read_by_scripts : {&entity.blueprint->data, &entity.variables}) {
        for (const auto& [key, value] : *read_by_scripts) {
            given.insert(text_of(value));
        }
    }
}

bool needs_an_item(const Condition& condition) {
    const bool holds_with_none = compares(0, condition.comparison, condition.value) != condition.negated;
    return condition.subject == Condition::Subject::Item && !holds_with_none;
}

ItemNames items_needed_by(const Entity& entity) {
    ItemNames needed;
    const auto add = [&](const std::vector<Condition>& conditions) {
        for (const Condition& condition : conditions) {
            if (needs_an_item(condition)) needed.insert(condition.name);
        }
    };
    for (const Side& side : entity.blueprint->sides) {
        add(side.conditions);
        for (const Action& action : side.actions) {
            add(action.conditions);
        }
    }
    return needed;
}

}  // namespace

ItemNames words_in_scripts(const World& world) {
    ItemNames words;
    for (const auto& [path, text] : world.source.files) {
        if (!has_extension(path, ".lua")) continue;
        add_parts(words, text, "\"'\n");
        add_parts(words, text, "\"'\n =,{}");
    }
    return words;
}

std::vector<Warning> items_that_nothing_gives(const World& world, ItemNames given_elsewhere) {
    const EntityStore& entities = world.scene->entities;
    ItemNames given = std::move(given_elsewhere);
    for (const EntityId id : entities.all()) {
        add_items_of(given, *entities.find(id), world.scene->scripts != nullptr);
    }
    // A script may give whatever it spells out.
    given.merge(words_in_scripts(world));

    std::vector<Warning> warnings;
    for (const EntityId id : entities.all()) {
        const Entity& entity = *entities.find(id);
        for (const std::string& item : items_needed_by(entity)) {
            if (given.contains(item)) continue;
            warnings.push_back({"missing_item", place_of(world, entity, entity.connections.size()),
                                in_quotes(label_of(entity)) + " needs the item " + in_quotes(item) +
                                    ", which nothing here gives"});
        }
    }
    return warnings;
}

}  // namespace ilk
