#include "server/admin/history/playback.hpp"

namespace ilk {
namespace {

constexpr std::size_t most_refusals = 100'000;

std::string serial_of(const std::string& path) {
    std::ifstream file{path, std::ios::binary};
    std::string part(std::size_t{1} << 16U, '\0');
    std::size_t hash = 0;
    while (file.read(part.data(), std::ssize(part)) || file.gcount() > 0) {
        hash =
            31 * hash + std::hash<std::string_view>{}({part.data(), static_cast<std::size_t>(file.gcount())});
    }
    return std::to_string(static_cast<std::uint32_t>(hash));
}

}  // namespace

Playback::Playback(const std::string& file) : file_(file, std::ios::binary) {
    if (!file_) throw FileError{{file}, "cannot read it: " + std::generic_category().message(errno)};
    try {
        now_.emplace(Position{Replayer{file_}});
        now_->replayer.keep_chains();
        outline_.serial = serial_of(file);
        world_ = std::make_shared<const World>(now_->replayer.world());
        outline_.room = now_->replayer.start().room;
        play_through();
    } catch (const Malformed& fault) {
        if (bookmarks_.empty()) throw FileError{{file}, fault.what()};
        outline_.warnings.emplace_back(fault.what());
    }
    if (bookmarks_.empty()) throw FileError{{file}, "it ends before its first tick"};
}

bool Playback::step() {
    if (!now_->replayer.step()) return false;
    const Replayer& replayer = now_->replayer;
    const RecordedStep& recorded = replayer.recorded();
    // Only the room's own verdicts say which condition failed.
    now_->journal.note(replayer.room().state(), recorded.inputs,
                       replayer.difference() ? recorded.events : replayer.room().events());
    return true;
}

void Playback::play_through() {
    while (step()) {
        if (bookmarks_.empty()) outline_.first_tick = now_->tick();
        add_to_outline();
        if ((now_->tick() - outline_.first_tick) % ticks_between_bookmarks_ == 0) leave_bookmark();
    }
    if (now_->replayer.cut_short())
        outline_.warnings.emplace_back("it is cut short: its server crashed, or is still writing it");
}

void Playback::add_to_outline() {
    const std::string tick = std::to_string(now_->tick());
    outline_.last_tick = now_->tick();
    const std::optional<Difference> difference = has_differed_ ? std::nullopt : now_->replayer.difference();
    if (difference) {
        has_differed_ = true;
        std::string warning = "this build plays it differently from tick " + tick +
                              " on: verdicts are as recorded, and the plan may not be";
        if (!difference->corrected_fault.empty()) {
            warning += ". Its release had a fault that is now corrected: " +
                       std::string{difference->corrected_fault};
        }
        outline_.warnings.push_back(warning);
    }
    if (outline_.refusals.size() >= most_refusals) return;
    std::ranges::copy(now_->journal.refusals_of_last_step(), std::back_inserter(outline_.refusals));
    if (outline_.refusals.size() >= most_refusals)
        outline_.warnings.push_back("it has too many refusals to mark those after tick " + tick);
}

void Playback::leave_bookmark() {
    constexpr std::size_t most_bookmarks = 32;
    // The reader looks ahead, and may have met the end.
    file_.clear();
    now_->offset = file_.tellg();
    bookmarks_.push_back(std::make_unique<const Position>(*now_));
    if (bookmarks_.size() <= most_bookmarks) return;

    ticks_between_bookmarks_ *= 2;
    std::erase_if(bookmarks_, [this](const auto& bookmark) {
        return (bookmark->tick() - outline_.first_tick) % ticks_between_bookmarks_ != 0;
    });
}

std::shared_ptr<const RoomView> Playback::view(Tick tick) {
    const std::lock_guard turn{seeking_};
    tick = std::clamp(tick, outline_.first_tick, outline_.last_tick);
    const Position& bookmark = *bookmarks_.at((tick - outline_.first_tick) / ticks_between_bookmarks_);
    if (now_->tick() > tick || now_->tick() < bookmark.tick()) {
        now_.emplace(bookmark);
        file_.clear();
        file_.seekg(bookmark.offset);
    }
    while (now_->tick() < tick && step()) {
    }
    const RoomState& state = now_->replayer.room().state();
    const auto later = std::ranges::upper_bound(outline_.refusals, tick, {},
                                                [](const SharedUse& use) { return use->ended; });
    return std::make_shared<RoomView>(RoomView{.world = world_,
                                               .scene = state.scene,
                                               .serial = outline_.serial,
                                               .is_open = true,
                                               .players = state.players,
                                               .journal = now_->journal,
                                               .earlier_refusals = {outline_.refusals.begin(), later}});
}

}  // namespace ilk
