#pragma once

#include <string>

namespace ilk {

/// What TOML files hold, as far as can be told without parsing them.
struct TomlCounts {
    std::size_t values = 0;  ///< Tables and lists are values too.
    std::size_t solids = 0;
    std::size_t entities = 0;
};

/// Adds what `text` holds to `counts`. Throws FileError at the line that passes a limit, since a parse takes
/// a hundred bytes for each value, and overflows the stack on deeply dotted keys.
void survey_toml(std::string_view text, const std::string& file, TomlCounts& counts);

}  // namespace ilk
