#include "tools/check/check.hpp"

#include <fstream>
#include <iostream>

#include <sstream>
#include "server/world/source_files.hpp"
#include "server/world/toml_node.hpp"
#include "tools/check/printing.hpp"
#include "tools/scenario/scenario.hpp"

namespace ilk {
namespace {

/// What a scenario hands its players.
ItemNames items_of_scenario(const std::filesystem::path& file) {
    ItemNames items;
    if (!has_extension(file.string(), ".toml")) return items;
    const TomlNode top = TomlNode::parse(read_user_file(file), file.string());
    for (const TomlNode& player : top.list("player")) {
        const std::optional<TomlNode> held = player.find("items");
        for (const TomlNode& item : held ? held->members() : std::vector<TomlNode>{}) {
            items.insert(item.key());
        }
    }
    for (const TomlNode& step : top.list("step")) {
        if (same_name(step.text_or("do"), "give")) items.insert(step.text_or("item"));
    }
    return items;
}

/// `kind` names the bytes in a message.
void write_file(const std::string& file, const std::string& kind, std::string_view bytes) {
    // `--graph a.vmf b.vmf` is a slip, and must not cost a map.
    for (const std::string_view extension : {".toml", ".vmf", ".ent", ".lua", ".glb", ".gltf"}) {
        if (has_extension(file, extension))
            throw FileError{{file}, "is named as a world is, so no " + kind + " goes there"};
    }
    std::ofstream out{file, std::ios::binary};
    out << bytes;
    if (!out.flush()) throw FileError{{file}, "cannot be written: " + std::generic_category().message(errno)};
}

void write_graph(const std::string& file, const World& world) {
    std::ostringstream graph;
    print_wiring_graph(graph, world);
    write_file(file, "graph", graph.str());
}

void write_geometry(const CheckOptions& options, const World& world) {
    if (!world.geometry) throw FileError{{options.file}, "has no solids, and so no geometry to write"};
    const std::vector<std::uint8_t>& bytes = world.geometry->bytes();
    write_file(options.geometry, "geometry", std::string{bytes.begin(), bytes.end()});
}

}  // namespace

std::filesystem::path world_file_of(const std::filesystem::path& file) {
    if (!has_extension(file.string(), ".toml")) return file;
    const std::optional<TomlNode> named = TomlNode::parse(read_user_file(file), file.string()).find("world");
    return named ? file.parent_path() / named->text() : file;
}

int run_check(const CheckOptions& options) {
    const World world = load_world(world_file_of(options.file), scenario_keys);
    if (!options.geometry.empty()) write_geometry(options, world);
    if (options.graph == "-") {
        print_wiring_graph(std::cout, world);
        return 0;
    }
    if (!options.graph.empty()) write_graph(options.graph, world);
    const Review review = review_world(world, items_of_scenario(options.file));
    (options.json ? print_review_json : print_review)(std::cout, world, review);
    return 0;
}

}  // namespace ilk
