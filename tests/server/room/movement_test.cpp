#include <limits>

#include "tests/server/room/room_story.hpp"

namespace ilk::test {
namespace {

constexpr std::string_view yard = R"(
[[solid]]
min = [3, -50, 0]
max = [3.2, 50, 3]

[[entity]]
name = "behind"
class = "switch"
at = [3.5, 0, 1.2]

[[entity]]
name = "lift"
class = "door"
at = [-5, 0, -0.1]
size = [3, 3, 0.2]
travel = [0, 0, 40]
seconds = 2

[[entity]]
name = "call"
class = "switch"
parent = "lift"
at = [-4, 0, 1.2]
[[entity.side]]
actions = [{ kind = "timed", seconds = 1 }]
)";

Vec3 feet_of(const RoomStory& story, EntityId player) {
    const Scene& scene = story.room.scene();
    return world_feet(scene, *scene.entities.pose_of(player), scene.now);
}

}  // namespace

TEST_CASE("running at top speed is believed, even when poses come in bunches") {
    RoomStory story{yard};
    auto& ana = story.join("ana");
    story.walk(ana, {0, 8, 0}, 2);
    for (int bunch = 0; bunch < 5; ++bunch) {
        ana.silent = true;
        story.walk(ana, {0, 8, 0}, 0.4F);
        ana.silent = false;
        story.walk(ana, {0, 8, 0}, 0.1F);
    }
    CHECK(story.all<Correction>().empty());
}

TEST_CASE("an impossible pose is refused once, and the player is told where it stands") {
    RoomStory story{yard};
    auto& ana = story.join("ana", {2.5F, 0, 0});
    story.wait(5);

    Reason expected = Reason::OutOfRange;
    SUBCASE("standing still banks only half a second") {
        ana.report.pose.feet.y = 4.5F;
    }
    SUBCASE("not a number") {
        ana.report.pose.feet.y = std::numeric_limits<float>::quiet_NaN();
    }
    SUBCASE("through a wall") {
        ana.report.pose.feet.x = 3.6F;
        expected = Reason::Blocked;
    }
    SUBCASE("on a lift that is far away") {
        ana.report.pose = {.feet = {7.5F, 0, 0}, .ground = story.id_of("lift")};
        expected = Reason::Gone;
    }
    story.wait(0.5F);

    REQUIRE(story.all<Correction>().size() == 1);
    CHECK(story.all<Correction>().front().why.reason == expected);
    CHECK(story.all<Correction>().front().pose.feet == Vec3{2.5F, 0, 0});
    CHECK(feet_of(story, ana.id) == Vec3{2.5F, 0, 0});
}

TEST_CASE("a request cannot borrow a pose from behind a wall") {
    RoomStory story{yard};
    auto& ana = story.join("ana", {2.9F, 0, 0});
    story.step();
    PoseReport& claimed = *story.use(ana, "behind", Phase::Ending).pose;
    claimed.pose.feet.x = 3.3F;
    claimed.sequence = 1;
    story.step();

    CHECK(story.verdicts(ana) == "rejected blocked");
}

TEST_CASE("a rider is carried faster than anyone can run, uses a button on the way, and jumps off") {
    RoomStory story{yard};
    auto& ana = story.join("ana", {-5, 0, 0});
    ana.report.pose = {.feet = {0, 0, 0.1F}, .ground = story.id_of("lift")};
    story.fire("lift", "Open");
    story.use(ana, "call", Phase::Ending);
    story.wait(1.5F);
    CHECK(story.verdicts(ana) == "committed");

    // On the rider's screen the lift is 200 ms, and so 4 m, lower.
    ana.report.pose = {.feet = feet_of(story, ana.id) - Vec3{0, 0, 4}};
    story.walk(ana, {-4, 0, 0}, 0.5F);
    CHECK(story.all<Correction>().empty());
    CHECK(feet_of(story, ana.id).z > 25);
}

TEST_CASE("a player whose ground is removed stays where it was, and falls from there") {
    RoomStory story{yard};
    auto& ana = story.join("ana", {-5, 0, 0});
    ana.report.pose = {.feet = {0, 0, 0.1F}, .ground = story.id_of("lift")};
    story.fire("lift", "Open");
    story.wait(2.5F);
    story.fire("lift", "Kill");
    // Poses from before the client heard of it still name the lift.
    story.wait(0.2F);
    ana.report.pose = {.feet = {-5, 0, 40}};
    story.walk(ana, {0, 0, -20}, 1);

    CHECK(story.all<Correction>().empty());
    CHECK(feet_of(story, ana.id).z == doctest::Approx(20));
}

TEST_CASE("poses that still name a spawned ground, after its removal, are no fault of the player's") {
    RoomStory story{"entity = [{ name = 'raft', class = 'prop', size = [2, 2, 0.2], template = true }]"};
    auto& ana = story.join("ana");
    ana.report.pose.ground = story.command({.verb = Verb::Spawn, .name = "raft", .detail = "ours"}).entity;
    story.fire("ours", "Kill");
    story.wait(0.3F);

    CHECK(story.all<Correction>().empty());
}

TEST_CASE("falling has its own, higher limit") {
    RoomStory story{yard};
    auto& ana = story.join("ana", {0, 0, 1000});
    story.walk(ana, {0, 5, -50}, 3);
    CHECK(story.all<Correction>().empty());

    story.walk(ana, {0, 0, -120}, 1);
    CHECK(story.all<Correction>().size() == 1);
}

TEST_CASE("a teleport voids the poses in flight, and is the only correction") {
    RoomStory story{yard};
    auto& ana = story.join("ana");
    story.command({.verb = Verb::Teleport, .player = {.name = "ana"}, .at = {100, 0, 0}});
    story.walk(ana, {0, 3, 0}, 0.3F);
    CHECK(feet_of(story, ana.id) == Vec3{100, 0, 0});

    const Correction told = story.all<Correction>().back();
    ana.report.pose = told.pose;
    ana.report.epoch = told.epoch;
    story.walk(ana, {8, 0, 0}, 1);
    CHECK(story.all<Correction>().size() == 1);
    CHECK_FALSE(told.why);
    CHECK(feet_of(story, ana.id).x == doctest::Approx(108));
}

TEST_CASE("a faster speed is believed once it is set") {
    RoomStory story{yard};
    auto& ana = story.join("ana");
    story.command({.verb = Verb::SetSpeed, .player = {ana.id}, .value = 20});
    story.walk(ana, {0, 20, 0}, 2);
    CHECK(story.all<Correction>().empty());

    story.walk(ana, {0, -40, 0}, 1);
    CHECK(story.all<Correction>().size() == 1);
}

TEST_CASE("when the host moves the players, a client's poses count for nothing") {
    RoomStory story{"movement = 'host'\n" + std::string{workshop}};
    auto& ana = story.join("ana", {-9, 0, 0});
    story.walk(ana, {3, 0, 0}, 3);
    story.use(ana, "lamp", Phase::Ending);
    story.step();

    story.command({.verb = Verb::SetPose, .player = {ana.id}, .at = {0, 0, 0}});
    story.use(ana, "lamp", Phase::Ending);
    story.step();
    CHECK(story.verdicts(ana) == "rejected out_of_range, committed");
}

TEST_CASE("players take the preferred spawn points in turn") {
    RoomStory story{R"(entity = [
        { class = "spawn", at = [1, 0, 0] },
        { class = "spawn", at = [2, 0, 0], preferred = true },
        { class = "spawn", at = [3, 0, 0], preferred = true },
    ])"};
    story.inputs = {Join{.name = "ana"}, Join{.name = "ben"}, Join{.name = "cy"}};
    story.step();

    CHECK(feet_of(story, story.id_of("ana")).x == 2);
    CHECK(feet_of(story, story.id_of("ben")).x == 3);
    CHECK(feet_of(story, story.id_of("cy")).x == 2);
}

}  // namespace ilk::test
