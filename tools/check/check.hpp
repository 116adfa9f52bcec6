#pragma once

#include <filesystem>
#include <string>

namespace ilk {

struct CheckOptions {
    std::string file;
    bool json = false;
    std::string graph;  ///< The file to write the wiring to. "-" is standard output, in place of the report.
    std::string geometry;  ///< The file to write the solids to, as clients are sent them.
};

/// `interlock check`. Warnings do not fail it; a world that does not load throws.
int run_check(const CheckOptions& options);

/// The file itself, unless it is a scenario that keeps its world in another.
[[nodiscard]] std::filesystem::path world_file_of(const std::filesystem::path& file);

}  // namespace ilk
