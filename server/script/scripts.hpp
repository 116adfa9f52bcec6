#pragma once

#include <stdexcept>

#include "server/room/scripting.hpp"

namespace ilk {

/// Of all a world's scripts together. Each call loads them anew, so their size is part of its cost.
inline constexpr std::size_t max_script_bytes = std::size_t{256} << 10U;

struct ScriptFile {
    std::string name;  ///< Errors give it, and go into recordings, so it must not depend on the machine.
    std::string_view text;
};

class ScriptError : public std::runtime_error {
public:
    ScriptError(std::string in_file, int on_line, const std::string& cause)
        : std::runtime_error(cause), file(std::move(in_file)), line(on_line) {}

    std::string file;
    int line;  ///< 0 means the whole file.
};

/// Compiles Lua files and tries their top level, in order. Throws ScriptError.
[[nodiscard]] std::shared_ptr<const Scripts> load_scripts(std::span<const ScriptFile> files);

}  // namespace ilk
