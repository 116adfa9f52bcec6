#pragma once

#include <doctest/doctest.h>

#include <sstream>

#include "server/world/world.hpp"

namespace ilk::test {

inline std::filesystem::path in_docs(std::string_view name) {
    return std::filesystem::path{INTERLOCK_SOURCE_DIR} / "docs" / name;
}

inline std::vector<std::string> split(const std::string& text, char separator) {
    std::vector<std::string> parts;
    std::istringstream stream{text};
    for (std::string part; std::getline(stream, part, separator);) {
        parts.push_back(part);
    }
    return parts;
}

/// The page's fenced blocks in that language, in order.
inline std::vector<std::string> blocks_of(std::string_view page, const std::string& language) {
    std::vector<std::string> blocks;
    bool inside = false;
    for (const std::string& line : split(read_user_file(in_docs(page)), '\n')) {
        if (line.starts_with("```")) {
            inside = line == "```" + language;
            if (inside) blocks.emplace_back();
        } else if (inside) {
            blocks.back() += line + '\n';
        }
    }
    return blocks;
}

}  // namespace ilk::test
