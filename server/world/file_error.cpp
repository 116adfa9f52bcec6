#include "server/world/file_error.hpp"

#include <algorithm>
#include <numeric>
#include <vector>

#include "shared/base/text.hpp"

namespace ilk {
namespace {

constexpr std::size_t longest_quote = 80;

std::size_t edit_distance(std::string_view left, std::string_view right) {
    std::vector<std::size_t> row(right.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    for (std::size_t i = 0; i < left.size(); ++i) {
        std::size_t diagonal = row[0]++;
        for (std::size_t j = 0; j < right.size(); ++j) {
            const std::size_t replaced =
                diagonal + (same_name(left.substr(i, 1), right.substr(j, 1)) ? 0 : 1);
            diagonal = row[j + 1];
            row[j + 1] = std::min({replaced, row[j] + 1, row[j + 1] + 1});
        }
    }
    return row.back();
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
    if (valid.empty()) return message;

    std::vector<std::size_t> distances;
    for (const std::string_view candidate : valid) {
        distances.push_back(edit_distance(name.substr(0, longest_quote), candidate.substr(0, longest_quote)));
    }
    const auto nearest = static_cast<std::size_t>(std::ranges::min_element(distances) - distances.begin());
    return message + "; did you mean " + in_quotes(valid[nearest]) + '?';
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
