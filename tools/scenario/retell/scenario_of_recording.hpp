#pragma once

#include <filesystem>
#include <string>

namespace ilk {

struct RetoldScenario {
    std::string text;
    std::size_t expectations = 0;
    /// A recording holds no links and no clients, so a close contest may go the other way. These
    /// expectations are in the text as comments.
    std::size_t not_reproduced = 0;
};

/// Turns a recording into a scenario file that passes. Throws FileError.
[[nodiscard]] RetoldScenario scenario_of_recording(const std::filesystem::path& file);

}  // namespace ilk
