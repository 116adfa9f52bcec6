#pragma once

#include <atomic>
#include <chrono>
#include <condition_variable>
#include <functional>
#include <map>
#include <string>
#include <thread>

#include "server/session/hub.hpp"

namespace ilk {

struct AgonesOptions {
    std::uint16_t port = 9358;  ///< The sidecar's, on this machine.
    /// How long a server that has had players may stand empty before it drains; 0 is for ever.
    double idle_seconds = 300;
    std::size_t room_capacity = 0;
    std::size_t player_capacity = 0;
};

/// Keeps the Agones sidecar told of the server: ready, health, counters, and shutdown once it is drained.
/// It calls from a thread of its own and tries again after any failure, so the tick never waits for it.
class Agones {
public:
    Agones(const AgonesOptions& options, std::function<void(const std::string&)> warn);
    Agones(const Agones&) = delete;
    Agones& operator=(const Agones&) = delete;
    /// Asks for shutdown, if it has not yet.
    ~Agones();

    // These two are for the tick thread.
    void ticked(const HubCounts& counts, bool draining);
    /// Agones never scales an allocated server away, so one that is done must go by itself.
    [[nodiscard]] bool is_idle() const;

private:
    using Clock = std::chrono::steady_clock;

    struct Counter {
        std::string name;
        std::size_t capacity = 0;
        std::atomic<std::size_t> count = 0;
        std::optional<std::size_t> told;
        Clock::time_point told_at;
    };

    void run();
    void report();
    void report(Counter& counter);
    bool tell(const std::string& method, const std::string& path, const std::string& body = "{}");

    AgonesOptions options_;
    std::function<void(const std::string&)> warn_;

    std::optional<Clock::time_point> last_busy_;
    std::atomic<bool> has_ticked_ = false;
    std::atomic<bool> draining_ = false;
    Counter rooms_;
    Counter players_;

    bool told_ready_ = false;
    bool told_shutdown_ = false;
    std::map<std::string, std::string> faults_;  ///< By path, so that each is logged once.

    std::mutex mutex_;
    std::condition_variable wake_;
    bool stopping_ = false;
    std::thread thread_;
};

}  // namespace ilk
