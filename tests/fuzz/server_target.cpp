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

/// A hostile client on a hub, beside a rival who is a character on the server.
class Visitor {
public:
    explicit Visitor(Hub& hub) : hub_{hub} {
        hub.attach(*wire_.server);
        hub.keep_room(default_room);
        hub.command(default_room, {.verb = Verb::AddCharacter, .name = "rival", .at = Vec3{0}});
    }

    void play(const Frame& one) {
        Drawer draw{one.bytes};
        const std::uint32_t generation = hub_.world_generation();
        switch (static_cast<ToServer>(one.kind % static_cast<int>(ToServer::Kinds))) {
            case ToServer::Batch:
                send(Channel::Reliable, one.bytes);
                break;
            case ToServer::PoseInput:
                send(Channel::Poses, one.bytes);
                break;
            case ToServer::DrawnPhase:
                send(Channel::Reliable, encode(ClientBatch{.phases = {draw.phase(++sequence_)},
                                                           .world_generation = generation}));
                break;
            case ToServer::DrawnPose:
                send(Channel::Poses, encode(PoseUpdate{.pose = draw.pose(++sequence_),
                                                       .world_generation = generation,
                                                       .bodies = {draw.body()}}));
                break;
            case ToServer::DrawnCommand:
                send(Channel::Reliable,
                     encode(ClientBatch{.commands = {draw.command()}, .world_generation = generation}));
                break;
            case ToServer::Reconnect:
                link_ = wire_.client->connect();
                break;
            default:
                hub_.command(default_room, {.verb = Verb::Use,
                                            .player = {.name = "rival"},
                                            .target = {EntityId{one.kind / 8U % 16}}});
        }
        wire_.client->flush();
    }

    /// Throws if the server has sent what cannot be read.
    void read_replies() {
        ServerBatchReader reader;
        while (const std::optional<LinkEvent> event = wire_.client->poll()) {
            if (event->kind != LinkEvent::Kind::Received || event->channel != Channel::Reliable) continue;
            std::ignore = reader.read(event->packet);
        }
    }

private:
    void send(Channel channel, const Bytes& bytes) { wire_.client->send(link_, channel, bytes); }

    Hub& hub_;
    MemoryPair wire_ = make_memory_pair();
    LinkId link_ = wire_.client->connect();
    std::uint32_t sequence_ = 0;
};

template <class Tick>
void play_frames(Visitor& visitor, std::string_view input, Tick tick) {
    constexpr std::size_t most_frames = 24;
    for (const Frame& one : frames_in(input, most_frames)) {
        visitor.play(one);
        const bool shares_a_tick_with_the_next = one.kind >= 128;
        if (!shares_a_tick_with_the_next) tick();
    }
    tick();
}

void run_server(std::string_view input) {
    // To read what the server says takes longer than all the rest.
    constexpr std::size_t inputs_for_each_watched = 64;
    if (std::hash<std::string_view>{}(input) % inputs_for_each_watched != 0) {
        Hub hub{busy_world(), repeatable_options()};
        Visitor visitor{hub};
        play_frames(visitor, input, [&] { hub.tick(); });
        return;
    }
    Playroom room{busy_world()};
    Visitor visitor{room.hub};
    play_frames(visitor, input, [&] { room.tick(); });
    visitor.read_replies();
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
