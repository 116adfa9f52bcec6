#include "server/world/file_error.hpp"

#include <algorithm>
#include <vector>

#include "shared/base/text.hpp"

namespace ilk {
namespace {

constexpr std::size_t longest_quote = 80;
constexpr std::size_t most_choices = 48;

/// Two letters that have changed places count as one slip.
std::size_t edit_distance(std::string_view left, std::string_view right) {
    const auto same = [&](std::size_t i, std::size_t j) {
        return same_name(left.substr(i - 1, 1), right.substr(j - 1, 1));
    };
    const std::size_t width = right.size() + 1;
    std::vector<std::size_t> table((left.size() + 1) * width);
    const auto at = [&](std::size_t i, std::size_t j) -> std::size_t& { return table[i * width + j]; };
    for (std::size_t i = 0; i <= left.size(); ++i) {
        for (std::size_t j = 0; j <= right.size(); ++j) {
            at(i, j) = i + j;
            if (i == 0 || j == 0) continue;
            at(i, j) =
                std::min({at(i - 1, j - 1) + (same(i, j) ? 0 : 1), at(i - 1, j) + 1, at(i, j - 1) + 1});
            const bool swapped = i > 1 && j > 1 && same(i, j - 1) && same(i - 1, j);
            if (swapped) at(i, j) = std::min(at(i, j), at(i - 2, j - 2) + 1);
        }
    }
    return at(left.size(), right.size());
}

std::string choices(std::span<const std::string_view> valid) {
    std::string text = " The choices are ";
    for (const std::string_view& name : valid) {
        text += in_quotes(name) + (&name == &valid.back() ? "." : ", ");
    }
    return text;
}

}  // namespace

std::string FilePlace::text() const {
    return line > 0 ? file + ':' + std::to_string(line) : file;
}

FileError::FileError(const FilePlace& place, const std::string& cause)
    : std::runtime_error{place.text() + ": " + cause} {}

void refuse_more(const FilePlace& place, std::size_t limit, const std::string& things) {
    throw FileError{place, "more than the limit of " + std::to_string(limit) + ' ' + things};
}

std::string unknown_name(std::string_view kind, std::string_view name,
                         std::span<const std::string_view> valid) {
    std::string message = "unknown " + std::string{kind} + ' ' + in_quotes(name);
    if (valid.empty()) return message + '.';

    std::vector<std::size_t> distances;
    for (const std::string_view candidate : valid) {
        distances.push_back(edit_distance(name.substr(0, longest_quote), candidate.substr(0, longest_quote)));
    }
    const auto nearest = static_cast<std::size_t>(std::ranges::min_element(distances) - distances.begin());
    message += "; did you mean " + in_quotes(valid[nearest]) + '?';

    // Beyond one slip it is more likely another word for the thing, and the nearest may be no help.
    const bool is_a_guess = distances[nearest] > 1 && valid.size() > 1 && valid.size() <= most_choices;
    return is_a_guess ? message + choices(valid) : message;
}

bool is_slip_for(std::string_view written, std::string_view meant) {
    constexpr std::size_t fewest_letters = 3;
    const std::size_t shorter = std::min(written.size(), meant.size());
    const std::size_t longer = std::max(written.size(), meant.size());
    if (shorter < fewest_letters || longer > shorter + 1 || longer > longest_quote) return false;
    if (longer == fewest_letters && !std::ranges::is_permutation(written, meant)) return false;

    const auto digits_of = [](std::string_view name) {
        std::string digits{name};
        std::erase_if(digits, [](char letter) { return letter < '0' || letter > '9'; });
        return digits;
    };
    return digits_of(written) == digits_of(meant) && edit_distance(written, meant) == 1;
}

std::string in_quotes(std::string_view text) {
    std::string shown = "'";
    for (const char letter : text.substr(0, longest_quote)) {
        const auto code = static_cast<unsigned char>(letter);
        const bool is_control = code < ' ' || code == 0x7f;
        shown += is_control ? '\\' + std::to_string(code) : std::string{letter};
    }
    return shown + (text.size() > longest_quote ? "...'" : "'");
}

}  // namespace ilk
