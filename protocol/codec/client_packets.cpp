#include "protocol/codec/packing.hpp"

namespace ilk {
namespace {

Offset<fb::Hello> pack_hello(Builder& builder, const Hello& hello) {
    const fb::SessionKey resume{hello.resume.high, hello.resume.low};
    const auto geometries = hello.geometries.empty() ? 0 : builder.CreateVector(hello.geometries);
    return fb::CreateHello(builder, hello.version, pack(builder, hello.room), pack(builder, hello.name),
                           hello.trusted, hello.spectator, &resume, hello.again, hello.revision,
                           pack(builder, hello.world), geometries);
}

Hello unpack_hello(const fb::Hello& packed) {
    Hello hello{.version = packed.version(),
                .room = unpack(packed.room(), max_name_bytes),
                .name = unpack(packed.name(), max_name_bytes),
                .trusted = packed.trusted(),
                .spectator = packed.spectator(),
                .again = packed.again(),
                .revision = packed.revision(),
                .world = unpack(packed.world(), max_name_bytes)};
    if (packed.resume()) hello.resume = {packed.resume()->high(), packed.resume()->low()};
    if (const auto* geometries = packed.geometries()) {
        require(geometries->size() <= max_offered_geometries, "a hello names too many geometries");
        // The verifier does not see to the alignment of a list's items.
        hello.geometries.resize(geometries->size());
        std::ranges::copy_n(geometries->Data(), geometries->size() * std::ptrdiff_t{sizeof(GeometryHash)},
                            reinterpret_cast<std::uint8_t*>(hello.geometries.data()));
    }
    return hello;
}

}  // namespace

Bytes encode(const ClientBatch& batch) {
    Builder builder;
    const auto hello = batch.hello ? pack_hello(builder, *batch.hello) : Offset<fb::Hello>{};
    const fb::Pose aim = pack(batch.debug_aim.value_or(Pose{}));

    return finished(builder,
                    fb::CreateClientBatch(builder, hello, pack_all(builder, batch.phases),
                                          pack_all(builder, batch.commands), batch.debug_aim ? &aim : nullptr,
                                          batch.goodbye, batch.world_generation, pack(builder, batch.path),
                                          batch.awaited_pose, batch.found_nothing));
}

ClientBatch decode_client_batch(Packet packet) {
    require(packet.size() <= max_client_packet_bytes, "a packet is too big");
    const auto& packed = verified_root<fb::ClientBatch>(packet);
    const std::size_t messages =
        flatbuffers::VectorLength(packed.commands()) + flatbuffers::VectorLength(packed.phases());
    require(messages <= max_messages_per_client_batch, "a batch holds too many messages");

    const auto unpack_phase = [](const fb::UsePhase& phase) { return unpack(phase); };
    ClientBatch batch{.commands = unpack_all(packed.commands()),
                      .phases = unpack_into<decltype(batch.phases)>(packed.phases(), unpack_phase),
                      .debug_aim = unpack_if(packed.debug_aim()),
                      .found_nothing = packed.found_nothing(),
                      .goodbye = packed.goodbye(),
                      .world_generation = packed.world_generation(),
                      .path = unpack(packed.path()),
                      .awaited_pose = packed.awaited_pose()};
    if (packed.hello()) batch.hello = unpack_hello(*packed.hello());
    return batch;
}

Bytes encode(const PoseUpdate& update) {
    Builder builder{128};
    const fb::PoseReport pose = pack(update.pose.value_or(PoseReport{}));
    std::span<const PathPoint> corners = update.path.points;
    std::optional<fb::PathEnd> end;
    if (!corners.empty()) {
        end.emplace(corners.back().clock_ms, corners.back().tick, update.path.follows.value_or(0));
        corners = corners.first(corners.size() - 1);
    }
    return finished(
        builder, fb::CreateClientPulse(builder, update.pose ? &pose : nullptr, update.answered,
                                       update.world_generation, end ? &*end : nullptr,
                                       pack_points(builder, corners), pack_bodies(builder, update.bodies)));
}

PoseUpdate decode_pose_update(Packet packet) {
    require(packet.size() <= max_pose_packet_bytes, "a packet is too big");
    const auto& packed = verified_root<fb::ClientPulse>(packet);
    PoseUpdate update{unpack_if(packed.pose()), packed.answered(), packed.world_generation()};
    update.bodies = unpack_bodies(packed.bodies());
    const fb::PathEnd* end = packed.path_end();
    if (!end || !update.pose) return update;

    update.path = {unpack_points(packed.corners(), max_points_per_update), update.pose->epoch,
                   end->follows()};
    update.path.points.push_back({update.pose->pose, update.pose->sequence, end->clock_ms(), end->tick()});
    return update;
}

}  // namespace ilk
