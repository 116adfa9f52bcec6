#include "tests/server/script/scripted_room.hpp"

namespace ilk::test {
namespace {

const std::string crates = R"(
[[entity]]
name = "crate"
class = "carryable"
template = true
solid = true
)";

std::int64_t looks_to_pile_up(int count) {
    ScriptedRoom scripted{"function main() for n = 1, " + std::to_string(count) +
                              " do world.spawn{ template = 'crate', at = { 9, 9, 9 } } end end",
                          crates};
    CHECK(scripted.use().outcome == Outcome::Committed);
    CHECK(std::cmp_equal(scripted.room.scene().entities.spawned_count(), count));
    return scripted.room.scene().entities.looks();
}

}  // namespace

TEST_CASE("a new thing is not tried against the pile that it is spawned on") {
    CHECK(looks_to_pile_up(3000) <= 10 * looks_to_pile_up(300));
}

TEST_CASE("what a script's queued inputs cause is spread over ticks, and none is lost") {
    ScriptedRoom scripted{
        "function main() for n = 1, 500 do world.send('gem', 'SpawnTemplate', 'crate', 0) end end"
        "\nfunction lay() for n = 1, 20 do world.spawn{ template = 'gem', at = { n, 0, 9 } } end end",
        "handlers = { Lay = 'lay' }\n" + crates};
    const EntityStore& entities = scripted.room.scene().entities;
    scripted.send("box", "Lay");
    scripted.use();
    CHECK(entities.spawned_count() > 1000);
    CHECK(entities.spawned_count() < 8000);
    scripted.wait(30);
    CHECK(entities.spawned_count() == 10'020);
    CHECK(scripted.problems() == "");
}

TEST_CASE("a script pays for the work that an input sets off at once") {
    ScriptedRoom scripted{R"(function main()
        for n = 1, 1000 do world.spawn{ template = 'crate', at = { 9, 9, 9 } } end
        world.send('crate', 'Kill')
      end)",
                          crates};
    scripted.use();
    CHECK(scripted.problems().ends_with("the script runs too long"));
}

TEST_CASE("a heap is cleared away without a look at each of its parts from each other") {
    ScriptedRoom scripted{R"(function main()
        for n = 1, 3000 do world.spawn{ template = 'crate', at = { 9, 9, 9 }, group = 'heap' } end
        world.clear{ group = 'heap' }
      end)",
                          crates};
    CHECK(scripted.use().outcome == Outcome::Committed);
    CHECK(scripted.room.scene().entities.looks() < 3000);
}

TEST_CASE("the input queue is bounded in bytes") {
    ScriptedRoom scripted{
        "function main() local long = string.rep('x', 1000) "
        "for n = 1, 150 do world.send('gate', 'Open', long, 9999) end end"};
    for (int uses = 0; uses < 100; ++uses) {
        scripted.use();
    }
    const InputQueue& queued = scripted.room.scene().event_queue.inputs;
    CHECK(queued.text_bytes() >= max_queued_bytes);
    CHECK(queued.text_bytes() < max_queued_bytes + 2000);
    CHECK(scripted.problems().find("the input queue is full") != std::string::npos);
}

}  // namespace ilk::test
