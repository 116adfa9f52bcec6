#include "server/host/world_files.hpp"

#include <spdlog/spdlog.h>

#include <future>

#include "platform/program.hpp"

namespace ilk {
namespace {

WorldSource built_in_world() {
    return {"heist.toml",
            {
#include <algorithm>
#include <utility>
#include "server/built_in_world.inc"
            }};
}

void log_warnings(const World& world) {
    constexpr std::size_t most_logged = 20;
    for (const Warning& warning :
         std::span{world.warnings}.first(std::min(world.warnings.size(), most_logged))) {
        spdlog::warn("{}: {}", warning.place.text(), warning.text);
    }
    if (world.warnings.size() > most_logged) {
        spdlog::warn("and {} more, which `interlock check` lists", world.warnings.size() - most_logged);
    }
}

/// A load leaves what it keeps strewn among far more that it has freed. Another thread allocates
/// elsewhere, so a copy of its result lies close together, and all else can go back to the system.
std::shared_ptr<const World> load_compactly(const std::filesystem::path& file) {
    const World strewn = std::async(std::launch::async, [&] { return load_world(file); }).get();
    auto world = std::make_shared<World>(strewn);
    world->scene = std::make_shared<const Scene>(*strewn.scene);
    return world;
}

bool pulls_in(const World& world, const std::filesystem::path& file) {
    const auto is_it = [&](const auto& entry) { return same_name(entry.first, file.filename().string()); };
    return std::ranges::any_of(world.source.files, is_it);
}

}  // namespace

auto WorldFiles::read_all() const -> ByFile {
    ByFile worlds;
    if (!main_.empty()) worlds[main_] = load_compactly(main_);
    if (folder_.empty()) {
        if (main_.empty()) worlds[main_] = std::make_shared<const World>(load_world_source(built_in_world()));
        return worlds;
    }

    std::vector<std::pair<std::filesystem::path, FileError>> faults;
    for (const auto& [name, file] : worlds_in(folder_)) {
        if (!main_.empty() && same_name(name, name_of(*worlds[main_]))) continue;
        try {
            worlds.emplace(file, load_compactly(file));
        } catch (const FileError& fault) {
            faults.emplace_back(file, fault);
        }
    }
    // A part of another world need not make sense alone.
    for (const auto& fault : faults) {
        const auto has_it = [&](const auto& entry) { return pulls_in(*entry.second, fault.first); };
        if (std::ranges::none_of(worlds, has_it)) throw FileError{fault.second};
    }
    if (worlds.empty()) throw FileError{{folder_.string()}, "has no .toml, .glb, .gltf, .vmf or .ent file"};
    return worlds;
}

Catalogue WorldFiles::catalogue() const {
    Catalogue offered;
    for (const auto& [file, world] : loaded_) {
        offered.worlds[name_of(*world)] = world;
    }
    offered.by_default = loaded_.contains(main_) ? loaded_.at(main_) : offered.worlds.begin()->second;
    return offered;
}

Catalogue WorldFiles::load() {
    return load(false);
}

Catalogue WorldFiles::load(bool keeps_unchanged) {
    ByFile worlds = read_all();
    for (auto& [file, world] : worlds) {
        const auto old = loaded_.find(file);
        if (old == loaded_.end() || old->second->source != world->source) {
            log_warnings(*world);
        } else if (keeps_unchanged) {
            world = old->second;
        }
    }
    loaded_ = std::move(worlds);
    give_back_free_memory();
    return catalogue();
}

std::optional<Catalogue> WorldFiles::try_to_load(bool keeps_unchanged) {
    try {
        Catalogue offered = load(keeps_unchanged);
        if (!fault_.empty()) spdlog::info("the world's files are sound again");
        fault_.clear();
        return offered;
    } catch (const FileError& error) {
        if (fault_ != error.what()) spdlog::error("{}; the old world goes on", error.what());
        fault_ = error.what();
        return std::nullopt;
    }
}

std::optional<Catalogue> WorldFiles::reload() {
    fault_.clear();
    return try_to_load(false);
}

WorldFiles::Stamps WorldFiles::stamps() const {
    Stamps stamps;
    const auto add = [&](const std::filesystem::path& file) {
        std::error_code missing;
        stamps.emplace_back(std::filesystem::last_write_time(file, missing),
                            std::filesystem::file_size(file, missing));
    };
    // A folder's own time changes when a file comes or goes.
    if (!folder_.empty()) add(folder_);
    for (const auto& [first, world] : loaded_) {
        for (const auto& [name, text] : world->source.files) {
            add(first.parent_path() / name);
        }
    }
    return stamps;
}

std::optional<Catalogue> WorldFiles::reload_if_changed() {
    const Stamps before = std::exchange(seen_, stamps());
    // A broken world is tried again each time: its fault may be in a file that the old one never read.
    if (seen_ != before || (seen_ == tried_ && fault_.empty())) return std::nullopt;
    tried_ = seen_;

    const Catalogue old = catalogue();
    std::optional<Catalogue> offered = try_to_load(true);
    return offered == old ? std::nullopt : offered;
}

}  // namespace ilk
