#include <algorithm>
#include <cmath>
#include <limits>

#include "protocol/codec/packing.hpp"

namespace ilk {
namespace {

constexpr float steps_per_metre = 128;
constexpr std::size_t room_for_poses = max_pose_packet_bytes - room_for_framing;

/// To the nearest whole number. The library's own rounding is a call, and this runs for every relayed pose.
template <class Whole>
Whole nearest(float number) {
    return static_cast<Whole>(number + std::copysign(0.5F, number));
}

fb::Look pack_look(const Pose& pose, const Settings& settings) {
    const auto [x, y, z, eye] = rounded_pose(pose, settings).look;
    return {static_cast<std::int8_t>(x), static_cast<std::int8_t>(y), static_cast<std::int8_t>(z), eye};
}

Pose pose_with(const Vec3& feet, const fb::Look& look, const Settings& settings) {
    const auto byte_of = [](std::int8_t part) { return static_cast<std::uint8_t>(part); };
    Pose pose =
        pose_of({.look = {byte_of(look.x()), byte_of(look.y()), byte_of(look.z()), look.eye()}}, settings);
    pose.feet = feet;
    return pose;
}

/// What a packet's near poses are counted from.
struct Datum {
    std::uint32_t first_player = 0;
    Vec3 origin{0};
};

/// The origin is on whole metres, so that a player who stands still is rounded alike in every packet.
Datum datum_for(std::span<const PlayerPose> poses, const Settings& settings) {
    const auto is_on_the_level = [](const PlayerPose& standing) {
        return standing.pose.ground == EntityId::None;
    };
    const auto first = std::ranges::find_if(poses, is_on_the_level);
    if (first == poses.end()) return {};
    return {pack(first->player), glm::floor(first->pose.feet / settings.metre) * settings.metre};
}

std::optional<fb::NearPose> pack_near(const PlayerPose& standing, const Datum& datum,
                                      const Settings& settings) {
    constexpr float farthest_step = std::numeric_limits<std::int16_t>::max();
    const std::uint32_t player = pack(standing.player) - datum.first_player;
    const Vec3 steps = (standing.pose.feet - datum.origin) * (steps_per_metre / settings.metre);
    const bool fits = std::abs(steps.x) < farthest_step && std::abs(steps.y) < farthest_step &&
                      std::abs(steps.z) < farthest_step &&
                      player <= std::numeric_limits<std::uint16_t>::max();
    if (!fits || standing.pose.ground != EntityId::None) return std::nullopt;
    return fb::NearPose{static_cast<std::uint16_t>(player), nearest<std::int16_t>(steps.x),
                        nearest<std::int16_t>(steps.y), nearest<std::int16_t>(steps.z),
                        pack_look(standing.pose, settings)};
}

template <class Packed, std::size_t Most>
Offset<flatbuffers::Vector<const Packed*>> pack_structs(Builder& builder,
                                                        const ShortList<Packed, Most>& list) {
    if (list.empty()) return {};
    return builder.CreateVectorOfStructs(list.begin(), list.size());
}

/// Takes as many of the poses that are `left` as fit.
Packet write_snapshot(Builder& builder, const Snapshot& snapshot, std::span<const PlayerPose>& left,
                      const Settings& settings) {
    const Datum datum = datum_for(left, settings);
    ShortList<fb::NearPose, room_for_poses / sizeof(fb::NearPose)> near_poses;
    ShortList<fb::FullPose, room_for_poses / sizeof(fb::FullPose)> full_poses;
    const auto has_room = [&] {
        return near_poses.size() * sizeof(fb::NearPose) + (full_poses.size() + 1) * sizeof(fb::FullPose) <=
               room_for_poses;
    };
    for (; !left.empty() && has_room(); left = left.subspan(1)) {
        const auto& [player, pose] = left.front();
        if (const std::optional<fb::NearPose> packed = pack_near(left.front(), datum, settings)) {
            near_poses.push_back(*packed);
        } else {
            full_poses.push_back(
                {pack(player), pack(pose.ground), pack(pose.feet), pack_look(pose, settings)});
        }
    }

    builder.Clear();
    const fb::Vec3 origin = pack(datum.origin);
    return finish(builder,
                  fb::CreateServerPulse(builder, snapshot.tick, pack_structs(builder, near_poses),
                                        near_poses.empty() ? nullptr : &origin, datum.first_player,
                                        pack_structs(builder, full_poses), snapshot.world_generation));
}

Snapshot unpack_snapshot(const fb::ServerPulse& packed, const Settings& settings) {
    const Vec3 origin = unpack(packed.origin());
    const auto unpack_near = [&](const fb::NearPose& relayed) {
        const Vec3 feet =
            origin + Vec3{relayed.x(), relayed.y(), relayed.z()} * (settings.metre / steps_per_metre);
        require(is_finite(feet), "a pose is out of range");
        return PlayerPose{EntityId{packed.first_player() + relayed.player()},
                          pose_with(feet, relayed.look(), settings)};
    };
    Snapshot snapshot{sound_tick(packed.tick()), unpack_each(packed.near_poses(), unpack_near),
                      packed.world_generation()};
    if (!packed.full_poses()) return snapshot;

    for (const fb::FullPose* relayed : *packed.full_poses()) {
        Pose pose = pose_with(unpack(&relayed->feet()), relayed->look(), settings);
        pose.ground = EntityId{relayed->ground()};
        snapshot.poses.push_back({EntityId{relayed->player()}, pose});
    }
    return snapshot;
}

}  // namespace

std::span<Bytes> PacketWriter::write(const Snapshot& snapshot, const Settings& settings) {
    std::span<const PlayerPose> left = snapshot.poses;
    do {
        add(write_snapshot(storage_->builder, snapshot, left, settings));
    } while (!left.empty());
    return take_packets();
}

std::span<Bytes> PacketWriter::write(const Snapshot& snapshot, std::span<const PoseCode* const> codes) {
    Builder& builder = storage_->builder;
    std::array<std::uint8_t, room_for_poses> bytes;
    do {
        builder.Clear();
        const std::size_t size = write_pose_codes(codes, bytes);
        const auto written = size == 0 ? 0 : builder.CreateVector(bytes.data(), size);
        add(finish(builder, fb::CreateServerPulse(builder, snapshot.tick, 0, nullptr, 0, 0,
                                                  snapshot.world_generation, written)));
    } while (!codes.empty());
    return take_packets();
}

std::optional<Snapshot> SnapshotReader::read(Packet packet) {
    const auto& packed = verified_root<fb::ServerPulse>(packet);
    if (packed.world_generation() != world_generation_) return std::nullopt;
    Snapshot snapshot = unpack_snapshot(packed, settings_);
    if (const auto* codes = packed.pose_codes())
        codes_.read({codes->data(), codes->size()}, snapshot.tick, settings_, snapshot.poses);
    return snapshot;
}

void SnapshotReader::note_poses_in(const ServerBatch& batch) {
    for (const PlayerPose& standing : batch.poses) {
        codes_.note(standing, batch.tick, settings_);
    }
}

}  // namespace ilk
