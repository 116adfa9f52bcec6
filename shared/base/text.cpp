#include "shared/base/text.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

namespace ilk {
namespace {

unsigned char folded(char letter) {
    const bool capital = letter >= 'A' && letter <= 'Z';
    return static_cast<unsigned char>(capital ? letter - 'A' + 'a' : letter);
}

}  // namespace

bool same_name(std::string_view left, std::string_view right) {
    return std::ranges::equal(left, right, {}, folded, folded);
}

bool NameOrder::operator()(std::string_view left, std::string_view right) const {
    return std::ranges::lexicographical_compare(left, right, {}, folded, folded);
}

bool matches_name(std::string_view pattern, std::string_view name) {
    const std::size_t star = pattern.find('*');
    if (star == std::string_view::npos) return same_name(pattern, name);
    return same_name(pattern.substr(0, star), name.substr(0, star));
}

std::vector<std::string_view> words_of(std::string_view text, std::string_view separators) {
    std::vector<std::string_view> words;
    while (!text.empty()) {
        const std::size_t end = std::min(text.find_first_of(separators), text.size());
        if (end > 0) words.push_back(text.substr(0, end));
        text.remove_prefix(std::min(end + 1, text.size()));
    }
    return words;
}

float leading_number(std::string_view text) {
    text.remove_prefix(std::min(text.find_first_not_of(" \t+"), text.size()));
    float number = 0;
    std::from_chars(text.data(), text.data() + text.size(), number);
    return std::isfinite(number) ? number : 0;
}

std::string number_text(float number) {
    std::array<char, 32> digits{};
    const auto written =
        std::to_chars(digits.data(), digits.data() + digits.size(), number, std::chars_format::general, 6);
    return {digits.data(), written.ptr};
}

}  // namespace ilk
