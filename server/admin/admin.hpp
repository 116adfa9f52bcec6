#pragma once

#include <atomic>
#include <chrono>
#include <mutex>

#include "server/admin/history/journals.hpp"
#include "server/admin/http/http.hpp"
#include "server/admin/metrics.hpp"
#include "server/admin/routes/admin_host.hpp"

namespace ilk {

class LiveRooms;
class TickThread;

/// The admin port of a running server. Make it before the first room opens, and keep it until the last tick.
class Admin {
public:
    using Clock = std::chrono::steady_clock;

    /// Throws NetworkError if it cannot listen.
    Admin(const HttpOptions& options, AdminHost host);
    Admin(const Admin&) = delete;
    Admin& operator=(const Admin&) = delete;
    ~Admin();

    /// The tick thread calls this after each tick.
    void ticked(Clock::time_point began, Clock::duration period);

    [[nodiscard]] Metrics& metrics() { return metrics_; }
    [[nodiscard]] const std::string& link() const { return server_->link(); }

private:
    [[nodiscard]] std::vector<Route> probe_routes();
    [[nodiscard]] bool is_ticking() const;
    [[nodiscard]] HttpReply scrape();

    AdminHost host_;
    std::unique_ptr<TickThread> tick_thread_;
    Metrics metrics_;
    Journals journals_;
    std::unique_ptr<LiveRooms> rooms_;
    std::mutex scraping_;
    std::atomic<Clock::time_point> healthy_until_{};
    std::atomic<bool> draining_ = false;
    std::atomic<bool> can_save_ = true;
    std::optional<HttpServer> server_;
};

}  // namespace ilk
