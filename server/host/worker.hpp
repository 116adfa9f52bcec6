#pragma once

#include <asio/post.hpp>
#include <asio/thread_pool.hpp>
#include <functional>

namespace ilk {

/// A thread that runs jobs in order, away from the tick.
class Worker {
public:
    Worker() = default;
    Worker(const Worker&) = delete;
    Worker& operator=(const Worker&) = delete;
    ~Worker() { finish(); }

    /// Waits for the jobs that are left. It runs no more after that.
    void finish() { thread_.join(); }

    void run(std::function<void()> job) { asio::post(thread_, std::move(job)); }

    [[nodiscard]] std::function<void(std::function<void()>)> runner() {
        return [this](std::function<void()> job) { run(std::move(job)); };
    }

private:
    asio::thread_pool thread_{1};
};

}  // namespace ilk
