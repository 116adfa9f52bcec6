#pragma once

#include <deque>

#include "server/session/hub.hpp"
#include "server/session/room_storage.hpp"
#include "tools/scenario/participant.hpp"

namespace ilk {

class Harness;

/// Follows a run: the trace and the referee are two.
class Watcher {
public:
    Watcher() = default;
    Watcher(const Watcher&) = delete;
    Watcher& operator=(const Watcher&) = delete;
    virtual ~Watcher() = default;

    /// At the start, and after each reload or change of level.
    virtual void room_opened(const Harness& /*run*/) {}
    virtual void room_stepped(const Harness& /*run*/, std::span<const RoomInput> /*inputs*/,
                              std::span<const RoomEvent> /*events*/) {}

    virtual void step_taken(const Harness& /*run*/, const Step& /*step*/) {}
    virtual void step_failed(const Harness& /*run*/, const Step& /*step*/, std::string_view /*cause*/) {}

    virtual void client_heard(const Harness& /*run*/, const Participant& /*who*/,
                              const ClientEvent& /*event*/) {}
    /// After all of an update's events.
    virtual void client_updated(const Harness& /*run*/, const Participant& /*who*/) {}

    virtual void run_ended(const Harness& /*run*/) {}
};

/// Runs a scenario: the real hub and one real client for each player, over a simulated network, in virtual
/// time. Within one instant clients update, then steps are taken, and then the server ticks.
class Harness final : private HubListener {
public:
    /// `scenario` must outlive the harness, and so must watchers.
    explicit Harness(const Scenario& scenario);

    /// Only before the first run_until().
    void watch(Watcher& watcher) { watchers_.push_back(&watcher); }

    /// Includes what is due at `seconds`. The first call joins the players, with no delay, on tick 0.
    void run_until(double seconds);
    /// Takes a step now, whatever its `t`.
    void take(const Step& step);
    /// Runs to the scenario's end.
    void finish();

    [[nodiscard]] double now() const { return now_; }
    /// During a tick: the time, less that in which the server stood still.
    [[nodiscard]] double served_seconds() const { return now_ - paused_seconds_; }
    [[nodiscard]] const Scenario& scenario() const { return scenario_; }
    [[nodiscard]] const std::deque<Participant>& players() const { return players_; }
    [[nodiscard]] const OpenRoom& open_room() const { return *room_; }
    [[nodiscard]] const Scene& scene() const { return room_->room.scene(); }

    /// There must be such a player.
    [[nodiscard]] Participant& player(std::string_view name);
    [[nodiscard]] Hub& hub() { return hub_; }
    [[nodiscard]] SimulatedNetwork& network() { return network_; }

private:
    void room_opened(const OpenRoom& room) override;
    void room_stepped(const OpenRoom& room, std::span<const RoomInput> inputs,
                      std::span<const RoomEvent> events) override;

    [[nodiscard]] HubOptions hub_options();
    void start();
    [[nodiscard]] double next_tick() const;
    [[nodiscard]] double next_moment() const;
    void tick();
    void pause_server(double seconds);
    void reopen_room();

    void join(Participant& who);
    void update(Participant& who);
    void pass_on_events(Participant& who);
    void walk_on_server(Participant& who);

    void take_on_link(Participant& who, const Step& step);
    void take_as_character(Participant& who, const Step& step);
    void give_command(const Step& step, Command command);
    void pose_on_server(const Participant& who);
    void fail(const Step& step, std::string_view cause);

    const Scenario& scenario_;
    std::vector<const Step*> steps_;  ///< In the order of their times.
    std::size_t next_step_ = 0;
    std::vector<Watcher*> watchers_;

    SimulatedNetwork network_;
    std::unique_ptr<RoomStorage> storage_;
    Hub hub_;
    const OpenRoom* room_ = nullptr;
    int levels_ = 0;
    std::deque<Participant> players_;

    double now_ = 0;
    double ticks_began_ = 0;  ///< A reload may change the tick rate.
    double paused_seconds_ = 0;
    double skipped_seconds_ = 0;  ///< Since the last tick.
    std::int64_t ticks_ = 0;
    std::int32_t tick_rate_ = 0;
};

}  // namespace ilk
