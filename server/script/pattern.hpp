#pragma once

#include "server/script/sandbox.hpp"

namespace ilk::lua {

/// A Lua pattern at work on one text. Lua's own matcher can backtrack for hours with no way to stop it; this
/// one pays for each letter that it tests. A bad pattern raises a Lua error.
class Matcher {
public:
    struct Capture {
        std::size_t begin = 0;
        std::size_t end = 0;
        bool is_position = false;
    };

    /// Both texts must outlive it. The pattern comes without its leading `^`.
    Matcher(lua_State* state, std::string_view text, std::string_view pattern);

    /// Where a match that starts at `begin` ends.
    [[nodiscard]] std::optional<std::size_t> match_at(std::size_t begin) { return match_from(0, begin); }
    /// Of the last match.
    [[nodiscard]] const std::vector<Capture>& captures() const { return captures_; }

private:
    enum class Kind : std::uint8_t { Letter, Open, Close, Balanced, Frontier, SameAsCapture, End };

    struct Item {
        Kind kind = Kind::Letter;
        std::string_view letters;  ///< As written: `a`, `.`, `%d` or `[a-z]`; for `Balanced`, its pair.
        char repeat = 0;           ///< `?`, `*`, `+`, `-` or none.
        std::size_t capture = 0;
    };

    // These take what they read off the front of `pattern`.
    [[nodiscard]] Item read_item(std::string_view& pattern);
    [[nodiscard]] Item read_bracket(std::string_view& pattern);
    [[nodiscard]] std::string_view read_letters(std::string_view& pattern) const;

    [[nodiscard]] bool allows(const Item& item, char letter) const;
    [[nodiscard]] bool allows_at(const Item& item, std::size_t at) const;
    [[nodiscard]] std::optional<std::size_t> pass(const Item& item, std::size_t at);
    [[nodiscard]] std::optional<std::size_t> pass_balanced(const Item& item, std::size_t at) const;
    [[nodiscard]] std::optional<std::size_t> match_from(std::size_t index, std::size_t at);
    [[nodiscard]] std::optional<std::size_t> match_repeated(std::size_t index, std::size_t at);

    lua_State* state_;
    Sandbox& box_;
    std::string_view text_;
    std::vector<Item> items_;
    std::vector<Capture> captures_;
    std::vector<std::size_t> unclosed_;
};

}  // namespace ilk::lua
