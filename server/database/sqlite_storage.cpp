#include "server/database/sqlite_storage.hpp"

#include <algorithm>
#include "server/store/saves/record_packing.hpp"

namespace ilk {
namespace {

/// Changes that nobody waits for, such as a door's arrival, are gathered for this long.
constexpr float seconds_between_routine_saves = 1;
constexpr int ticks_between_retries = 30;
constexpr int ticks_of_patience = 300;
constexpr int ticks_of_trouble_until_failure = 150;

bool is_acknowledged(const RoomEvent& event) {
    const auto* verdict = std::get_if<Verdict>(&event);
    return verdict ? verdict->outcome == Outcome::Committed : std::holds_alternative<CommandResult>(event);
}

bool asks_for_level(const RoomEvent& event) {
    const auto* notice = std::get_if<Notice>(&event);
    return notice && notice->kind == Notice::Kind::Level;
}

template <class Result>
bool is_ready(const std::future<Result>& result) {
    return result.wait_for(std::chrono::seconds{0}) == std::future_status::ready;
}

/// Uses stop while there is still room, so that those already committed can be saved and answered.
bool is_nearly_full(const std::filesystem::path& folder) {
    constexpr std::uintmax_t reserve = std::uintmax_t{16} << 20U;
    constexpr std::uintmax_t largest_share = 4;
    std::error_code error;
    const std::filesystem::space_info space = std::filesystem::space(folder, error);
    return !error && space.available < std::min(reserve, space.capacity / largest_share);
}

std::string missing_text(const std::string& room, const std::set<std::string>& missing) {
    return "room " + in_quotes(room) +
           " has saved state for what the world does not have, and keeps it:" + listed_keys(missing);
}

}  // namespace

SqliteStorage::SqliteStorage(std::filesystem::path folder, Background background)
    : folder_(std::move(folder)), background_(std::move(background)), database_(folder_) {}

template <class Job>
auto SqliteStorage::in_background(Job job) {
    const auto task = std::make_shared<std::packaged_task<decltype(job())()>>(std::move(job));
    auto result = task->get_future();
    background_.run([task] { (*task)(); });
    return result;
}

auto SqliteStorage::read(const std::string& room, const WorldChoice& choice, Rows unsent) -> Reading {
    Rows rows = database_.read(room);
    apply_changes(rows, std::move(unsent));
    const std::shared_ptr<const World>& world = choice.world;
    std::string saved_on = saved_world(rows);
    const bool fits =
        saved_on.empty() ? choice.is_default || rows.empty() : same_name(saved_on, name_of(*world));
    if (!fits) return saved_on;

    Reopened reopened = reopen({room, world, keyed_worlds_.keys_of(world->scene)}, rows);
    if (saved_on.empty() && !choice.saved_name.empty()) {
        reopened.ledger.unsaved[{room, RowKind::Level}] = encode(LevelRecord{choice.saved_name});
    }
    return reopened;
}

std::optional<Recalled> SqliteStorage::recall(const std::string& room, const WorldChoice& choice) {
    std::future<Reading>& reading = being_read_[room];
    if (!reading.valid()) {
        reading = in_background([this, room, choice, unsent = rows_of(gathered_, room)]() mutable {
            return read(room, choice, std::move(unsent));
        });
    }
    if (!is_ready(reading)) return std::nullopt;

    try {
        Reading found = being_read_.extract(room).mapped().get();
        if (const auto* other = std::get_if<std::string>(&found)) return Recalled{.other_world = *other};
        auto& reopened = std::get<Reopened>(found);
        // The world was reloaded meanwhile.
        if (reopened.ledger.world != choice.world) return std::nullopt;
        if (!reopened.missing.empty()) background_.warn(missing_text(room, reopened.missing));
        rooms_[room] = {std::move(reopened.ledger), last_mark_};
        return Recalled{reopened.save};
    } catch (const std::runtime_error& error) {
        background_.warn("the save of room " + in_quotes(room) + " cannot be read: " + error.what());
        return Recalled{.error = "the room's save cannot be read"};
    }
}

void SqliteStorage::recall_player(const OpenRoom& room, Join& join) {
    note_join(rooms_.at(room.name).ledger, join);
}

void SqliteStorage::gather(KeptRoom& kept, const Room& room, Thoroughness thoroughness) {
    Rows changes = take_changes(kept.ledger, room, thoroughness);
    if (changes.empty()) return;
    overwrite(gathered_, std::move(changes));
    kept.mark = ++last_mark_;
}

SaveMark SqliteStorage::keep(const OpenRoom& room, std::span<const RoomEvent> events) {
    KeptRoom& kept = rooms_.at(room.name);
    kept.has_stepped = true;
    note_step(kept.ledger, room.room, events);

    const Scene& scene = room.room.scene();
    if (std::ranges::any_of(events, asks_for_level)) {
        // Its result must wait for this tick's write, which has the change of level.
        gather(kept, room.room, Thoroughness::Final);
    } else if (scene.now % scene.settings().ticks_covering(seconds_between_routine_saves) == 0) {
        gather(kept, room.room, Thoroughness::Routine);
    } else if (std::ranges::any_of(events, is_acknowledged)) {
        gather(kept, room.room, Thoroughness::Effects);
    }
    return kept.mark;
}

void SqliteStorage::close(const OpenRoom& room) {
    KeptRoom& kept = rooms_.at(room.name);
    if (kept.has_stepped) gather(kept, room.room, Thoroughness::Final);
    rooms_.erase(room.name);
}

void SqliteStorage::move_on(const OpenRoom& room, const WorldChoice& next) {
    overwrite(gathered_, take_move(rooms_.at(room.name).ledger, room.room, next.saved_name));
    ++last_mark_;
    rooms_.erase(room.name);
}

SqliteStorage::Written SqliteStorage::write(Rows changes, std::span<const TokenUse> tokens,
                                            Clock::time_point handed_over) {
    try {
        database_.write(std::move(changes), tokens);
    } catch (const SqliteError& error) {
        return {.trouble = error.what()};
    }
    return {true, is_nearly_full(folder_) ? "the disk is nearly full" : "", Clock::now() - handed_over};
}

void SqliteStorage::start_write() {
    writing_mark_ = last_mark_;
    ticks_since_write_began_ = 0;
    writing_ = in_background(
        [this, changes = std::exchange(gathered_, {}), tokens = std::exchange(gathered_tokens_, {}),
         now = Clock::now()]() mutable { return write(std::move(changes), tokens, now); });
}

void SqliteStorage::set_trouble(const std::string& trouble) {
    if (trouble == progress_.trouble) return;
    progress_.trouble = trouble;
    background_.warn(trouble.empty() ? "saving in " + folder_.string() + " works again, and uses go on"
                                     : "cannot save in " + folder_.string() + ": " + trouble +
                                           "; uses are refused until that is put right");
}

void SqliteStorage::take_outcome(const Written& written) {
    set_trouble(written.trouble);
    if (!written.is_on_disk) return;
    progress_.saved = writing_mark_;
    if (on_saved) on_saved(std::chrono::duration<double>{written.took}.count());
}

SaveProgress SqliteStorage::end_tick() {
    ticks_since_write_began_ = std::min(ticks_since_write_began_ + 1, ticks_of_patience);
    if (writing_.valid() && is_ready(writing_)) take_outcome(writing_.get());

    if (writing_.valid()) {
        if (ticks_since_write_began_ == ticks_of_patience) set_trouble("the disk does not answer");
    } else if (progress_.trouble.empty() ? !gathered_.empty() || !gathered_tokens_.empty()
                                         : ticks_since_write_began_ >= ticks_between_retries) {
        start_write();
    }
    ticks_in_trouble_ =
        progress_.trouble.empty() ? 0 : std::min(ticks_in_trouble_ + 1, ticks_of_trouble_until_failure);
    progress_.has_failed = ticks_in_trouble_ == ticks_of_trouble_until_failure;
    return progress_;
}

bool SqliteStorage::finish() {
    const Written written = write(std::exchange(gathered_, {}), gathered_tokens_, Clock::now());
    if (!written.is_on_disk) {
        background_.warn("the last changes are not saved in " + folder_.string() + ": " + written.trouble);
        return false;
    }
    try {
        database_.fold();
    } catch (const SqliteError& error) {
        background_.warn(std::string{"all is saved, but still in the journal: "} + error.what());
    }
    return true;
}

}  // namespace ilk
