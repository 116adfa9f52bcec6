#include "tools/check/check.hpp"

#include <fstream>
#include <iostream>

#include "server/world/source_files.hpp"
#include "tools/check/printing.hpp"

namespace ilk {
namespace {

void write_graph(const std::string& file, const World& world) {
    // `--graph a.vmf b.vmf` is a slip, and must not cost a map.
    for (const std::string_view extension : {".toml", ".vmf", ".ent", ".lua"}) {
        if (has_extension(file, extension)) throw FileError{{file}, "is named as a world is, so no graph goes there"};
    }
    std::ofstream out{file};
    print_wiring_graph(out, world);
    if (!out.flush()) throw FileError{{file}, "cannot be written: " + std::generic_category().message(errno)};
}

}  // namespace

int run_check(const CheckOptions& options) {
    const World world = load_world(options.file);
    if (options.graph == "-") {
        print_wiring_graph(std::cout, world);
        return 0;
    }
    if (!options.graph.empty()) write_graph(options.graph, world);
    (options.json ? print_review_json : print_review)(std::cout, world, review_world(world));
    return 0;
}

}  // namespace ilk
