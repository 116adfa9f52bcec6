#include "server/session/host/pose_relay.hpp"

#include "tests/server/room/room_story.hpp"

namespace ilk::test {
namespace {

struct Relayed {
    int told = 0;
    int read = 0;
};

/// Ana dashes about at speeds of up to 60 m/s, stops, and is teleported. Whatever is read must be where she
/// is.
Relayed relay_with_loss(double loss, std::uint64_t seed) {
    RoomStory story{"movement = 'trusted'\ntop_speed = 100"};
    RoomStory::Remote& ana = story.join("ana");
    Random random{seed};
    PoseRelay relay;
    SnapshotReader reader;
    Relayed relayed;
    Vec3 stride{0};
    const auto signed_unit = [&] { return static_cast<float>(2 * random.unit() - 1); };
    for (int tick = 0; tick < 1500; ++tick) {
        const float pace = std::array{0.0F, 0.1F, 0.1F, 2.0F}.at(static_cast<std::size_t>(tick / 20 % 4));
        if (tick % 20 == 0) stride = Vec3{signed_unit(), signed_unit(), 0} * pace;
        if (tick % 7 == 0) ana.report.pose.view = glm::normalize(Vec3{1, signed_unit(), 0});
        ana.report.pose.feet += stride;
        if (tick % 333 == 0) {
            ana.report.pose.feet = {9000 * signed_unit(), 0, 5};
            story.inputs.emplace_back(CommandInput{
                .command = {.verb = Verb::Teleport, .player = {ana.id}, .at = ana.report.pose.feet}});
        }
        story.step();
        const Track& track = story.room.state().players.at(ana.id).track;
        ana.report.epoch = track.epoch;

        relay.gather(story.room, 0);
        const std::span<const Bytes> whole = relay.packets_for(nullptr, 0, 1);
        if (SnapshotReader{}.read(whole.front())->poses.empty() || random.unit() < loss) continue;
        ++relayed.told;
        const Bytes packet = relay.packets_for(nullptr, 0, wire_revision).front();
        const Snapshot snapshot = reader.read(packet).value();
        for (const auto& [player, pose] : snapshot.poses) {
            ++relayed.read;
            REQUIRE(glm::distance(pose.feet, track.pose()->feet) < 0.008F);
            REQUIRE(glm::distance(pose.view, track.pose()->view) < 0.01F);
        }
    }
    return relayed;
}

}  // namespace

TEST_CASE("every pose that is sent as a difference is read aright, whatever has been lost") {
    const Relayed clean = relay_with_loss(0, 1);
    CHECK(clean.told > 1000);
    CHECK(clean.read == clean.told);
    const Relayed poor = relay_with_loss(0.1, 2);
    CHECK(poor.read > poor.told * 99 / 100);
    const Relayed dreadful = relay_with_loss(0.8, 3);
    CHECK(dreadful.read < dreadful.told);
    CHECK(dreadful.read > dreadful.told / 2);
}

TEST_CASE("a step along one axis takes two bytes, and is skipped by a client that has no recent pose") {
    const RoundedPose before = rounded_pose({.feet = {5000, 7, 0}}, {});
    const PoseCode code = pose_code(EntityId{9}, rounded_pose({.feet = {5000.1F, 7, 0}}, {}), {&before, 1});
    CHECK(code.size == 2);

    const PoseCode* const only = &code;
    PacketWriter writer;
    const Bytes packet = writer.write(Snapshot{.tick = 20}, {&only, 1}).front();
    SnapshotReader reader;
    reader.note_poses_in({.tick = 13, .poses = {{EntityId{9}, {.feet = {5000, 7, 0}}}}});
    CHECK(reader.read(packet)->poses.empty());
    reader.note_poses_in({.tick = 14, .poses = {{EntityId{9}, {.feet = {5000, 7, 0}}}}});
    CHECK(reader.read(packet)->poses.at(0).pose.feet.x == doctest::Approx(5000.1).epsilon(1e-6));
}

}  // namespace ilk::test
