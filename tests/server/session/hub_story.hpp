#pragma once

#include <doctest/doctest.h>

#include <algorithm>
#include <list>

#include "protocol/codec.hpp"
#include "protocol/transport/memory_pair.hpp"
#include "server/session/hub.hpp"
#include "shared/entity/query/targets.hpp"

namespace ilk::test {

/// The server's end of a link in memory, which a story can make look remote, slow or proven by a token.
class DisguisedTransport final : public Transport {
public:
    explicit DisguisedTransport(std::unique_ptr<Transport> inner) : inner_(std::move(inner)) {}

    std::optional<LinkEvent> poll() override { return inner_->poll(); }
    void send(LinkId link, Channel channel, Packet packet) override {
        if (channel == Channel::Reliable && is_unread) shown.unacknowledged_bytes += packet.size();
        inner_->send(link, channel, packet);
    }
    void flush() override { inner_->flush(); }
    void close(LinkId link) override { inner_->close(link); }
    [[nodiscard]] LinkStats stats(LinkId /*link*/) const override { return shown; }
    [[nodiscard]] const Grant* grant(LinkId /*link*/) const override { return token ? &*token : nullptr; }

    LinkStats shown{.local = true};
    std::optional<Grant> token;
    bool is_unread = false;

private:
    std::unique_ptr<Transport> inner_;
};

/// A client that speaks the wire by hand, and keeps all that it is told.
struct WireClient {
    explicit WireClient(MemoryPair pair)
        : far_end(std::move(pair.server)), transport(std::move(pair.client)) {}

    void send(ClientBatch batch) {
        batch.world_generation = welcome.world_generation;
        send_bytes(Channel::Reliable, encode(batch));
    }
    void send_bytes(Channel channel, const Bytes& packet) {
        transport->send(link, channel, packet);
        transport->flush();
    }
    void use(EntityId entity, Phase reached = Phase::Ending, const Value& argument = {}) {
        send({.phases = {
                  {.request = ++last_request, .entity = entity, .phase = reached, .argument = argument}}});
    }
    void send_pose() {
        ++report.sequence;
        send_bytes(Channel::Poses, encode(PoseUpdate{report, answered, welcome.world_generation}));
    }
    void hang_up() { transport->close(link); }

    void receive() {
        while (const std::optional<LinkEvent> event = transport->poll()) {
            closed = closed || event->kind == LinkEvent::Kind::Closed;
            if (event->kind != LinkEvent::Kind::Received) continue;
            if (event->channel == Channel::Poses) {
                if (std::optional<Snapshot> snapshot = snapshot_reader.read(event->packet))
                    snapshots.push_back(*snapshot);
                continue;
            }
            bytes.append(event->packet.begin(), event->packet.end());
            std::optional<ServerBatch> batch = reader.read(event->packet);
            if (!batch) continue;
            if (batch->welcome) welcome = *batch->welcome;
            if (batch->welcome) snapshot_reader = SnapshotReader{welcome.settings, welcome.world_generation};
            snapshot_reader.note_poses_in(*batch);
            if (batch->farewell) farewell = batch->farewell;
            batches.push_back(std::move(*batch));
        }
    }

    template <class Item>
    [[nodiscard]] std::vector<Item> all(std::vector<Item> ServerBatch::* list) const {
        std::vector<Item> items;
        for (const ServerBatch& batch : batches) {
            items.insert(items.end(), (batch.*list).begin(), (batch.*list).end());
        }
        return items;
    }
    [[nodiscard]] std::vector<Verdict> verdicts() const { return all(&ServerBatch::verdicts); }
    [[nodiscard]] std::vector<Notice> notices(Notice::Kind kind) const {
        std::vector<Notice> found = all(&ServerBatch::notices);
        std::erase_if(found, [&](const Notice& notice) { return notice.kind != kind; });
        return found;
    }
    [[nodiscard]] bool was_told(Farewell::Kind kind) const {
        return closed && farewell && farewell->kind == kind;
    }
    [[nodiscard]] bool is_playing() const { return welcome.player != EntityId::None && !farewell && !closed; }

    DisguisedTransport far_end;
    std::unique_ptr<ClientTransport> transport;
    LinkId link = transport->connect();
    ServerBatchReader reader;
    SnapshotReader snapshot_reader;

    PoseReport report;
    RequestNumber last_request = 0;
    RequestNumber answered = 0;
    bool silent = false;

    Welcome welcome;
    std::optional<Farewell> farewell;
    bool closed = false;
    std::vector<ServerBatch> batches;
    std::vector<Snapshot> snapshots;
    std::string bytes;  ///< Of every reliable packet.
};

inline std::shared_ptr<const World> world_of(std::string_view text) {
    return std::make_shared<World>(load_world_text(text));
}

struct HubStory {
    explicit HubStory(std::shared_ptr<const World> world, HubOptions options = {})
        : hub(std::move(world), std::move(options)) {}
    explicit HubStory(std::string_view world, HubOptions options = {})
        : hub(world_of(world), std::move(options)) {}

    WireClient& connect() {
        WireClient& client = clients.emplace_back(make_memory_pair());
        hub.attach(client.far_end);
        return client;
    }

    WireClient& greet(WireClient& client, const Hello& hello) {
        client.send({.hello = hello});
        for (int tries = 0; tries < 10 && client.batches.empty(); ++tries) {
            tick();
        }
        return client;
    }
    WireClient& join(const Hello& hello) { return greet(connect(), hello); }
    WireClient& join(const char* name) { return join(Hello{.name = name}); }

    void tick(int ticks = 1) {
        for (; ticks > 0; --ticks) {
            for (WireClient& client : clients) {
                if (client.is_playing() && !client.silent) client.send_pose();
            }
            hub.tick();
            between_ticks();
            for (WireClient& client : clients) {
                client.receive();
            }
        }
    }
    void wait(float seconds) { tick(hub.world().scene->settings().nearest_ticks(seconds)); }

    /// Gives the error.
    std::string command(Command given) {
        std::optional<CommandResult> result;
        hub.command(default_room, std::move(given), [&](const CommandResult& answer) { result = answer; });
        for (int tries = 0; tries < 10 && !result; ++tries) {
            tick();
        }
        REQUIRE(result);
        return result->error;
    }

    [[nodiscard]] const Scene& scene() const {
        REQUIRE(hub.find_room(default_room));
        return hub.find_room(default_room)->room.scene();
    }
    [[nodiscard]] const Entity& entity(std::string_view name) const {
        const Entity* found = find_target(scene(), name);
        REQUIRE_MESSAGE(found, name);
        return *found;
    }
    [[nodiscard]] EntityId id_of(std::string_view name) const { return entity(name).id; }
    [[nodiscard]] std::string state(std::string_view name) const {
        return std::string{entity(name).state_name()};
    }

    std::list<WireClient> clients;
    Hub hub;
    std::function<void()> between_ticks = [] {};
};

/// Everything is within reach of the origin.
inline constexpr std::string_view bank = R"(
[[entity]]
name = "lamp"
class = "switch"
at = [1, 0, 1.2]
outputs = [
  { on = "OnTurnedOn", target = "bell", input = "Ring", parameter = "loud" },
  { on = "OnTurnedOn", target = "bell", input = "Hush", delay = 0.5 },
]

[[entity]]
name = "bell"
class = "prop"
at = [0, 0, 4]

[[entity]]
name = "bar"
class = "pickup"
item = "gold"
at = [1, -0.5, 1.2]

[[entity]]
name = "drill"
class = "switch"
at = [0, 1, 1.2]
[[entity.side]]
actions = [{ kind = "timed", seconds = 3 }]

[[entity]]
name = "safe"
class = "prop"
at = [0, -1, 1.2]
secret = true
variables = { code = "sesame", connect = 7 }
[[entity.side]]
requires = [{ variable = "connect", at_least = 42 }]
actions = [{ kind = "instant" }]
)";

}  // namespace ilk::test
