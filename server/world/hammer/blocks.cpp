#include "server/world/hammer/blocks.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>

#include "server/world/limits.hpp"
#include "shared/base/text.hpp"

namespace ilk::hammer {
namespace {

/// Real maps of the largest size have under half as many.
constexpr std::size_t max_map_items = 20'000'000;

bool is_space(char letter) {
    return letter == ' ' || (letter >= '\t' && letter <= '\r');
}

class BlockParser {
public:
    BlockParser(std::string_view text, const std::string& file) : text_(text), file_(file) {}

    std::vector<Block> parse_file() {
        Block top;
        while (skip_to_token()) {
            if (text_[at_] == '}') fail(line_, "this '}' closes nothing");
            parse_item(top, 0);
        }
        return std::move(top.blocks);
    }

private:
    [[noreturn]] void fail(int line, const std::string& cause) const {
        throw FileError{{file_, line}, cause};
    }

    /// False at the end of the file.
    bool skip_to_token() {
        while (at_ < text_.size()) {
            if (text_[at_] == '/' && text_.substr(at_, 2) == "//") {
                at_ = std::min(text_.find('\n', at_), text_.size());
            } else if (is_space(text_[at_])) {
                line_ += text_[at_++] == '\n' ? 1 : 0;
            } else {
                return true;
            }
        }
        return false;
    }

    /// Some editors write `\"` for a quote, while in the rest a path may end in a backslash.
    [[nodiscard]] bool is_escaped_quote(std::size_t quote) const {
        if (text_[quote - 1] != '\\') return false;
        const std::size_t next = text_.find_first_not_of(" \t", quote + 1);
        return next != std::string_view::npos && text_[next] != '\r' && text_[next] != '\n';
    }

    std::string_view read_quoted() {
        const int first_line = line_;
        const std::size_t start = ++at_;
        for (; at_ < text_.size(); ++at_) {
            if (text_[at_] == '\n') ++line_;
            if (text_[at_] == '"' && !is_escaped_quote(at_)) return text_.substr(start, at_++ - start);
        }
        fail(first_line, "the file ends inside the text that starts here; is it cut short?");
    }

    std::string_view read_text() {
        if (text_[at_] == '"') return read_quoted();
        const std::size_t start = at_;
        while (at_ < text_.size() && !is_space(text_[at_]) && text_[at_] != '{' && text_[at_] != '}' &&
               text_[at_] != '"') {
            ++at_;
        }
        return text_.substr(start, at_ - start);
    }

    void parse_item(Block& outer, int depth) {
        if (++items_ > max_map_items) fail(line_, "more than the limit of 20 million keys and blocks");
        const int line = line_;
        const std::string_view name = read_text();
        if (!skip_to_token()) fail(line, "the file ends after " + in_quotes(name) + "; is it cut short?");

        if (text_[at_] == '{') {
            parse_block(outer.blocks.emplace_back(Block{.name = name, .line = line}), depth + 1);
        } else if (depth == 0) {
            fail(line, "this is not a Hammer map: " + in_quotes(name) + " is not followed by '{'");
        } else if (text_[at_] == '}') {
            fail(line, in_quotes(name) + " has no value");
        } else {
            outer.pairs.push_back({name, read_text(), line});
        }
    }

    void parse_block(Block& block, int depth) {
        if (depth > max_nesting)
            fail(line_, "blocks are nested more than " + std::to_string(max_nesting) + " deep");
        ++at_;
        while (skip_to_token()) {
            if (text_[at_] == '}') {
                ++at_;
                return;
            }
            parse_item(block, depth);
        }
        fail(line_, "the file ends inside the block that starts on line " + std::to_string(block.line) +
                        "; is it cut short?");
    }

    std::string_view text_;
    const std::string& file_;
    std::size_t at_ = 0;
    int line_ = 1;
    std::size_t items_ = 0;
};

}  // namespace

std::string_view Block::text(std::string_view key) const {
    const auto found = std::find_if(pairs.rbegin(), pairs.rend(),
                                    [&](const Pair& pair) { return same_name(pair.key, key); });
    return found == pairs.rend() ? std::string_view{} : found->value;
}

const Block* Block::inner(std::string_view block_name) const {
    const auto found =
        std::ranges::find_if(blocks, [&](const Block& block) { return same_name(block.name, block_name); });
    return found == blocks.end() ? nullptr : &*found;
}

std::vector<Block> parse_blocks(std::string_view text, const std::string& file) {
    constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
    if (text.starts_with(byte_order_mark)) text.remove_prefix(byte_order_mark.size());
    // A lump taken from a compiled map ends in a zero.
    text = text.substr(0, text.find_last_not_of(std::string_view{"\0\x1A\r\n", 4}) + 1);

    const std::size_t zero = text.find('\0');
    if (zero != std::string_view::npos) {
        const auto line = static_cast<int>(std::ranges::count(text.substr(0, zero), '\n')) + 1;
        throw FileError{{file, line},
                        "this is not a Hammer map: it has a zero byte, as compiled maps and UTF-16 do"};
    }
    return BlockParser{text, file}.parse_file();
}

std::vector<double> numbers_in(std::string_view text) {
    std::vector<double> numbers;
    const char* const end = text.data() + text.size();
    for (const char* at = text.data(); at != end;) {
        if (is_space(*at) || *at == '(' || *at == ')' || *at == '[' || *at == ']' || *at == '+') {
            ++at;
            continue;
        }
        double number = 0;
        const std::from_chars_result read = std::from_chars(at, end, number);
        if (read.ec != std::errc{} || !std::isfinite(number)) break;
        numbers.push_back(number);
        at = read.ptr;
    }
    return numbers;
}

}  // namespace ilk::hammer
