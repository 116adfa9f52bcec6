#include "server/store/recording_folder.hpp"

#include <algorithm>
#include <vector>

namespace ilk {
namespace {

struct RecordingFile {
    std::filesystem::file_time_type written;
    std::filesystem::path path;
    std::uintmax_t bytes = 0;
};

bool has_recorders_name(const std::filesystem::path& file) {
    constexpr std::string_view stamp = "00000000-000000-";
    std::string start = file.filename().string().substr(0, stamp.size());
    std::ranges::replace_if(start, [](char letter) { return letter >= '0' && letter <= '9'; }, '0');
    return start == stamp && file.extension() == ".ilkrec";
}

std::vector<RecordingFile> recordings_oldest_first(const std::filesystem::path& folder) {
    std::vector<RecordingFile> files;
    std::error_code unreadable;
    for (std::filesystem::directory_iterator entry{folder, unreadable}; entry != end(entry);
         entry.increment(unreadable)) {
        std::error_code gone;
        RecordingFile file{entry->last_write_time(gone), entry->path(), entry->file_size(gone)};
        if (!gone && has_recorders_name(file.path)) files.push_back(std::move(file));
    }
    std::ranges::sort(files, {}, &RecordingFile::written);
    return files;
}

}  // namespace

bool RecordingFolder::fits(std::uintmax_t more_bytes, double share_of_cap) const {
    constexpr double bytes_per_megabyte = 1e6;
    return caps_.megabytes == 0 || static_cast<double>(used_bytes_ + more_bytes) <=
                                       caps_.megabytes * bytes_per_megabyte * share_of_cap;
}

bool RecordingFolder::make_room(std::size_t bytes) {
    if (!fits(bytes)) sweep(bytes);
    if (!fits(bytes)) return false;
    used_bytes_ += bytes;
    return true;
}

void RecordingFolder::sweep(std::size_t wanted_bytes) {
    if (caps_.megabytes == 0 && caps_.days == 0) return;
    const std::vector<RecordingFile> files = recordings_oldest_first(path_);
    used_bytes_ = 0;
    for (const RecordingFile& file : files) {
        used_bytes_ += file.bytes;
    }

    // Once full it frees a little extra, or every write would list the folder.
    const double share_of_cap = fits(wanted_bytes) ? 1 : 0.95;
    const std::chrono::duration<double, std::chrono::days::period> oldest{caps_.days};
    const auto now = std::filesystem::file_time_type::clock::now();
    for (const RecordingFile& file : files) {
        const bool is_too_old = caps_.days > 0 && now - file.written > oldest;
        if (held_.contains(file.path) || (!is_too_old && fits(wanted_bytes, share_of_cap))) continue;
        std::error_code stays;
        if (std::filesystem::remove(file.path, stays)) used_bytes_ -= file.bytes;
    }
}

}  // namespace ilk
