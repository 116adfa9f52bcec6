#include "server/admin/admin.hpp"

#include "server/admin/routes/server_routes.hpp"
#include "server/admin/routes/tick_thread.hpp"

namespace ilk {
namespace {

constexpr std::chrono::seconds longest_healthy_stall{2};

HttpReply probe_reply(const std::string& fault) {
    constexpr std::string_view type = "text/plain; charset=utf-8";
    return fault.empty() ? HttpReply{"ok\n", type} : HttpReply{fault + '\n', type, http_status::unavailable};
}

}  // namespace

Admin::Admin(const HttpOptions& options, AdminHost host)
    : host_(std::move(host)),
      tick_thread_(std::make_unique<TickThread>(host_)),
      rooms_(std::make_unique<LiveRooms>(*tick_thread_, journals_)) {
    std::vector<Route> routes = probe_routes();
    add_server_routes(routes, *tick_thread_, *rooms_);
    server_.emplace(options, std::move(routes));
    host_.hub.listen(journals_);
    host_.hub.listen(metrics_);
}

Admin::~Admin() {
    tick_thread_->stop();
}

void Admin::ticked(Clock::time_point began, Clock::duration period) {
    using Seconds = std::chrono::duration<double>;
    const Clock::time_point now = Clock::now();
    metrics_.count_tick(Seconds{now - began}.count(), Seconds{period}.count());
    draining_ = host_.hub.draining();
    can_save_ = host_.hub.storage_trouble().empty();
    healthy_until_ = now + period + longest_healthy_stall;
}

bool Admin::is_ticking() const {
    return Clock::now() < healthy_until_.load();
}

std::vector<Route> Admin::probe_routes() {
    const auto health = [this](const HttpRequest&) { return probe_reply(is_ticking() ? "" : "not ticking"); };
    const auto readiness = [this, health](const HttpRequest& request) {
        if (draining_) return probe_reply("draining");
        return can_save_ ? health(request) : probe_reply("cannot save");
    };
    return {{"GET", "/healthz", health},
            {"GET", "/readyz", readiness},
            {"GET", "/metrics", [this](const HttpRequest&) { return scrape(); }}};
}

HttpReply Admin::scrape() {
    // A stalled server's metrics matter most, so it gives its last readings.
    if (const std::lock_guard turn{scraping_}; is_ticking()) {
        metrics_.update(tick_thread_->read<Readings>([](const AdminHost& host) {
            return take_readings(host.hub, host.socket.counts(), host.seal ? &host.seal->counts() : nullptr);
        }));
    }
    return {metrics_.text(), "text/plain; version=0.0.4; charset=utf-8"};
}

}  // namespace ilk
