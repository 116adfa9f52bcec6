#include "tests/docs/page.hpp"
#include "tools/scenario/play.hpp"

namespace ilk::test {

TEST_CASE("the tutorial's blocks make up its files, and the world loads after each of them") {
    const std::vector<std::string> blocks = blocks_of("tutorial.md", "toml");
    REQUIRE(blocks.size() >= 2);

    std::string world;
    for (const std::string& block : std::span{blocks}.first(blocks.size() - 1)) {
        world += (world.empty() ? "" : "\n") + block;
        CHECK(load_world_text(world).warnings.empty());
    }
    CHECK(world == read_user_file(in_docs("tutorial/office.toml")));
    CHECK(blocks.back() == read_user_file(in_docs("tutorial/office-test.toml")));
}

TEST_CASE("the tutorial's scenario passes, and fails if Ana does not fetch the card") {
    Scenario scenario = read_scenario(in_docs("tutorial/office-test.toml"));
    for (const std::string& complaint : play(scenario).complaints) {
        FAIL_CHECK(complaint);
    }
    const std::string count = '(' + std::to_string(scenario.expectations.size()) + " expectations)";
    CHECK(blocks_of("tutorial.md", "console").back().find(count) != std::string::npos);

    std::erase_if(scenario.steps, [](const Step& step) { return step.text("target") == "card"; });
    CHECK_FALSE(play(scenario).complaints.empty());
}

}  // namespace ilk::test
