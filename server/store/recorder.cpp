#include "server/store/recorder.hpp"

#include <array>
#include <ctime>

#include "platform/calendar.hpp"
#include "platform/files.hpp"
#include "shared/entity/state/entity_class.hpp"

namespace ilk {
namespace {

constexpr float seconds_between_writes = 1;
constexpr std::size_t max_backlog_bytes = std::size_t{64} << 20U;

/// A client chose the room's name, so only its plain letters get into a path.
std::string file_stem(std::string_view room, std::time_t opened) {
    constexpr std::size_t most_letters = 40;
    const std::tm utc = utc_time(opened);
    std::array<char, sizeof "20000101-000000-"> stamp{};
    std::string stem{stamp.data(), std::strftime(stamp.data(), stamp.size(), "%Y%m%d-%H%M%S-", &utc)};
    for (const char letter : room.substr(0, most_letters)) {
        stem += std::isalnum(letter, std::locale::classic()) || letter == '-' ? letter : '_';
    }
    return stem;
}

/// Never takes a name that is in use, even by another server. If that fails, so will the first write.
std::filesystem::path create_file(const std::filesystem::path& folder, const std::string& stem) {
    for (int copy = 1;; ++copy) {
        std::filesystem::path path =
            folder / (stem + (copy > 1 ? '.' + std::to_string(copy) : "") + ".ilkrec");
        if (create_new_file(path) != std::errc::file_exists) return path;
    }
}

}  // namespace

Recorder::Recorder(std::filesystem::path folder, Background background, RecordingCaps caps)
    : folder_(std::move(folder), caps), background_(std::move(background)) {
    std::error_code error;
    std::filesystem::create_directories(folder_.path(), error);
    if (!error) error = check_writable(folder_.path());
    if (error) throw FileError{{folder_.path().string()}, "cannot record there: " + error.message()};
}

void Recorder::sweep() {
    background_.run([this] { folder_.sweep(); });
}

void Recorder::room_opened(const OpenRoom& room) {
    background_.run([this, file = takes_[&room].file, name = room.name, seed = room.seed, world = room.world,
                     save = room.save, opened = std::time(nullptr)] {
        const std::filesystem::path path = create_file(folder_.path(), file_stem(name, opened));
        file->path = path;
        folder_.hold(file->path);
        Bytes start;
        append_start(start, {name, seed, rules_revision, world->source, save});
        write(*file, start);
        // Without its start, it is no recording.
        std::error_code stays;
        if (file->path.empty()) std::filesystem::remove(path, stays);
    });
}

void Recorder::room_stepped(const OpenRoom& room, std::span<const RoomInput> inputs,
                            std::span<const RoomEvent> events) {
    Take& take = takes_.at(&room);
    if (take.file->stopped) return;
    writer_.append(take.unwritten, room.room, inputs, events);
    const Scene& scene = room.room.scene();
    if (scene.now % scene.settings().ticks_covering(seconds_between_writes) == 0) hand_over(room, take);
}

void Recorder::room_closed(const OpenRoom& room) {
    Take& take = takes_.at(&room);
    append_end(take.unwritten, room.room);
    hand_over(room, take);
    background_.run([this, file = take.file] { folder_.release(file->path); });
    takes_.erase(&room);
}

void Recorder::hand_over(const OpenRoom& room, Take& take) {
    if (take.unwritten.empty() || take.file->stopped) return;
    if (backlog_bytes_ > max_backlog_bytes) {
        take.file->stopped = true;
        background_.warn("the disk is too slow, so the recording of room " + in_quotes(room.name) +
                         " stops here");
        return;
    }
    backlog_bytes_ += take.unwritten.size();
    background_.run([this, file = take.file, bytes = take.unwritten] {
        write(*file, bytes);
        backlog_bytes_ -= bytes.size();
    });
    take.unwritten.clear();
}

/// The file is open only meanwhile: a server may have more rooms than descriptors.
void Recorder::write(File& file, const Bytes& bytes) {
    if (file.path.empty()) return;
    if (!folder_.make_room(bytes.size())) {
        stop(file, "the open rooms' recordings fill the size cap");
        return;
    }
    if (const std::error_code error = append_to_file(file.path, bytes)) stop(file, error.message());
}

void Recorder::stop(File& file, const std::string& why) {
    background_.warn("the recording " + file.path.string() + " stops here: " + why);
    folder_.release(file.path);
    file.stopped = true;
    file.path.clear();
}

}  // namespace ilk
