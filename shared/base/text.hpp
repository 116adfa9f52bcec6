#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace ilk {

/// Names ignore ASCII case, and only that: the result must not depend on a locale.
[[nodiscard]] bool same_name(std::string_view left, std::string_view right);

struct NameOrder {
    using is_transparent = void;
    [[nodiscard]] bool operator()(std::string_view left, std::string_view right) const;
};

/// A `*` in `pattern` matches whatever remains of `name`; anything after the `*` is ignored.
[[nodiscard]] bool matches_name(std::string_view pattern, std::string_view name);

/// What lies between any of the separators, less the empty parts.
[[nodiscard]] std::vector<std::string_view> words_of(std::string_view text, std::string_view separators);

/// Reads as many leading characters as make a number, and gives 0 if none do. Maps rely on that.
[[nodiscard]] float leading_number(std::string_view text);

/// As printf's %g, in any locale.
[[nodiscard]] std::string number_text(float number);

}  // namespace ilk
