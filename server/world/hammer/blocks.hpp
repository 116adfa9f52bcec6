#pragma once

#include <span>
#include <vector>

#include "server/world/file_error.hpp"

namespace ilk::hammer {

struct Pair {
    std::string_view key;
    std::string_view value;
    int line = 0;
};

/// `name { "key" "value" ... inner { ... } }`. Its text is the file's, which must outlive it.
struct Block {
    std::string_view name;  ///< Empty in an entity dump.
    int line = 0;
    std::vector<Pair> pairs;
    std::vector<Block> blocks;

    /// The last value of `key`, or an empty one.
    [[nodiscard]] std::string_view text(std::string_view key) const;
    [[nodiscard]] const Block* inner(std::string_view block_name) const;
};

/// The top-level blocks of a map. `file` is for messages.
[[nodiscard]] std::vector<Block> parse_blocks(std::string_view text, const std::string& file);

/// The numbers in `text`, whatever brackets and spaces are between them, up to the first thing that is none.
[[nodiscard]] std::vector<double> numbers_in(std::string_view text);

}  // namespace ilk::hammer
