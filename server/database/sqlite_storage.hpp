#pragma once

#include <future>

#include <variant>
#include "server/database/database.hpp"
#include "server/session/room_storage.hpp"
#include "server/store/background.hpp"
#include "server/store/saves/reopening.hpp"

namespace ilk {

/// Keeps a hub's rooms in a folder. What all rooms change while one write is under way goes into the next.
class SqliteStorage final : public RoomStorage {
public:
    /// Throws FileError if the folder is in use, or holds something that is not a sound save of this format.
    SqliteStorage(std::filesystem::path folder, Background background);

    std::optional<Recalled> recall(const std::string& room, const WorldChoice& choice) override;
    void recall_player(const OpenRoom& room, Join& join) override;
    SaveMark keep(const OpenRoom& room, std::span<const RoomEvent> events) override;
    void close(const OpenRoom& room) override;
    void move_on(const OpenRoom& room, const WorldChoice& next) override;
    SaveProgress end_tick() override;

    /// Before the first tick.
    [[nodiscard]] std::vector<TokenUse> take_earlier_tokens() { return database_.take_earlier_tokens(); }
    /// It goes to disk no later than anything that its player does.
    void keep_token(const TokenUse& use) { gathered_tokens_.push_back(use); }

    /// Writes what is left on this thread, so every background job must have run. False if that fails.
    [[nodiscard]] bool finish();

    /// Called from end_tick() for each write that has succeeded, with the seconds from hand-over to disk.
    std::function<void(double seconds)> on_saved;

private:
    using Clock = std::chrono::steady_clock;

    struct KeptRoom {
        Ledger ledger;
        SaveMark mark = 0;
        bool has_stepped = false;
    };
    /// A room that was saved on another world than it was asked for gives the name of that.
    using Reading = std::variant<Reopened, std::string>;

    struct Written {
        bool is_on_disk = false;
        std::string trouble;
        Clock::duration took{};
    };

    template <class Job>
    auto in_background(Job job);
    void gather(KeptRoom& kept, const Room& room, Thoroughness thoroughness);
    void start_write();
    void take_outcome(const Written& written);
    void set_trouble(const std::string& trouble);

    // These run in the background.
    [[nodiscard]] Written write(Rows changes, std::span<const TokenUse> tokens,
                                Clock::time_point handed_over);
    [[nodiscard]] Reading read(const std::string& room, const WorldChoice& choice, Rows unsent);

    std::filesystem::path folder_;
    Background background_;

    // Only background jobs touch these.
    Database database_;
    KeyedWorlds keyed_worlds_;

    std::map<std::string, std::future<Reading>> being_read_;
    std::map<std::string, KeptRoom> rooms_;

    Rows gathered_;
    std::vector<TokenUse> gathered_tokens_;
    SaveMark last_mark_ = 0;
    std::future<Written> writing_;
    SaveMark writing_mark_ = 0;
    int ticks_since_write_began_ = 0;
    int ticks_in_trouble_ = 0;
    SaveProgress progress_;
};

}  // namespace ilk
