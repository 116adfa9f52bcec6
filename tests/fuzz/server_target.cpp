#include <fuzzer/FuzzedDataProvider.h>

#include <array>

#include "protocol/codec.hpp"
#include "shared/entity/state/entity_class.hpp"
#include "tests/fuzz/playroom.hpp"
#include "tests/fuzz/target.hpp"

// What a hostile client can send. Few mutated packets pass the verifier, so some frames are drawn as
// messages.

namespace ilk::fuzz {
namespace {

enum class ToServer : std::uint8_t {
    Batch,
    PoseInput,
    DrawnPhase,
    DrawnPose,
    DrawnCommand,
    Wait,
    Reconnect,
    Kinds
};

class Drawer {
public:
    explicit Drawer(const Bytes& bytes) : bytes_{bytes.data(), bytes.size()} {}

    PoseReport pose(std::uint32_t sequence) {
        return {{vector(), vector(), number(), id()}, sequence, few(3)};
    }

    UsePhase phase(std::uint32_t sequence) {
        UsePhase drawn{
            .request = few(8), .entity = id(), .side = few(1), .action = few(3), .phase = Phase{few(3)}};
        drawn.interrupted = bytes_.ConsumeBool();
        drawn.released = bytes_.ConsumeBool();
        drawn.tick = number();
        drawn.argument = value();
        if (bytes_.ConsumeBool()) drawn.pose = pose(sequence);
        if (bytes_.ConsumeBool()) drawn.move = move();
        return drawn;
    }

    Move move() {
        Move drawn{.kind = Move::Kind{few(5)}, .thing = id(), .to = {id(), {}, few(4) - 1}, .amount = few(9)};
        drawn.occupant = id();
        drawn.after = few(8);
        if (bytes_.ConsumeBool()) drawn.vector = vector();
        return drawn;
    }

    BodyPose body() { return {id(), few(2), {.at = vector()}}; }

    Command command() {
        Command drawn{
            .verb = Verb{few(static_cast<std::uint8_t>(Verb::Count))}, .player = ref(), .target = ref()};
        drawn.name = text();
        drawn.value = value();
        drawn.at = vector();
        drawn.delay = number();
        drawn.detail = text();
        return drawn;
    }

private:
    std::uint8_t few(std::uint8_t most) { return bytes_.ConsumeIntegralInRange<std::uint8_t>(0, most); }
    EntityId id() { return EntityId{few(16)}; }
    Vec3 vector() { return {number(), number(), number()}; }
    Ref ref() { return bytes_.ConsumeBool() ? Ref{.name = text()} : Ref{id()}; }

    float number() {
        constexpr std::array extremes{NAN, INFINITY, -3e38F, 3e38F, 9e6F, 1e-40F};
        const std::uint8_t drawn = few(255);
        return drawn >= 250 ? extremes[drawn - 250]
                            : static_cast<float>(drawn % 2 == 0 ? drawn : -drawn) / 64;
    }

    std::string text() {
        static const std::vector<std::string> words = format_words();
        if (bytes_.ConsumeBool()) return bytes_.ConsumeRandomLengthString(40);
        return words[bytes_.ConsumeIntegralInRange<std::size_t>(0, words.size() - 1)];
    }

    Value value() {
        switch (static_cast<ValueType>(few(7))) {
            case ValueType::Bool:
                return bytes_.ConsumeBool();
            case ValueType::Int:
                return bytes_.ConsumeIntegral<std::int32_t>();
            case ValueType::Float:
                return number();
            case ValueType::Text:
                return text();
            case ValueType::Vector:
                return vector();
            case ValueType::Entity:
                return id();
            case ValueType::Rotation:
                return Quat{number(), vector()};
            default:
                return {};
        }
    }

    FuzzedDataProvider bytes_;
};

void run_server(std::string_view input) {
    const MemoryPair hostile = make_memory_pair();
    Playroom room{busy_world()};
    room.hub.attach(*hostile.server);
    LinkId link = hostile.client->connect();
    std::uint32_t sequence = 0;
    std::uint32_t generation = 0;
    ServerBatchReader reader;

    for (const Frame& one : frames_in(input)) {
        Drawer draw{one.bytes};
        const auto send = [&](Channel channel, const Bytes& bytes) {
            hostile.client->send(link, channel, bytes);
        };
        switch (static_cast<ToServer>(one.kind % static_cast<int>(ToServer::Kinds))) {
            case ToServer::Batch:
                send(Channel::Reliable, one.bytes);
                break;
            case ToServer::PoseInput:
                send(Channel::Poses, one.bytes);
                break;
            case ToServer::DrawnPhase:
                send(Channel::Reliable,
                     encode(ClientBatch{.phases = {draw.phase(++sequence)}, .world_generation = generation}));
                break;
            case ToServer::DrawnPose:
                send(Channel::Poses, encode(PoseUpdate{.pose = draw.pose(++sequence),
                                                       .world_generation = generation,
                                                       .bodies = {draw.body()}}));
                break;
            case ToServer::DrawnCommand:
                send(Channel::Reliable,
                     encode(ClientBatch{.commands = {draw.command()}, .world_generation = generation}));
                break;
            case ToServer::Reconnect:
                link = hostile.client->connect();
                break;
            default:
                room.honest.use(EntityId{one.kind / 8U});
        }
        hostile.client->flush();
        room.tick();
        while (const std::optional<LinkEvent> event = hostile.client->poll()) {
            if (event->kind != LinkEvent::Kind::Received || event->channel != Channel::Reliable) continue;
            const std::optional<ServerBatch> batch = reader.read(event->packet);
            if (batch && batch->welcome) generation = batch->welcome->world_generation;
        }
    }
    room.tick();
    draw_frame(room.honest);
}

std::vector<std::string> server_seeds() {
    const PoseReport pose{{{0.1F, 0, 0}, {0, 1, 0}, 1.5F, EntityId{7}}, 1, 1};
    const ClientBatch full{
        .commands =
            {{Verb::FireInput, 1, {EntityId{12}}, {.name = "gate"}, "Open", "front", 2.5F, Vec3{1}, 0.1F}},
        .phases = {{EntityId{1}, 1, EntityId{3}, 0, 1, Phase::Acting, false, 2, true, pose,
                    std::string{"42"}}},
        .debug_aim = pose.pose};

    std::vector<std::string> seeds;
    Random random;
    for (int seed = 0; seed < 16; ++seed) {
        const Hello hello{.room = "main", .name = "eve", .trusted = seed % 2 == 0, .spectator = seed == 2};
        std::string text = frame(ToServer::Batch, encode(ClientBatch{.hello = hello})) +
                           frame(ToServer::PoseInput, encode(PoseUpdate{pose, 1}));
        if (seed < 4) text += frame(ToServer::Batch, encode(full));
        for (const ToServer kind : {ToServer::DrawnPose, ToServer::DrawnPhase, ToServer::DrawnPhase,
                                    ToServer::DrawnCommand, ToServer::Wait}) {
            Bytes noise(24);
            std::ranges::generate(noise, [&] { return static_cast<std::uint8_t>(random.below(250)); });
            text += frame(kind, noise);
        }
        seeds.push_back(text);
    }
    return seeds;
}

}  // namespace

Target server_target() {
    return {"server", run_server, server_seeds};
}

}  // namespace ilk::fuzz
