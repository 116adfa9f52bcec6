#include "tools/check/printing.hpp"

#include <nlohmann/json.hpp>

#include "shared/entity/query/targets.hpp"

namespace ilk {
namespace {

/// A name from a file, with nothing in it that a terminal would obey.
std::string printable(std::string_view name) {
    const std::string shown = in_quotes(name);
    return shown.substr(1, shown.size() - 2);
}

std::string count_list(const std::map<std::string, std::size_t, NameOrder>& counts) {
    std::string list;
    for (const auto& [name, count] : counts) {
        list += (list.empty() ? "" : ", ") + printable(name) + " (" + std::to_string(count) + ')';
    }
    return list;
}

void print_by_class(std::ostream& out, std::string_view title, const CountsByClass& classes) {
    if (!classes.empty()) out << title << ":\n";
    for (const auto& [class_name, counts] : classes) {
        out << "  " << printable(class_name) << ": " << count_list(counts) << '\n';
    }
}

/// Maps hold bytes that are not UTF-8.
std::string json_text(const nlohmann::json& json, int indent = -1) {
    return json.dump(indent, ' ', false, nlohmann::json::error_handler_t::replace);
}

/// Graphviz reads a JSON string as its own.
std::string dot_text(const std::string& text) {
    return json_text(text);
}

}  // namespace

std::string counted(std::size_t count, std::string_view one, std::string_view many) {
    return std::to_string(count) + ' ' + std::string{count == 1 ? one : many};
}

void print_review(std::ostream& out, const World& world, const Review& review) {
    for (const Warning& warning : review.warnings) {
        out << warning.place.text() << ": warning: " << warning.text << " [" << warning.kind << "]\n";
    }
    print_by_class(out, "Inputs passed to the game", review.cues);
    print_by_class(out, "Outputs that the game or a script must fire", review.game_outputs);
    if (!review.props.empty()) out << "Classes left to the game:\n  " << count_list(review.props) << '\n';

    out << counted(world.written.entities, "entity", "entities") << ", "
        << counted(world.written.connections, "connection", "connections") << ", "
        << counted(world.scene->level->solids().size(), "solid", "solids") << ", "
        << counted(review.warnings.size(), "warning", "warnings") << '\n';
}

void print_review_json(std::ostream& out, const World& world, const Review& review) {
    nlohmann::json warnings = nlohmann::json::array();
    for (const Warning& warning : review.warnings) {
        warnings.push_back({{"kind", warning.kind},
                            {"file", warning.place.file},
                            {"line", warning.place.line},
                            {"message", warning.text}});
    }
    const nlohmann::json report{{"entities", world.written.entities},
                                {"connections", world.written.connections},
                                {"solids", world.scene->level->solids().size()},
                                {"warnings", warnings},
                                {"cues", review.cues},
                                {"game_outputs", review.game_outputs},
                                {"props", review.props}};
    out << json_text(report, 2) << '\n';
}

void print_wiring_graph(std::ostream& out, const World& world) {
    const Scene& scene = *world.scene;
    std::map<std::string, std::string, NameOrder> nodes;
    const auto node_for = [&](const std::string& key, const std::string& label, std::string_view style) {
        const auto [entry, is_new] = nodes.try_emplace(key, 'n' + std::to_string(nodes.size()));
        if (is_new) out << "  " << entry->second << " [label=" << dot_text(label) << style << "];\n";
        return entry->second;
    };
    const auto entity_node = [&](const Entity& entity) {
        if (entity.name.empty()) return node_for('\n' + text_of(entity.id), authored_class(entity), "");
        return node_for(entity.name, entity.name + '\n' + authored_class(entity), "");
    };
    const auto target_node = [&](const Entity& owner, const std::string& target) {
        if (same_name(target, "!self")) return entity_node(owner);
        if (nodes.contains(target)) return nodes.at(target);
        const Entity* first = find_target(scene, target);
        if (first && same_name(first->name, target)) return entity_node(*first);
        return node_for(target, target, first || target.starts_with('!') ? ", style=dashed" : ", color=red");
    };

    out << "digraph wiring {\n  rankdir=LR;\n  node [shape=box];\n";
    for (const EntityId id : scene.entities.all()) {
        const Entity& owner = *scene.entities.find(id);
        for (const Connection& connection : owner.connections) {
            std::string label = connection.output + " > " + connection.input;
            if (!connection.parameter.empty()) label += '(' + connection.parameter + ')';
            if (connection.delay > 0) label += " +" + number_text(connection.delay) + " s";
            const std::string from = entity_node(owner);
            const std::string to = target_node(owner, connection.target);
            out << "  " << from << " -> " << to << " [label=" << dot_text(label) << "];\n";
        }
    }
    out << "}\n";
}

}  // namespace ilk
