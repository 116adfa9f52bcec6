#pragma once

#include <sys/types.h>

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "protocol/enet/endpoint.hpp"
#include "protocol/seal/token.hpp"

namespace ilk {

/// The `interlock-server` that stands beside this program, on a free port. It runs in a folder of its own,
/// which goes when it does.
class ServerProcess {
public:
    struct Setup {
        std::string world;      ///< TOML; by default the built-in world.
        std::vector<Key> keys;  ///< With any, it admits only holders of a token.
        std::vector<std::string> flags;
        std::map<std::string, std::string> files;  ///< Beside the world, by name.
    };

    /// Returns once the server listens, or has refused to start.
    explicit ServerProcess(const Setup& setup);
    ServerProcess(const ServerProcess&) = delete;
    ServerProcess& operator=(const ServerProcess&) = delete;
    ~ServerProcess();

    /// On loopback, whatever it is bound to.
    [[nodiscard]] Endpoint endpoint() const;
    [[nodiscard]] std::string address() const { return endpoint().text(); }
    [[nodiscard]] const std::filesystem::path& folder() const { return folder_; }
    [[nodiscard]] std::string log() const;
    [[nodiscard]] bool has_logged(std::string_view text) const {
        return log().find(text) != std::string::npos;
    }
    /// It must have been given `--admin-port`.
    [[nodiscard]] std::string admin_origin() const;
    [[nodiscard]] pid_t pid() const { return pid_; }
    [[nodiscard]] std::size_t resident_kib() const;
    /// The most memory that it has had resident.
    [[nodiscard]] std::size_t peak_kib() const;

    void write_keys(const std::vector<Key>& keys) const;
    /// Sends SIGTERM if it still runs, and gives its exit code.
    int stop();
    /// Gives its exit code, once it has ended.
    int wait();
    void send_signal(int signal) const;
    /// Sends SIGKILL, and starts it again with an empty log.
    void crash_and_restart();

private:
    void start();
    bool has_ended(int wait_flags);

    std::filesystem::path folder_;
    std::vector<std::string> arguments_;
    pid_t pid_ = 0;
    std::optional<int> exit_code_;
};

[[nodiscard]] std::string contents_of(const std::filesystem::path& file);

}  // namespace ilk
