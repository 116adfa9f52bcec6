#include <array>
#include <cctype>

#include "shared/base/random.hpp"
#include "tests/fuzz/target.hpp"

namespace ilk::fuzz {
namespace {

bool is_in_word(char letter) {
    return std::isalnum(static_cast<unsigned char>(letter)) != 0 ||
           std::string_view{"_.-!"}.find(letter) != std::string_view::npos;
}

std::string_view part_around(std::string_view text, std::size_t at, bool (*belongs)(char)) {
    std::size_t begin = at;
    while (begin > 0 && belongs(text[begin - 1])) {
        --begin;
    }
    while (at < text.size() && belongs(text[at])) {
        ++at;
    }
    return text.substr(begin, at - begin);
}

}  // namespace

std::string with_a_word_changed(std::string_view text, std::uint64_t seed) {
    static const std::vector<std::string> words = format_words();
    constexpr std::array<std::string_view, 12> numbers{
        "0", "-1", "2", "0.001", "1e-30", "-0.0", "36000", "1e7", "-1e7", "1e9", "3e38", "2147483647"};
    Random random{seed};
    const auto any_part = [&](bool (*belongs)(char)) {
        return part_around(text, random.below(text.size() + 1), belongs);
    };
    const auto is_in_line = [](char letter) { return letter != '\n'; };

    std::string_view old = any_part(is_in_word);
    const auto is_number = [&] { return old.find_first_of("-0123456789") == 0; };
    // Numbers are few among the letters, and their changes the likeliest to load.
    for (int tries = random.chance(0.5F) ? 20 : 0; tries > 0 && !is_number(); --tries) {
        old = any_part(is_in_word);
    }
    std::string fresh{is_number() ? numbers[random.below(numbers.size())]
                                  : words[random.below(words.size())]};
    if (random.chance(0.2F)) {
        old = any_part(is_in_line);
        fresh = any_part(is_in_line);
    }
    return std::string{text}.replace(static_cast<std::size_t>(old.data() - text.data()), old.size(), fresh);
}

}  // namespace ilk::fuzz
