#pragma once

#include <optional>
#include <set>

#include "server/world/toml_survey.hpp"
#include "server/world/world.hpp"

namespace ilk {

/// Hands the loaders their files, from a disk, from memory or from an earlier load, and keeps what they read.
/// A file's key is its path from the first file's folder.
class SourceFiles {
public:
    explicit SourceFiles(const std::filesystem::path& main_file);
    /// `more` must outlive it.
    explicit SourceFiles(WorldSource source, const PackedFiles* more = nullptr)
        : source_(std::move(source)), packed_(more) {}

    [[nodiscard]] const std::string& main() const { return source_.main; }
    [[nodiscard]] WorldSource take_source() { return std::move(source_); }

    /// The key of the file that the file `from` calls `path`.
    [[nodiscard]] static std::string key_beside(const std::string& from, std::string path);
    /// As the user would name the file.
    [[nodiscard]] std::string shown(const std::string& key) const;

    /// Null if there is no such file. Letter case is forgiven, as it is where most maps are made.
    [[nodiscard]] const std::string* find(const std::string& key);
    /// For a file that must be there. `asker` is where it was named.
    [[nodiscard]] const std::string& read(const std::string& key, const FilePlace& asker);

    TomlCounts toml_counts;

private:
    [[nodiscard]] const std::string* keep(const std::string& key, std::string bytes);

    WorldSource source_;
    const PackedFiles* packed_ = nullptr;
    std::optional<std::filesystem::path> folder_;
    std::set<std::string> missing_;  ///< Finding that out takes a look through every folder on the way.
    std::size_t bytes_read_ = 0;
};

[[nodiscard]] bool has_extension(const std::string& path, std::string_view extension);

}  // namespace ilk
