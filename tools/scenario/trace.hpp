#pragma once

#include "tools/scenario/harness.hpp"

namespace ilk {

inline constexpr std::string_view server_machine_name = "server";

struct TraceEvent {
    std::string_view name;
    std::vector<std::string_view> fields;
};

[[nodiscard]] std::span<const TraceEvent> trace_events();

struct TraceLine {
    double t = 0;
    std::string machine;
    const TraceEvent* event = nullptr;
    std::vector<Value> values;  ///< Of the event's fields.

    /// `machine` and `event` are fields too.
    [[nodiscard]] std::optional<Value> field(std::string_view name) const;
    [[nodiscard]] std::string json() const;
};

/// Writes down what each machine shows and does.
class Tracer final : public Watcher {
public:
    [[nodiscard]] const std::vector<TraceLine>& lines() const { return lines_; }

    void room_opened(const Harness& run) override;
    void room_stepped(const Harness& run, std::span<const RoomInput> inputs,
                      std::span<const RoomEvent> events) override;
    void step_failed(const Harness& run, const Step& step, std::string_view cause) override;
    void client_heard(const Harness& run, const Participant& who, const ClientEvent& event) override;
    void run_ended(const Harness& run) override;

    // For a run that has only its clients to go by:
    void add_heard(double now, const Participant& who, const ClientEvent& event);
    void add_failure(double now, const Step& step, std::string_view cause);
    void add_finals_of(double now, const Participant& who, const Scene& world);

private:
    /// What the server has known of an entity, which outlasts its removal.
    struct Known {
        std::string name;
        bool has_state = false;
    };

    void turn_to(const Harness& run);
    void turn_to(double now, const Participant& who);
    void note(const Entity& entity);
    void add(std::string_view event, std::vector<Value> values);
    [[nodiscard]] std::string named(EntityId id) const;
    [[nodiscard]] Value shown(const Value& value) const;

    void add_event(double now, const Participant& who, const ClientEvent& event);
    void add_phase(const UsePhase& phase);
    void add_verdict(const Verdict& verdict);
    void add_notice(const Notice& notice);
    void add_finals(const Scene& truth);

    std::vector<TraceLine> lines_;
    std::map<EntityId, Known> known_;
    /// A character on the server is handed its first items by command, which is no event of the story.
    std::set<std::pair<std::string, std::string>> first_items_;

    // The machine whose lines are being added.
    double now_ = 0;
    std::string machine_;
    const Scene* view_ = nullptr;
};

}  // namespace ilk
