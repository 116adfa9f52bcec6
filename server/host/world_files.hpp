#pragma once

#include "server/world/world.hpp"

namespace ilk {

/// The server's world as it stands on disk, or the built-in one. Its calls block, and are for one thread at a
/// time.
class WorldFiles {
public:
    /// `main` is empty for the built-in world.
    explicit WorldFiles(std::filesystem::path main) : main_(std::move(main)) {}

    /// Throws FileError.
    [[nodiscard]] std::shared_ptr<const World> load();

    /// Logs what is wrong with a broken world, and gives null for it.
    [[nodiscard]] std::shared_ptr<const World> reload();

    /// To be called now and then. Gives the world once its files have changed and then kept still, since an
    /// editor may save in several steps.
    [[nodiscard]] std::shared_ptr<const World> reload_if_changed();

    /// Why the last reload failed, if it did.
    [[nodiscard]] const std::string& fault() const { return fault_; }

private:
    using Stamps = std::vector<std::pair<std::filesystem::file_time_type, std::uintmax_t>>;
    [[nodiscard]] Stamps stamps() const;
    [[nodiscard]] std::shared_ptr<const World> try_to_load();

    std::filesystem::path main_;
    std::shared_ptr<const World> loaded_;
    Stamps seen_;
    Stamps tried_;
    std::string fault_;
};

}  // namespace ilk
