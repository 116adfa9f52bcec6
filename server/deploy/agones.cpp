#include "server/deploy/agones.hpp"

#include "protocol/enet/endpoint.hpp"
#include "server/admin/http/http.hpp"

namespace ilk {
namespace {

constexpr std::chrono::milliseconds report_interval{500};
/// An allocation raises a counter itself. If its players never come, this takes the raise back.
constexpr std::chrono::seconds counter_refresh{60};
constexpr int sidecar_patience_seconds = 1;

/// An autoscaler watches one counter, so rooms that there are no players' places for count as taken.
std::size_t rooms_taken(const HubCounts& counts, const AgonesOptions& options) {
    if (counts.rooms == 0 || counts.sessions == 0) return counts.rooms;
    const std::size_t players_in_a_room = (counts.sessions + counts.rooms - 1) / counts.rooms;
    const std::size_t free_places =
        options.player_capacity - std::min(counts.sessions, options.player_capacity);
    const std::size_t rooms_that_fit = std::min(free_places / players_in_a_room, options.room_capacity);
    return std::max(counts.rooms, options.room_capacity - rooms_that_fit);
}

}  // namespace

Agones::Agones(const AgonesOptions& options, std::function<void(const std::string&)> warn)
    : options_(options),
      warn_(std::move(warn)),
      rooms_{"rooms", options.room_capacity},
      players_{"players", options.player_capacity},
      thread_([this] { run(); }) {}

Agones::~Agones() {
    {
        const std::lock_guard lock{mutex_};
        stopping_ = true;
    }
    wake_.notify_one();
    thread_.join();
    if (!told_shutdown_) tell("POST", "/shutdown");
}

void Agones::ticked(const HubCounts& counts, bool draining) {
    rooms_.count = rooms_taken(counts, options_);
    players_.count = counts.sessions;
    draining_ = draining;
    has_ticked_ = true;
    if (counts.sessions > 0) last_busy_ = Clock::now();
}

bool Agones::is_idle() const {
    if (!last_busy_ || players_.count > 0 || options_.idle_seconds == 0) return false;
    return Clock::now() - *last_busy_ > std::chrono::duration<double>{options_.idle_seconds};
}

void Agones::run() {
    std::unique_lock lock{mutex_};
    while (!wake_.wait_for(lock, report_interval, [this] { return stopping_; })) {
        lock.unlock();
        // A server that has stopped ticking falls silent, and Agones replaces it.
        if (has_ticked_.exchange(false)) report();
        lock.lock();
    }
}

void Agones::report() {
    tell("POST", "/health");
    report(rooms_);
    report(players_);
    if (!draining_) {
        // Only once: a second would put an allocated server back in the pool.
        told_ready_ = told_ready_ || tell("POST", "/ready");
    } else if (players_.count == 0) {
        told_shutdown_ = told_shutdown_ || tell("POST", "/shutdown");
    }
}

void Agones::report(Counter& counter) {
    // A draining server says that it is full, so that no allocation picks it.
    const std::size_t count = draining_ ? counter.capacity : std::min(counter.count.load(), counter.capacity);
    if (counter.told == count && Clock::now() < counter.told_at + counter_refresh) return;
    const std::string body = R"({"count":")" + std::to_string(count) + R"(","capacity":")" +
                             std::to_string(counter.capacity) + R"("})";
    if (!tell("PATCH", "/v1beta1/counters/" + counter.name, body)) return;
    counter.told = count;
    counter.told_at = Clock::now();
}

bool Agones::tell(const std::string& method, const std::string& path, const std::string& body) {
    std::string fault;
    try {
        const HttpReply reply = call_http({.origin = "http://127.0.0.1:" + std::to_string(options_.port),
                                           .method = method,
                                           .path = path,
                                           .body = body,
                                           .patience_seconds = sidecar_patience_seconds});
        if (reply.status != http_status::ok) fault = "it answered " + std::to_string(reply.status);
    } catch (const NetworkError& error) {
        fault = error.what();
    }
    if (!fault.empty() && fault != faults_[path])
        warn_("the Agones sidecar did not take " + path + ": " + fault);
    faults_[path] = fault;
    return fault.empty();
}

}  // namespace ilk
