#pragma once

#include <filesystem>
#include <set>

namespace ilk {

/// 0 is no cap.
struct RecordingCaps {
    double megabytes = 0;
    double days = 0;
};

/// Keeps a folder of recordings within its caps, by deleting the oldest. It counts and deletes only files
/// with the names that a recorder gives, so renaming one keeps it. For one thread.
class RecordingFolder {
public:
    RecordingFolder(std::filesystem::path path, RecordingCaps caps) : path_(std::move(path)), caps_(caps) {}

    [[nodiscard]] const std::filesystem::path& path() const { return path_; }

    /// A file is not deleted between these two.
    void hold(const std::filesystem::path& file) { held_.insert(file); }
    void release(const std::filesystem::path& file) { held_.erase(file); }

    /// Counts `bytes` more. False if the files that are held leave no room for them.
    [[nodiscard]] bool make_room(std::size_t bytes);

    /// Deletes what is too old, and what must go for `wanted_bytes` more to fit.
    void sweep(std::size_t wanted_bytes = 0);

private:
    [[nodiscard]] bool fits(std::uintmax_t more_bytes, double share_of_cap = 1) const;

    std::filesystem::path path_;
    RecordingCaps caps_;
    std::set<std::filesystem::path> held_;
    std::uintmax_t used_bytes_ = 0;
};

}  // namespace ilk
