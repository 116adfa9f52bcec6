#include "server/database/database.hpp"

#include <zlib.h>

#include <algorithm>
#include <array>
#include <ctime>
#include <limits>

#include "protocol/codec/packing.hpp"
#include "server/store/saves/record_packing.hpp"
#include "server/world/file_error.hpp"

namespace ilk {
namespace {

constexpr int application_id = 0x494C4B53;  // "ILKS"
constexpr std::size_t journal_bytes_before_fold = std::size_t{4} << 20U;
constexpr std::array<std::string_view, 6> kind_names{"room",   "entity", "spawned",
                                                     "inputs", "player", "level"};

constexpr const char* create_tables = R"(
    CREATE TABLE state (room TEXT NOT NULL, kind TEXT NOT NULL, name TEXT NOT NULL, data BLOB NOT NULL,
                        checksum INTEGER NOT NULL, PRIMARY KEY (room, kind, name)) WITHOUT ROWID;
    CREATE TABLE journal (position INTEGER PRIMARY KEY, data BLOB NOT NULL, checksum INTEGER NOT NULL);
)";

constexpr const char* create_token_table = R"(
    CREATE TABLE IF NOT EXISTS used_token (expires INTEGER NOT NULL, nonce BLOB NOT NULL, holder BLOB NOT NULL,
                                           PRIMARY KEY (expires, nonce)) WITHOUT ROWID;
)";

std::int64_t seconds_since_1970() {
    return std::time(nullptr);
}

/// SQLite checks its own structure, and not what a value holds.
std::int64_t checksum_of(Packet data, std::string_view name = {}) {
    const uLong of_name = crc32_z(0, reinterpret_cast<const Bytef*>(name.data()), name.size());
    return static_cast<std::int64_t>(crc32_z(of_name, data.data(), data.size()));
}

/// Of a query for room, kind, name, data and checksum.
Rows::value_type checked_row(const Statement& query) {
    const auto* kind = std::ranges::find(kind_names, query.text(1));
    RowKey key{query.text(0), static_cast<RowKind>(kind - kind_names.begin()), query.text(2)};
    const Packet data = query.blob(3);
    if (kind == kind_names.end() || checksum_of(data, key.name) != query.number(4)) {
        throw Malformed{"a row of room " + in_quotes(key.room) + " is damaged"};
    }
    return {std::move(key), Bytes{data.begin(), data.end()}};
}

template <class Work>
void in_one_transaction(Sqlite& sqlite, Work work) {
    try {
        sqlite.run("BEGIN IMMEDIATE");
        work();
        sqlite.run("COMMIT");
    } catch (const SqliteError&) {
        sqlite.roll_back();
        throw;
    }
}

FolderLock make_and_lock(const std::filesystem::path& folder) {
    try {
        std::filesystem::create_directories(folder);
        return FolderLock{folder};
    } catch (const std::system_error& error) {
        const bool is_taken = error.code() == std::errc::operation_would_block;
        throw FileError{{folder.string()},
                        is_taken ? "another server is using this folder"
                                 : "cannot save there: " + error.code().message()};
    }
}

}  // namespace

Database::Database(const std::filesystem::path& folder) : lock_(make_and_lock(folder)) {
    const std::filesystem::path file = folder / save_file_name;
    try {
        open(file);
    } catch (const std::runtime_error& error) {
        throw FileError{{file.string()}, error.what() + std::string{"; the save is left as it is"}};
    }
}

void Database::open(const std::filesystem::path& file) {
    const bool has_log = std::filesystem::exists(file.string() + "-wal");
    Sqlite& sqlite = sqlite_.emplace(file);
    sqlite.tidy_on_close(!has_log);
    sqlite.run("PRAGMA busy_timeout = 1000");

    const bool is_new =
        sqlite.ask("SELECT count(*) FROM sqlite_schema") == "0" && sqlite.ask("PRAGMA user_version") == "0";
    if (!is_new) check_and_read_journal();

    sqlite.tidy_on_close(true);
    sqlite.run("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA secure_delete = OFF");
    // This also finds out now whether the file can be written.
    sqlite.run("BEGIN IMMEDIATE");
    if (is_new) {
        sqlite.run(create_tables);
        sqlite.run("PRAGMA application_id = " + std::to_string(application_id));
    }
    sqlite.run(create_token_table);
    read_tokens();
    // An earlier format's rows are read as they are. Its own server must not misread what is written from now
    // on.
    sqlite.run("PRAGMA user_version = " + std::to_string(save_version));
    sqlite.run("COMMIT");
    append_ = sqlite.prepare("INSERT INTO journal (data, checksum) VALUES (?, ?)");
}

void Database::check_and_read_journal() {
    require(sqlite_->ask("PRAGMA application_id") == std::to_string(application_id),
            "it is not an Interlock save");
    require_known_format(std::stoll(sqlite_->ask("PRAGMA user_version")));
    require(sqlite_->ask("PRAGMA quick_check(1)") == "ok", "it is damaged");

    Statement rows = sqlite_->prepare("SELECT room, kind, name, data, checksum FROM state");
    while (rows.step()) {
        std::ignore = checked_row(rows);
    }
    Statement groups = sqlite_->prepare("SELECT data, checksum FROM journal ORDER BY position");
    while (groups.step()) {
        const Packet data = groups.blob(0);
        require(checksum_of(data) == groups.number(1), "its journal is damaged");
        // The copy is aligned, which SQLite's own bytes may not be.
        overwrite(unfolded_, decode_group({data.begin(), data.end()}));
        journal_bytes_ += data.size();
    }
}

void Database::read_tokens() {
    Statement query = sqlite_->prepare("SELECT expires, nonce, holder FROM used_token WHERE expires > ?");
    query.with(seconds_since_1970());
    while (query.step()) {
        TokenUse use{.expires = static_cast<std::uint64_t>(query.number(0))};
        require(query.blob(1).size() == use.nonce.size() && query.blob(2).size() == use.holder.size(),
                "a used token is damaged");
        std::ranges::copy(query.blob(1), use.nonce.begin());
        std::ranges::copy(query.blob(2), use.holder.begin());
        earlier_tokens_.push_back(use);
    }
}

void Database::write_tokens() {
    constexpr std::uint64_t latest = std::numeric_limits<std::int64_t>::max();
    if (unwritten_tokens_.empty()) return;
    in_one_transaction(*sqlite_, [&] {
        sqlite_->prepare("DELETE FROM used_token WHERE expires <= ?").with(seconds_since_1970()).step();
        Statement put = sqlite_->prepare("REPLACE INTO used_token VALUES (?, ?, ?)");
        for (const TokenUse& use : unwritten_tokens_) {
            const auto expires = static_cast<std::int64_t>(std::min(use.expires, latest));
            put.with(expires, Packet{use.nonce}, Packet{use.holder}).step();
        }
    });
    unwritten_tokens_.clear();
}

void Database::write(Rows changes, std::span<const TokenUse> tokens) {
    unwritten_tokens_.insert(unwritten_tokens_.end(), tokens.begin(), tokens.end());
    const Bytes group = changes.empty() ? Bytes{} : encode_group(changes);
    overwrite(unfolded_, std::move(changes));
    const bool must_fold = journal_lacks_some_ || journal_bytes_ > journal_bytes_before_fold;
    journal_lacks_some_ = journal_lacks_some_ || !group.empty();
    // First, so that nothing a player did is kept without her token.
    write_tokens();
    if (must_fold) {
        fold();
    } else if (!group.empty()) {
        append_->with(group, checksum_of(group)).step();
        journal_lacks_some_ = false;
        journal_bytes_ += group.size();
    }
}

void Database::fold() {
    if (unfolded_.empty()) return;
    journal_lacks_some_ = true;
    in_one_transaction(*sqlite_, [&] {
        sqlite_->run("DELETE FROM journal");
        Statement put = sqlite_->prepare("REPLACE INTO state VALUES (?, ?, ?, ?, ?)");
        Statement erase = sqlite_->prepare("DELETE FROM state WHERE room = ? AND kind = ? AND name = ?");
        for (const auto& [key, data] : unfolded_) {
            const std::string_view kind = kind_names.at(static_cast<std::size_t>(key.kind));
            if (data.empty()) {
                erase.with(key.room, kind, key.name).step();
            } else {
                put.with(key.room, kind, key.name, data, checksum_of(data, key.name)).step();
            }
        }
    });
    unfolded_.clear();
    journal_bytes_ = 0;
    journal_lacks_some_ = false;
}

Rows Database::read(const std::string& room) const {
    Rows rows;
    Statement query = sqlite_->prepare("SELECT room, kind, name, data, checksum FROM state WHERE room = ?");
    query.with(room);
    while (query.step()) {
        rows.insert(checked_row(query));
    }
    apply_changes(rows, rows_of(unfolded_, room));
    return rows;
}

}  // namespace ilk
