#pragma once

#include <span>
#include <stdexcept>
#include <string>
#include <string_view>

namespace ilk {

/// Where in a file something was written.
struct FilePlace {
    std::string file;
    int line = 0;  ///< From 1; 0 means the whole file.

    /// "file:line".
    [[nodiscard]] std::string text() const;
};

/// A fault in a file that a user wrote. what() is "file:line: cause".
class FileError : public std::runtime_error {
public:
    FileError(const FilePlace& place, const std::string& cause);
};

[[noreturn]] void refuse_more(const FilePlace& place, std::size_t limit, const std::string& things);

/// "unknown `kind` 'name'; did you mean 'nearest'?", and the choices if none is close.
[[nodiscard]] std::string unknown_name(std::string_view kind, std::string_view name,
                                       std::span<const std::string_view> valid);

/// Whether one letter too many, too few, wrong or out of place has made `written` of `meant`. Names that
/// differ in a digit are a series, and most short words are one letter from another.
[[nodiscard]] bool is_slip_for(std::string_view written, std::string_view meant);

/// A user's text in quotes, shortened and with control characters escaped, so that a message stays one line.
[[nodiscard]] std::string in_quotes(std::string_view text);

}  // namespace ilk
