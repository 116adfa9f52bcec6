#include "tools/keys/keys.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <ctime>
#include <filesystem>
#include <iostream>
#include <system_error>

#include "protocol/seal/token.hpp"
#include "server/world/world.hpp"

namespace ilk {
namespace {

std::system_error cannot_write(const std::string& path, int error) {
    return {error, std::generic_category(), "cannot write " + path};
}

/// Only its owner may read it, unless it is to take the place of `like`, whose owner and mode it then gets.
void write_new_key_file(const std::string& path, const std::vector<Key>& keys, const struct stat* like) {
    std::string text = "# Interlock connect keys. The first mints tokens, and all of them verify.\n";
    for (const Key& key : keys) {
        text += key_text(key) + '\n';
    }

    const int file = open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, S_IRUSR | S_IWUSR);
    if (file < 0) throw cannot_write(path, errno);
    const bool written =
        (!like || (fchown(file, like->st_uid, like->st_gid) == 0 && fchmod(file, like->st_mode) == 0)) &&
        write(file, text.data(), text.size()) == std::ssize(text) && fsync(file) == 0;
    const int error = errno;
    close(file);
    if (written) return;
    unlink(path.c_str());
    throw cannot_write(path, error);
}

void rotate_keys(const std::string& path, std::size_t keep) {
    std::vector<Key> keys = parse_keys(read_user_file(path), path);
    keys.resize(std::min(keys.size(), keep));
    keys.insert(keys.begin(), random_key());

    // A server that reads the file meanwhile sees all of the old one or all of the new.
    const std::string real_path = std::filesystem::canonical(path);
    const std::string draft = real_path + '.' + std::to_string(getpid());
    struct stat old{};
    write_new_key_file(draft, keys, stat(real_path.c_str(), &old) == 0 ? &old : nullptr);
    std::filesystem::rename(draft, real_path);
    std::cout << "Put a new key first in " << path << ", before " << keys.size() - 1
              << " older. A server that uses the file takes it up within a second.\n";
}

}  // namespace

int run_keygen(const KeygenOptions& options) {
    if (options.file.empty()) {
        std::cout << key_text(random_key()) << '\n';
    } else if (options.rotate) {
        rotate_keys(options.file, options.keep);
    } else if (std::filesystem::exists(options.file)) {
        throw SealError{options.file + " already exists; --rotate adds a new key to it"};
    } else {
        write_new_key_file(options.file, {random_key()}, nullptr);
        std::cout << "Wrote a new key to " << options.file << '\n';
    }
    return 0;
}

int run_token(const TokenOptions& options) {
    const Key key = parse_keys(read_user_file(options.key_file), options.key_file).front();
    const Grant grant{options.player, options.room, options.role == "trusted" ? Role::Trusted : Role::Player};
    std::cout << mint_token(key, grant, static_cast<std::uint64_t>(std::time(nullptr)) + options.expires_in)
              << '\n';
    return 0;
}

}  // namespace ilk
