#pragma once

#include <optional>

#include "platform/files.hpp"
#include "protocol/seal/token.hpp"
#include "server/database/sqlite.hpp"
#include "server/store/saves/rows.hpp"

namespace ilk {

inline constexpr std::string_view save_file_name = "rooms.sqlite";

/// The rows of every room, in a folder that no other server has. For one thread at a time.
///
/// Updating rows in place would write a page for each. So a group of changes is appended to the table
/// `journal` as one value, and only now and then are the latest of them folded into the table `state`.
class Database {
public:
    /// Throws FileError, and then has changed no save that was there.
    explicit Database(const std::filesystem::path& folder);

    /// When it returns, all changes so far are on disk. If it throws SqliteError, the next write tries them
    /// again.
    void write(Rows changes, std::span<const TokenUse> tokens = {});
    /// Leaves the journal empty. Throws as write() does.
    void fold();

    /// With every change, written or not. Throws SqliteError or Malformed.
    [[nodiscard]] Rows read(const std::string& room) const;

    /// The used tokens that had not expired when the folder was opened.
    [[nodiscard]] std::vector<TokenUse> take_earlier_tokens() { return std::move(earlier_tokens_); }

private:
    void open(const std::filesystem::path& file);
    void check_and_read_journal();
    void read_tokens();
    void write_tokens();

    FolderLock lock_;
    std::optional<Sqlite> sqlite_;
    std::optional<Statement> append_;

    std::vector<TokenUse> earlier_tokens_;
    std::vector<TokenUse> unwritten_tokens_;
    Rows unfolded_;
    std::size_t journal_bytes_ = 0;
    bool journal_lacks_some_ = false;
};

}  // namespace ilk
