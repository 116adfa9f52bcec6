#include "server/host/world_files.hpp"

#include <spdlog/spdlog.h>

namespace ilk {
namespace {

WorldSource built_in_world() {
    return {"heist.toml",
            {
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

}  // namespace

std::shared_ptr<const World> WorldFiles::load() {
    auto world = std::make_shared<const World>(main_.empty() ? load_world_source(built_in_world())
                                                             : load_world(main_));
    if (!loaded_ || loaded_->source != world->source) log_warnings(*world);
    loaded_ = world;
    return world;
}

std::shared_ptr<const World> WorldFiles::try_to_load() {
    try {
        std::shared_ptr<const World> world = load();
        if (!fault_.empty()) spdlog::info("the world's files are sound again");
        fault_.clear();
        return world;
    } catch (const FileError& error) {
        if (fault_ != error.what()) spdlog::error("{}; the old world goes on", error.what());
        fault_ = error.what();
        return nullptr;
    }
}

std::shared_ptr<const World> WorldFiles::reload() {
    fault_.clear();
    return try_to_load();
}

WorldFiles::Stamps WorldFiles::stamps() const {
    Stamps stamps;
    for (const auto& [name, text] : loaded_->source.files) {
        const std::filesystem::path file = main_.parent_path() / name;
        std::error_code missing;
        stamps.emplace_back(std::filesystem::last_write_time(file, missing),
                            std::filesystem::file_size(file, missing));
    }
    return stamps;
}

std::shared_ptr<const World> WorldFiles::reload_if_changed() {
    const Stamps before = std::exchange(seen_, stamps());
    // A broken world is tried again each time: its fault may be in a file that the old one never read.
    if (seen_ != before || (seen_ == tried_ && fault_.empty())) return nullptr;
    tried_ = seen_;
    const std::shared_ptr<const World> old = loaded_;
    std::shared_ptr<const World> world = try_to_load();
    return world && world->source != old->source ? world : nullptr;
}

}  // namespace ilk
