#include "server/world/draft_checks.hpp"

#include <algorithm>
#include <array>
#include <set>

#include "server/room/scripting.hpp"
#include "shared/entity/query/targets.hpp"
#include "shared/entity/query/usable.hpp"
#include "shared/entity/state/entity_class.hpp"

namespace ilk {
namespace {

using Names = std::vector<std::string_view>;

bool lists(const Names& names, std::string_view name) {
    return std::ranges::any_of(names, [&](std::string_view one) { return same_name(one, name); });
}

[[noreturn]] void refuse_input(const Entity& entity, std::string_view input, const FilePlace& place) {
    const auto is_it = [&](const InputHandler& handler) { return same_name(handler.name, input); };
    if (std::ranges::any_of(slot_inputs(), is_it))
        throw FileError{place, "only an entity with 'slots' has the input " + in_quotes(input)};
    Names names{entity.blueprint->cues.begin(), entity.blueprint->cues.end()};
    for (const auto handlers : inputs_of(entity)) {
        for (const InputHandler& handler : handlers) {
            names.push_back(handler.name);
        }
    }
    for (const auto& [scripted, function] : entity.handlers) {
        names.push_back(scripted);
    }
    throw FileError{place, unknown_name(std::string{entity.type->name} + " input", input, names) +
                               " If it is for the game, list it in the target's 'cues'"};
}

void check_table(const Table& entries, const std::string& key, const FilePlace& place) {
    if (entries.size() > max_table_entries) refuse_more(place, max_table_entries, key + " on one entity");
    for (const auto& [name, value] : entries) {
        constexpr std::size_t most_shown = 60;
        const std::string fault = entry_fault(entries, name, value);
        if (!fault.empty())
            throw FileError{
                place, "among its " + key + ", at " + in_quotes(name.substr(0, most_shown)) + ", " + fault};
    }
}

class DraftChecker {
public:
    DraftChecker(const Scene& scene, Draft& draft) : scene_(scene), draft_(draft) {}

    void check(const Entity& entity, const DraftEntity& drafted) {
        const std::string fault = entity.type->fault ? entity.type->fault(entity) : std::string{};
        if (!fault.empty()) throw FileError{drafted.origin.place, fault};

        for (std::size_t index = drafted.map_connections; index < entity.connections.size(); ++index) {
            check_output(entity, drafted, entity.connections[index].output,
                         drafted.origin.connections[index]);
            check_input(entity, entity.connections[index], drafted.origin.connections[index]);
            check_swap(entity, entity.connections[index], drafted.origin.connections[index]);
        }
        for (std::size_t index = 0; index < drafted.side_places.size(); ++index) {
            check_side(entity, entity.blueprint->sides[index], drafted.side_places[index]);
        }
        for (const WrittenCondition& written : drafted.conditions) {
            check_condition(entity, written);
        }
        for (const NamedFunction& function : drafted.functions) {
            const std::string complaint = function_fault(entity, function);
            if (!complaint.empty()) throw FileError{function.place, complaint};
        }
    }

private:
    [[nodiscard]] std::string function_fault(const Entity& entity, const NamedFunction& function) const {
        const auto scripted = scene_.scripts ? scene_.scripts->functions() : std::span<const std::string>{};
        const bool is_scripted = std::ranges::binary_search(scripted, function.name);
        const bool is_built_in = function.is_for_use && find_use_function(*entity.type, function.name);
        if (is_scripted && is_built_in) {
            return in_quotes(function.name) + " is already a use function of the class " +
                   std::string{entity.type->name} + ": give the script's another name";
        }
        if (is_scripted || is_built_in) return {};

        Names names{scripted.begin(), scripted.end()};
        for (const UseFunction& own : entity.type->use_functions) {
            if (function.is_for_use) names.push_back(own.name);
        }
        return unknown_name("function", function.name, names) +
               (scene_.scripts ? "" : " The world lists no 'scripts'");
    }

    void check_swap(const Entity& owner, const Connection& connection, const FilePlace& place) {
        if (!same_name(connection.input, "SetUse") || connection.parameter.empty()) return;
        const Entity* target = find_target(scene_, connection.target, EntityId::None, owner.id);
        const std::string fault = target ? function_fault(*target, {connection.parameter, place, true}) : "";
        if (!fault.empty()) draft_.warnings.push_back({"unknown_function", place, fault});
    }

    /// What `target` stands for as the world starts. It may be nothing, if it could come to stand for
    /// something.
    std::vector<EntityId> targets(const Entity& owner, const std::string& target, const FilePlace& place) {
        static const Names special{"!self",      "!caller", "!activator", "!player",
                                   "!pvsplayer", "!picker", "!parent",    "!held"};
        std::vector<EntityId> found = find_targets(scene_, target, EntityId::None, owner.id);
        const bool is_pattern = target.find('*') != std::string::npos;
        if (!found.empty() || lists(special, target) || find_class(target) || is_pattern) return found;
        throw FileError{
            place, unknown_name("target", target, target.starts_with('!') ? special : entity_names(draft_))};
    }

    void check_output(const Entity& owner, const DraftEntity& drafted, const std::string& output,
                      const FilePlace& place) {
        const EntityClass& type = *drafted.entity.type;
        Names names;
        for (const auto outputs : outputs_of(owner)) {
            names.insert(names.end(), outputs.begin(), outputs.end());
        }
        const std::vector<std::string>& extra = owner.blueprint->extra_outputs;
        names.insert(names.end(), extra.begin(), extra.end());
        if (lists(names, output)) return;

        const std::string cause = unknown_name(std::string{type.name} + " output", output, names) +
                                  " If the game or a script fires it, list it in 'extra_outputs'";
        if (!type.passes_inputs && !drafted.origin.is_from_map) throw FileError{place, cause};
        draft_.warnings.push_back({"unknown_output", place, cause});
    }

    void check_input(const Entity& owner, const Connection& connection, const FilePlace& place) {
        // Many connections to a name that many share would otherwise cost their product.
        const bool is_relative = connection.target.starts_with('!');
        const std::string key = text_of(owner.prefab) + '\n' + connection.target + '\n' + connection.input;
        if (!is_relative && !checked_.insert(key).second) return;

        const std::vector<EntityId> found = targets(owner, connection.target, place);
        const auto takes_it = [&](EntityId id) {
            return takes_input(*scene_.entities.find(id), connection.input);
        };
        if (found.empty() || std::ranges::any_of(found, takes_it)) return;
        refuse_input(*scene_.entities.find(found.front()), connection.input, place);
    }

    void check_side(const Entity& owner, const Side& side, const FilePlace& place) const {
        const std::string fault = side_fault(side, capabilities_of(scene_, owner));
        if (!fault.empty()) throw FileError{place, fault};
        for (const Action& action : side.actions) {
            if (!action.input.empty() && !takes_input(owner, action.input))
                refuse_input(owner, action.input, place);
        }
    }

    void check_condition(const Entity& owner, const WrittenCondition& written) {
        const Condition& condition = written.condition;
        if (condition.subject == Condition::Subject::Script) {
            const std::string fault = function_fault(owner, {condition.name});
            if (!fault.empty()) throw FileError{written.place, fault};
        }
        const std::vector<EntityId> found = condition.entity.empty()
                                                ? std::vector{owner.id}
                                                : targets(owner, condition.entity, written.place);
        if (condition.subject == Condition::Subject::HeldBy) targets(owner, condition.name, written.place);
        const bool is_class = find_class(condition.entity) && scene_.entities.named(condition.entity).empty();
        if (condition.consume && (found.size() > 1 || is_class))
            throw FileError{written.place,
                            "one entity pays, and " + in_quotes(condition.entity) + " may be several"};
        if (found.empty()) return;
        const EntityClass& type = *scene_.entities.find(found.front())->type;
        check_state(type, condition, written.place);
        for (const Condition& inner : condition.where) {
            check_state(type, inner, written.place);
        }
    }

    static void check_state(const EntityClass& type, const Condition& condition, const FilePlace& place) {
        if (condition.subject != Condition::Subject::State) return;
        Names states = type.states;
        states.emplace_back("removed");
        const std::string state = text_of(condition.value);
        if (lists(states, state)) return;
        throw FileError{place, unknown_name(std::string{type.name} + " state", state, states)};
    }

    const Scene& scene_;
    Draft& draft_;
    std::set<std::string, NameOrder> checked_;
};

}  // namespace

std::vector<std::string_view> entity_names(const Draft& draft) {
    Names names;
    for (const DraftEntity& drafted : draft.entities) {
        if (!drafted.entity.name.empty()) names.push_back(drafted.entity.name);
    }
    return names;
}

void check_entries(const Draft& draft) {
    for (const DraftEntity& drafted : draft.entities) {
        check_table(drafted.entity.variables, "variables", drafted.origin.place);
        check_table(drafted.entity.tags, "tags", drafted.origin.place);
        check_table(drafted.entity.items, "items", drafted.origin.place);
    }
}

void check_world_files(const Scene& scene, Draft& draft) {
    DraftChecker checker{scene, draft};
    std::uint32_t id = 0;
    for (const DraftEntity& drafted : draft.entities) {
        const Entity& entity = *scene.entities.find(EntityId{++id});
        if (drafted.is_in_world_file) checker.check(entity, drafted);
    }
}

}  // namespace ilk
