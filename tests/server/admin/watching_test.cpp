#include <cstdlib>
#include <new>

#include "server/admin/admin.hpp"
#include "tests/server/room/room_story.hpp"

namespace {
thread_local std::size_t allocations = 0;
}

void* operator new(std::size_t size) {
    ++allocations;
    if (void* memory = std::malloc(size)) return memory;
    throw std::bad_alloc{};
}
void operator delete(void* memory) noexcept {
    std::free(memory);
}
void operator delete(void* memory, std::size_t /*size*/) noexcept {
    std::free(memory);
}

namespace ilk::test {
namespace {

bool has_line(const std::string& text, const std::string& line) {
    return text.find('\n' + line + '\n') != std::string::npos;
}

}  // namespace

TEST_CASE("metrics and the journal allocate nothing in a steady tick, with uses going on") {
    RoomStory story{workshop};
    RoomStory::Remote& ana = story.join("player one, whose name is no small string");
    RoomStory::Remote& ben = story.join("player two, whose name is no small string");
    Metrics metrics;
    Journal journal;

    const auto allocations_in = [&](int ticks) {
        std::size_t count = 0;
        for (; ticks > 0; --ticks) {
            story.use(ana, "lamp", Phase::Ending);
            story.use(ben, "lamp", Phase::Ending);
            story.step();
            const OpenRoom open{.room = story.room};
            const std::size_t before = allocations;
            metrics.room_stepped(open, story.steps.back(), story.room.events());
            metrics.count_tick(0.001, 0.033);
            journal.note(story.room.state(), story.steps.back(), story.room.events());
            count += allocations - before;
        }
        return count;
    };
    CHECK(allocations_in(400) > 0);
    CHECK(allocations_in(200) == 0);
    CHECK(has_line(metrics.text(), R"(interlock_verdicts_total{outcome="committed",reason="none"} 1200)"));
}

TEST_CASE("metrics count a held phase, a refused pose and a tick that overran") {
    RoomStory story{
        R"(entity = [{ name = "crank", class = "prop", at = [1, 0, 1], side = [{ actions = [{ kind = "timed", seconds = 1 }] }] }])"};
    RoomStory::Remote& ada = story.join("ada");
    Metrics metrics;
    const auto step = [&] {
        story.step();
        metrics.room_stepped({.room = story.room}, story.steps.back(), story.room.events());
    };
    story.use(ada, "crank", Phase::Acting);
    step();
    CHECK(has_line(metrics.text(), "interlock_held_phases_total 0"));
    story.say(ada, Phase::Ending);
    step();
    ada.report.pose.feet.x = 100;
    step();
    metrics.count_tick(0.02, 0.033);
    metrics.count_tick(0.04, 0.033);

    const std::string text = metrics.text();
    CHECK(has_line(text, "interlock_held_phases_total 1"));
    CHECK(has_line(text, "interlock_refused_poses_total 1"));
    CHECK(has_line(text, "interlock_tick_overruns_total 1"));
}

TEST_CASE("a server is healthy only while ticks advance, and gives its metrics either way") {
    using namespace std::chrono_literals;
    Hub hub{std::make_shared<const World>(load_world_text(workshop))};
    const auto socket = make_enet_server(resolve("127.0.0.1", 0));
    const std::vector<Key> keys;
    Admin admin{{.token = "secret"},
                {.hub = hub, .socket = *socket, .keys = keys, .post = [](const auto&) {}}};
    const std::string origin = admin.link().substr(0, admin.link().size() - 1);
    const auto status_of = [&](const std::string& path) {
        return call_http({.origin = origin, .path = path, .token = "secret", .patience_seconds = 60}).status;
    };

    CHECK(status_of("/healthz") == 503);
    admin.ticked(Admin::Clock::now(), 1h);
    CHECK(status_of("/healthz") == 200);
    CHECK(status_of("/readyz") == 200);

    // The tick thread never comes back, and this request waits for it for as long as a healthy stall may be.
    admin.ticked(Admin::Clock::now(), 0s);
    CHECK(status_of("/v1/status") == 503);
    CHECK(status_of("/healthz") == 503);
    CHECK(status_of("/readyz") == 503);
    CHECK(status_of("/metrics") == 200);
}

}  // namespace ilk::test
