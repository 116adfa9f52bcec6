#pragma once

#include <asio/io_context.hpp>
#include <asio/signal_set.hpp>
#include <asio/steady_timer.hpp>
#undef near  // <windows.h> defines it.

#include "server/admin/admin.hpp"
#include "server/database/sqlite_storage.hpp"
#include "server/host/front_door.hpp"
#include "server/host/room_log.hpp"
#include "server/host/server_options.hpp"
#include "server/host/worker.hpp"
#include "server/host/world_files.hpp"
#include "server/store/recorder.hpp"

namespace ilk {

/// The server process: a hub, its socket, its clock, its signals and its files.
/// All of it belongs to the thread that calls run(); other threads come in through post().
class Host {
public:
    /// Loads the world and binds the socket, or throws an error that names the cause.
    explicit Host(const ServerOptions& options);

    /// Ticks until stop() or a signal, and then until all is said and saved. Gives the exit code.
    int run();

    /// Runs `job` between two ticks. This alone may be called from any thread.
    void post(std::function<void()> job);

    /// Reads the world again, off the tick thread. `done` gets what is wrong with it, or nothing.
    void reload(std::function<void(const std::string& fault)> done = {});
    /// Takes no new players.
    void drain();
    /// Drains, and stops when the last player has left or --drain-seconds are up. A second call ends that
    /// wait.
    void stop();

    [[nodiscard]] Hub& hub() { return hub_; }
    [[nodiscard]] const FrontDoor& door() const { return door_; }

private:
    using Clock = std::chrono::steady_clock;

    [[nodiscard]] std::unique_ptr<SqliteStorage> open_saves(const std::string& folder);
    [[nodiscard]] HubOptions hub_options(const ServerOptions& options);
    void open_admin_port(const ServerOptions& options);
    void await_signal();
    [[nodiscard]] Clock::duration tick_period() const;
    void await_tick();
    void tick();
    void shut_down();
    void watch_world();
    void watch_keys();
    void sweep_recordings();
    void adopt(const std::optional<Catalogue>& offered, const std::string& fault);

    asio::io_context loop_{1};
    std::unique_ptr<asio::signal_set> signals_;
    asio::steady_timer tick_timer_{loop_};
    asio::steady_timer watch_timer_{loop_};
    asio::steady_timer key_timer_{loop_};
    asio::steady_timer sweep_timer_{loop_};

    std::chrono::seconds time_to_drain_;
    std::optional<Clock::time_point> drain_deadline_;
    std::optional<Clock::time_point> stop_deadline_;

    /// Before all that holds data: Agones may end the pod as soon as this goes.
    std::optional<Agones> agones_;
    WorldFiles world_files_;
    Catalogue catalogue_;
    std::string world_fault_;
    RoomLog log_;
    std::optional<Recorder> recorder_;
    std::unique_ptr<SqliteStorage> storage_;
    Hub hub_;
    FrontDoor door_;
    std::optional<Admin> admin_;

    // Last, so that their jobs finish while all that those use is still here.
    Worker saving_thread_;
    Worker recording_thread_;
    Worker welcome_thread_;
    Worker loading_thread_;
};

}  // namespace ilk
