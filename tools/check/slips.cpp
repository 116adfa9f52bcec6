#include "tools/check/slips.hpp"

#include <algorithm>

#include "shared/entity/state/entity_class.hpp"
#include "tools/check/review.hpp"

namespace ilk {
namespace {

using Names = std::set<std::string, NameOrder>;

/// The names of one kind that a world has.
class Vocabulary {
public:
    explicit Vocabulary(Names first = {}) : names(std::move(first)) {}

    Names names;

    /// Empty if `name` is known, or is near to none that is.
    [[nodiscard]] std::string_view meant_by(const std::string& name) {
        // Each costs a pass over all the names.
        constexpr std::size_t most_looked_up = 100;
        if (const auto earlier = meant_.find(name); earlier != meant_.end()) return earlier->second;
        if (names.contains(name) || meant_.size() == most_looked_up) return {};
        const auto near =
            std::ranges::find_if(names, [&](const std::string& one) { return is_slip_for(name, one); });
        return meant_[name] = near == names.end() ? std::string_view{} : *near;
    }

private:
    std::map<std::string, std::string_view, NameOrder> meant_;
};

void add_labels_of(Names& labels, const Entity& entity) {
    labels.insert(entity.name);
    for (const auto& [tag, is_set] : entity.tags) {
        labels.insert(tag);
    }
    for (const auto& [variable, value] : entity.variables) {
        labels.insert(variable);
    }
    for (const Connection& connection : entity.connections) {
        for (const std::string_view word : words_of(connection.parameter, " :,")) {
            labels.emplace(word);
        }
    }
}

void add_inputs_of(Names& inputs, const Entity& entity) {
    for (const auto handlers : inputs_of(entity)) {
        for (const InputHandler& handler : handlers) {
            inputs.emplace(handler.name);
        }
    }
    for (const auto& [input, function] : entity.handlers) {
        inputs.insert(input);
    }
    inputs.insert(entity.blueprint->cues.begin(), entity.blueprint->cues.end());
}

class SlipFinder {
public:
    explicit SlipFinder(const World& world) : world_(world), labels_{words_in_scripts(world)} {
        for (const EntityClass* type : entity_classes()) {
            add_inputs_of(inputs_.names, make_entity(*type));
            for_each_field(*type, [&](const Field& field) { labels_.names.emplace(field.name); });
        }
        for (const EntityId id : world.scene->entities.all()) {
            const Entity& entity = *world.scene->entities.find(id);
            add_labels_of(labels_.names, entity);
            const Blueprint& made = *entity.blueprint;
            if (!made.slots.empty() || !made.cues.empty() || !entity.handlers.empty()) {
                add_inputs_of(inputs_.names, entity);
            }
        }
    }

    void look_at(const Entity& entity) {
        const FilePlace place = place_of(world_, entity, entity.connections.size());
        for (const SlotDef& slot : entity.blueprint->slots) {
            if (!slot.is_seat()) look_up(labels_, slot.accepts, entity, place);
        }
        for (const Side& side : entity.blueprint->sides) {
            look_at(side.conditions, entity, place);
            for (const Action& action : side.actions) {
                look_at(action.conditions, entity, place);
                // With handlers, any input that none of them takes is warned of.
                if (entity.handlers.empty()) look_up(inputs_, action.input, entity, place);
            }
        }
        const auto origin = world_.origins.find(entity.id);
        // A map's inputs are Source's, most of which we lack.
        if (origin != world_.origins.end() && origin->second.is_from_map) return;
        for (std::size_t index = 0; index < entity.connections.size(); ++index) {
            look_up(inputs_, entity.connections[index].input, entity, place_of(world_, entity, index));
        }
    }

    std::vector<Warning> warnings;

private:
    void look_at(const std::vector<Condition>& conditions, const Entity& owner, const FilePlace& place) {
        using enum Condition::Subject;
        for (const Condition& condition : conditions) {
            if (condition.subject == Tag || condition.subject == Variable || condition.subject == Holding) {
                look_up(labels_, condition.name, owner, place);
            }
            look_at(condition.where, owner, place);
        }
    }

    void look_up(Vocabulary& known, const std::string& name, const Entity& owner, const FilePlace& place) {
        const std::string_view meant = known.meant_by(name);
        if (meant.empty()) return;
        warnings.push_back({"misspelt_name", place,
                            in_quotes(label_of(owner)) + " names " + in_quotes(name) +
                                ", which nothing here has; did you mean " + in_quotes(meant) + '?'});
    }

    const World& world_;
    Vocabulary labels_;
    Vocabulary inputs_;
};

bool spawns_nothing(const Scene& scene, const Connection& connection) {
    if (!same_name(connection.input, "SpawnTemplate")) return false;
    // With no parameter, the output's value is the name.
    const auto words = words_of(connection.parameter, " ");
    return !words.empty() && scene.entities.templates_named(words.front()).empty() &&
           scene.entities.templates_named(connection.parameter).empty();
}

}  // namespace

std::vector<Warning> likely_slips(const World& world) {
    SlipFinder finder{world};
    for (const EntityId id : world.scene->entities.all()) {
        finder.look_at(*world.scene->entities.find(id));
    }
    return std::move(finder.warnings);
}

std::vector<Warning> missing_templates(const World& world) {
    std::vector<Warning> warnings;
    for (const EntityId id : world.scene->entities.all()) {
        const Entity& entity = *world.scene->entities.find(id);
        for (std::size_t index = 0; index < entity.connections.size(); ++index) {
            const Connection& connection = entity.connections[index];
            if (!spawns_nothing(*world.scene, connection)) continue;
            warnings.push_back({"missing_template", place_of(world, entity, index),
                                in_quotes(label_of(entity)) + " spawns " + in_quotes(connection.parameter) +
                                    ", which is no template or prefab of this world"});
        }
    }
    return warnings;
}

}  // namespace ilk
