#include "server/world/toml_survey.hpp"
#include "tests/server/world/loading.hpp"

namespace ilk::test {
namespace {

TomlCounts counts_of(std::string_view text, TomlCounts counts = {}) {
    survey_toml(text, "w.toml", counts);
    return counts;
}

std::string prop_with(const std::string& key, int entries) {
    std::string text =
        "\n[[entity]]\nclass = 'prop'\n" + key + (key == "tags" ? " = ['first'" : " = { first = 1");
    for (int entry = 1; entry < entries; ++entry) {
        const std::string name = "'n" + std::to_string(entry) + "'";
        text += ", " + name + (key == "tags" ? "" : " = 1");
    }
    return text + (key == "tags" ? "]" : "}");
}

}  // namespace

TEST_CASE("a world starts within the limits that its entities have while it runs") {
    for (const std::string key : {"variables", "tags", "items"}) {
        CHECK(complaint(prop_with(key, 256)) == "it loaded");
        CHECK(complaint(prop_with(key, 257)) ==
              "w.toml:2: more than the limit of 256 " + key + " on one entity");
    }
    const std::string essay =
        "entity = [{ class = 'prop', variables = { essay = '" + std::string(1025, 'x') + "' } }]";
    CHECK(complaint(essay).ends_with("at 'essay', a name or a text is longer than 1024 bytes"));
    CHECK(complaint("entity = [{ class = 'prop', items = { gold = 1000000001 } }]") != "it loaded");
}

TEST_CASE("the world inside a recording opens, whatever its entities start with") {
    CHECK(load_files({{"w.toml", prop_with("variables", 300)}}).scene->entities.size() == 1);
}

TEST_CASE("solids and entities are counted before the parse, however they are written") {
    const TomlCounts counts = counts_of(
        "\xEF\xBB\xBF\"Solid\" = [ { min = [0, 0, 0.5] }, # {\r\n { max = '{' } ]\r\n"
        "[[entity]]\r\nsolid = [{ a = 1 }]\r\n[[entity.side]]\r\n  [[ ENTITY ]]\r\n[[prefab.entity]]\r\n");
    CHECK(counts.solids == 2);
    CHECK(counts.entities == 2);
    CHECK(complaint_of([] { return counts_of("\n[[solid]]", {.solids = max_world_solids}); }) ==
          "w.toml:2: more than the limit of 1000000 solids");
}

TEST_CASE("so are values, which the tables of a dotted key are, and a number's decimals are not") {
    CHECK(counts_of("solid = [{ min = [0.5, 0.5, 0.5], max = [1, 1, 1] }]").values == 10);
    CHECK(counts_of("a.b.c = 1.5").values == 3);
    CHECK(complaint_of([] { return counts_of("a = 1\nb = 2", {.values = max_world_values - 1}); }) ==
          "w.toml:2: more than the limit of 12000000 values");
}

}  // namespace ilk::test
