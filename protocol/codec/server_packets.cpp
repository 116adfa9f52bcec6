#include <algorithm>
#include <cmath>

#include "protocol/codec/packing.hpp"

namespace ilk {
namespace {

constexpr std::size_t room_for_framing = 64;
constexpr float view_steps = 127;
constexpr float eye_steps = 128;

Tick sound_tick(Tick tick) {
    require(tick >= 0 && tick <= last_tick, "a tick is out of range");
    return tick;
}

Offset<fb::Welcome> pack_welcome(Builder& builder, const Welcome& welcome) {
    const auto classes = pack_each(builder, welcome.classes, [&](const ClassOutline& outline) {
        return fb::CreateClassOutline(builder, pack(builder, outline.name),
                                      builder.CreateVectorOfStrings(outline.states));
    });
    std::vector<fb::PlayerPose> poses;
    poses.reserve(welcome.poses.size());
    for (const PlayerPose& standing : welcome.poses) {
        poses.emplace_back(pack(standing.player), pack(standing.pose));
    }
    const fb::SessionKey session{welcome.session.high, welcome.session.low};
    return fb::CreateWelcome(builder, pack(welcome.player), &session, welcome.rules_revision,
                             welcome.world_generation, welcome.epoch, pack(builder, welcome.settings),
                             pack_all(builder, welcome.solids), classes,
                             builder.CreateVectorOfStructs(poses));
}

Welcome unpack_welcome(const fb::Welcome& welcome) {
    const auto unpack_outline = [](const fb::ClassOutline& outline) {
        const auto unpack_state = [](const flatbuffers::String& state) {
            return unpack(&state, max_name_bytes);
        };
        return ClassOutline{unpack(outline.name(), max_name_bytes),
                            unpack_each(outline.states(), unpack_state)};
    };
    const auto unpack_standing = [](const fb::PlayerPose& standing) {
        return PlayerPose{EntityId{standing.player()}, sound(unpack(standing.pose()))};
    };
    return {.player = EntityId{welcome.player()},
            .session = {welcome.session()->high(), welcome.session()->low()},
            .rules_revision = welcome.rules_revision(),
            .world_generation = welcome.world_generation(),
            .epoch = welcome.epoch(),
            .settings = unpack(*welcome.settings()),
            .solids = unpack_all(welcome.solids()),
            .classes = unpack_each(welcome.classes(), unpack_outline),
            .poses = unpack_each(welcome.poses(), unpack_standing)};
}

Bytes encode_whole(const ServerBatch& batch) {
    Builder builder;
    Offset<fb::Farewell> farewell;
    if (batch.farewell) {
        const auto kind = static_cast<fb::FarewellKind>(batch.farewell->kind);
        farewell = fb::CreateFarewell(builder, kind, pack(builder, batch.farewell->text));
    }
    Offset<fb::Switches> switches;
    if (batch.switches) {
        switches =
            fb::CreateSwitches(builder, batch.switches->allow_player_use, batch.switches->debug_player_use);
    }
    const auto pack_input = [&](const QueuedInput& input) { return pack(builder, input); };
    const auto pending = batch.pending_inputs ? pack_each(builder, *batch.pending_inputs, pack_input) : 0;
    const auto welcome = batch.welcome ? pack_welcome(builder, *batch.welcome) : 0;

    return finished(builder,
                    fb::CreateServerBatch(builder, batch.tick, farewell, pack_all(builder, batch.phases),
                                          pack_all(builder, batch.patches), pack_all(builder, batch.verdicts),
                                          pack_all(builder, batch.notices), pending,
                                          pack_if(builder, batch.correction), pack_all(builder, batch.shapes),
                                          pack_all(builder, batch.results), switches, welcome));
}

ServerBatch unpack_batch(const fb::ServerBatch& packed) {
    ServerBatch batch{.tick = sound_tick(packed.tick()),
                      .patches = unpack_all(packed.patches()),
                      .phases = unpack_all(packed.phases()),
                      .verdicts = unpack_all(packed.verdicts()),
                      .notices = unpack_all(packed.notices()),
                      .correction = unpack_if(packed.correction()),
                      .shapes = unpack_all(packed.shapes()),
                      .results = unpack_all(packed.results())};
    if (packed.welcome()) batch.welcome = unpack_welcome(*packed.welcome());
    if (packed.pending_inputs()) batch.pending_inputs = unpack_all(packed.pending_inputs());
    if (const fb::Farewell* farewell = packed.farewell()) {
        batch.farewell = {static_cast<Farewell::Kind>(farewell->kind()), unpack(farewell->text())};
    }
    if (const fb::Switches* switches = packed.switches()) {
        batch.switches = {switches->allow_player_use(), switches->debug_player_use()};
    }
    return batch;
}

fb::RelayedPose relay(const PlayerPose& standing, const Settings& settings) {
    const Pose& pose = standing.pose;
    const Vec3 view = glm::round(pose.view * view_steps);
    const float eye = std::clamp(std::round(pose.eye_height / settings.eye_height * eye_steps), 0.0F, 255.0F);
    return {pack(standing.player),
            pack(pose.ground),
            pack(pose.feet),
            static_cast<std::int8_t>(view.x),
            static_cast<std::int8_t>(view.y),
            static_cast<std::int8_t>(view.z),
            static_cast<std::uint8_t>(eye)};
}

}  // namespace

std::vector<Bytes> encode(const ServerBatch& batch) {
    std::vector<Bytes> packets;
    Bytes whole = encode_whole(batch);
    if (whole.size() <= max_server_packet_bytes) {
        packets.push_back(std::move(whole));
        return packets;
    }

    for (Packet left = whole; !left.empty();) {
        const Packet part = left.first(std::min(left.size(), max_server_packet_bytes - room_for_framing));
        left = left.subspan(part.size());
        Builder builder;
        const auto bytes = builder.CreateVector(part.data(), part.size());
        fb::ServerBatchBuilder wrapper{builder};
        wrapper.add_part(bytes);
        wrapper.add_more(!left.empty());
        packets.push_back(finished(builder, wrapper.Finish()));
    }
    return packets;
}

std::optional<ServerBatch> ServerBatchReader::read(Packet packet) {
    const auto& packed = verified_root<fb::ServerBatch>(packet);
    if (!packed.part()) return unpack_batch(packed);

    require(parts_.size() + packed.part()->size() <= max_server_batch_bytes, "a batch is too big");
    parts_.insert(parts_.end(), packed.part()->data(), packed.part()->data() + packed.part()->size());
    if (packed.more()) return std::nullopt;
    const Bytes whole = std::exchange(parts_, {});
    return unpack_batch(verified_root<fb::ServerBatch>(whole));
}

std::vector<Bytes> encode(const ServerPulse& pulse, const Settings& settings) {
    constexpr std::size_t poses_per_packet =
        (max_pose_packet_bytes - room_for_framing) / sizeof(fb::RelayedPose);
    std::vector<Bytes> packets;
    std::span<const PlayerPose> left = pulse.poses;
    while (!left.empty() || packets.empty()) {
        const std::size_t count = std::min(left.size(), poses_per_packet);
        Builder builder{max_pose_packet_bytes};
        fb::RelayedPose* slots = nullptr;
        const auto poses = builder.CreateUninitializedVectorOfStructs(count, &slots);
        for (std::size_t index = 0; index < count; ++index) {
            slots[index] = relay(left[index], settings);
        }
        packets.push_back(
            finished(builder, fb::CreateServerPulse(builder, pulse.tick, poses, pulse.world_generation)));
        left = left.subspan(count);
    }
    return packets;
}

ServerPulse decode_server_pulse(Packet packet, const Settings& settings) {
    const auto unpack_relayed = [&](const fb::RelayedPose& relayed) {
        const Vec3 view{relayed.view_x(), relayed.view_y(), relayed.view_z()};
        const Pose pose{.feet = unpack(&relayed.feet()),
                        .view = unit_or(view, Pose{}.view),
                        .eye_height = static_cast<float>(relayed.eye()) / eye_steps * settings.eye_height,
                        .ground = EntityId{relayed.ground()}};
        return PlayerPose{EntityId{relayed.player()}, pose};
    };
    const auto& packed = verified_root<fb::ServerPulse>(packet);
    return {sound_tick(packed.tick()), unpack_each(packed.poses(), unpack_relayed),
            packed.world_generation()};
}

}  // namespace ilk
