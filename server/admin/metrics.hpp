#pragma once

#include "protocol/enet/enet_server.hpp"
#include "protocol/seal/sealed_server.hpp"
#include "server/session/hub.hpp"

namespace ilk {

/// What a scrape reads from the tick thread, between two ticks.
struct Readings {
    HubCounts hub;
    ListenerCounts socket;
    SealCounts seal;
    std::size_t players = 0;
    std::size_t running_uses = 0;
    bool draining = false;
    std::vector<LinkStats> links;
};

/// `seal` is null on a server without keys.
[[nodiscard]] Readings take_readings(const Hub& hub, const ListenerCounts& socket, const SealCounts* seal);

/// The server's Prometheus metrics. Every series exists from the start, so no client can add a label, and
/// counting takes no allocation.
class Metrics final : public HubListener {
public:
    Metrics();
    ~Metrics() override;

    void room_stepped(const OpenRoom& room, std::span<const RoomInput> inputs,
                      std::span<const RoomEvent> events) override;
    void count_tick(double seconds, double period_seconds);

    // These are for any thread, though update() is for one at a time.
    void count_save(double seconds);
    void update(const Readings& readings);
    [[nodiscard]] std::string text() const;

private:
    struct Series;
    std::unique_ptr<Series> series_;
};

}  // namespace ilk
