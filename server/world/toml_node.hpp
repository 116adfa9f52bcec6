#pragma once

#include <initializer_list>
#include <memory>
#include <optional>
#include <vector>

#include "server/world/file_error.hpp"
#include "server/world/toml_survey.hpp"
#include "shared/base/value.hpp"

namespace ilk {

/// The numbers that a key may take. Nothing that a user writes needs more than the default.
struct NumberRange {
    double least = -1e9;
    double most = 1e9;
};
inline constexpr NumberRange not_negative{0, 1e9};

/// A table, list or value of a TOML file. Whatever is asked of it that it is not, throws a FileError with its
/// line. Keys and choices ignore letter case. A node keeps its file alive.
class TomlNode {
public:
    /// The file's top-level table. `file` is for messages. Files that share their limits share `counts`.
    [[nodiscard]] static TomlNode parse(std::string_view text, std::string file,
                                        TomlCounts* counts = nullptr);

    /// A table that was typed into another program's box for text, which may hold only one line: so also
    /// `a = 1, b = 2`, with or without braces. Blender 3 has no truth values, so 0 and 1 will do for them.
    [[nodiscard]] static TomlNode parse_property(std::string_view text, const std::string& file);

    [[nodiscard]] FilePlace place() const;
    /// The key that it was written under, or that its list was.
    [[nodiscard]] const std::string& key() const { return key_; }
    [[noreturn]] void fail(const std::string& cause) const;

    // As a table.

    /// Refuses any other key, naming the nearest of these.
    void allow_only(std::span<const std::string_view> keys) const;
    void allow_only(std::initializer_list<std::string_view> keys) const;
    [[nodiscard]] std::optional<TomlNode> find(std::string_view key) const;
    /// For a key that must be there.
    [[nodiscard]] TomlNode at(std::string_view key) const;
    /// In the order of the file.
    [[nodiscard]] std::vector<TomlNode> members() const;
    /// The items under `key`: none if it is absent, and one if it is not a list.
    [[nodiscard]] std::vector<TomlNode> list(std::string_view key) const;

    [[nodiscard]] bool flag_or(std::string_view key, bool otherwise) const;
    [[nodiscard]] float number_or(std::string_view key, float otherwise, NumberRange range = {}) const;
    [[nodiscard]] std::int32_t integer_or(std::string_view key, std::int32_t otherwise,
                                          NumberRange range = {}) const;
    [[nodiscard]] std::string text_or(std::string_view key, std::string otherwise = {}) const;
    [[nodiscard]] Vec3 vector_or(std::string_view key, const Vec3& otherwise) const;
    /// `names` are those of the enumeration's values, in order.
    template <class Enum>
    [[nodiscard]] Enum choice_or(std::string_view key, std::initializer_list<std::string_view> names,
                                 Enum otherwise) const {
        const std::optional<TomlNode> node = find(key);
        return node ? static_cast<Enum>(node->choice({names.begin(), names.size()})) : otherwise;
    }

    // As a value.

    [[nodiscard]] bool is_table() const;
    [[nodiscard]] bool is_list() const;
    [[nodiscard]] bool is_text() const;

    /// Itself alone if it is not a list.
    [[nodiscard]] std::vector<TomlNode> items() const;
    [[nodiscard]] bool flag() const;
    [[nodiscard]] double number(NumberRange range = {}) const;
    [[nodiscard]] std::int64_t integer(NumberRange range = {}) const;
    [[nodiscard]] std::string text() const;
    [[nodiscard]] Vec3 vector() const;
    /// A number, a vector, or a quaternion from `[x, y, z, w]`.
    [[nodiscard]] Value rotation() const;
    /// Which of `names` it is.
    [[nodiscard]] std::size_t choice(std::span<const std::string_view> names) const;
    /// A truth value, a number, text or a vector.
    [[nodiscard]] Value value() const;
    /// Never fails: a date or a huge number comes as text, and a table or any other list as no value.
    [[nodiscard]] Value value_or_spelling() const;

private:
    struct Document;
    TomlNode(std::shared_ptr<const Document> document, const void* node, std::string key);
    [[nodiscard]] static TomlNode parse_surveyed(std::string_view text, std::string file, bool is_property);
    [[noreturn]] void fail_as_not(std::string_view wanted) const;

    std::shared_ptr<const Document> document_;
    const void* node_;  ///< A toml::node, whose header is too heavy to share.
    std::string key_;
};

}  // namespace ilk
