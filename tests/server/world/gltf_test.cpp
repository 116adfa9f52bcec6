#include <limits>

#include "shared/entity/query/reach.hpp"
#include "shared/entity/query/trace.hpp"
#include "shared/entity/state/field.hpp"
#include "tests/server/world/gltf_file.hpp"
#include "tests/server/world/loading.hpp"

namespace ilk::test {
namespace {

const Triangles unit_square = quad(Vec3{0}, {1, 0, 0}, {0, 1, 0});
const Triangles unit_cube = box_of(Vec3{-0.5F}, Vec3{0.5F});

World loaded(const GltfFile& file) {
    return load_world_text(file.glb(), "level.glb");
}

World loaded(const GltfFile& file, const std::string& toml) {
    return load_files({{"w.toml", toml}, {"level.glb", file.glb()}});
}

bool blocks(const World& world, const Vec3& from, const Vec3& to) {
    return !trace(*world.scene, {from, to}, 0).empty();
}

bool is_unit_square(const World& world) {
    const auto covers = [&](float x, float y) { return blocks(world, {x, y, -1}, {x, y, 1}); };
    return covers(0.05F, 0.9F) && covers(0.9F, 0.05F) && covers(0.1F, 0.05F) && covers(0.95F, 0.9F) &&
           !covers(1.05F, 0.5F) && !covers(0.5F, 1.05F) && !covers(-0.05F, 0.5F);
}

Box bounds_of_level(const World& world) {
    Box bounds = world.scene->level->solids().at(0).hull.bounds;
    for (const Solid& solid : world.scene->level->solids()) {
        bounds = bounds.joined(solid.hull.bounds);
    }
    return bounds;
}

std::string keys(const std::string& name, const std::string& toml) {
    return ", 'name': '" + name + "', 'extras': {'interlock': '" + toml + "'}";
}

}  // namespace

TEST_CASE("glTF: every way to write a square gives the square") {
    const std::vector<Vec3> corners{{0, 0, 0}, {1, 0, 0}, {1, 1, 0}, {0, 1, 0}};
    GltfFile file;
    const auto indexed = [&](const auto& indices, const std::string& type) {
        const std::string accessor = file.accessor(indices, "'type': 'SCALAR', 'componentType': " + type, 6);
        return file.mesh(file.points(corners), ", 'indices': " + accessor);
    };
    const auto fan = [&](const std::string& positions) { return file.mesh(positions, ", 'mode': 6"); };
    const auto sparse = [&](const std::string& count, const std::string& indices, const std::string& values) {
        return ", 'sparse': {'count': " + count +
               ", 'indices': {'componentType': 5121, 'bufferView': " + indices +
               "}, 'values': {'bufferView': " + values + "}}";
    };
    using Bytes8 = std::vector<std::uint8_t>;
    std::string mesh;

    SUBCASE("no indices") {
        mesh = file.mesh(unit_square);
    }
    SUBCASE("indices of one byte") {
        mesh = indexed(Bytes8{0, 1, 2, 0, 2, 3}, "5121");
    }
    SUBCASE("of two") {
        mesh = indexed(std::vector<std::uint16_t>{0, 1, 2, 0, 2, 3}, "5123");
    }
    SUBCASE("of four") {
        mesh = indexed(std::vector<std::uint32_t>{0, 1, 2, 0, 2, 3}, "5125");
    }
    SUBCASE("whole numbers with a point") {
        mesh = file.mesh(file.points(corners) + ".0", ", 'mode': 6.0") + ".0";
    }
    SUBCASE("a fan") {
        mesh = fan(file.points(corners));
    }
    SUBCASE("a strip") {
        mesh = file.mesh(file.points({corners[0], corners[1], corners[3], corners[2]}), ", 'mode': 5");
    }
    SUBCASE("interleaved") {
        const std::vector<float> mixed{9, 0, 0, 0, 9, 1, 0, 0, 9, 1, 1, 0, 9, 0, 1, 0};
        mesh = fan(file.accessor(
            "'type': 'VEC3', 'componentType': 5126, 'count': 4, 'byteOffset': 4, 'bufferView': " +
            file.view(mixed, ", 'byteStride': 16")));
    }
    SUBCASE("quantised") {
        file.top_level = ", 'extensionsRequired': ['KHR_mesh_quantization']";
        const std::vector<std::int16_t> steps{0, 0, 0, 0, 32767, 0, 0, 0, 32767, 32767, 0, 0, 0, 32767, 0, 0};
        mesh = fan(file.accessor(
            "'type': 'VEC3', 'componentType': 5122, 'normalized': true, 'count': 4, 'bufferView': " +
            file.view(steps, ", 'byteStride': 8")));
    }
    SUBCASE("sparse, over other positions") {
        const std::string indices = file.view(Bytes8{2});
        const std::string fix = sparse("1", indices, file.view(std::vector{corners[2]}));
        mesh = fan(file.accessor(std::vector{corners[0], corners[1], Vec3{7}, corners[3]},
                                 "'type': 'VEC3', 'componentType': 5126" + fix, 4));
    }
    SUBCASE("sparse indices, over zeros") {
        const std::string indices = file.view(Bytes8{1, 2, 4, 5});
        const std::string fix = sparse("4", indices, file.view(Bytes8{1, 2, 2, 3}));
        const std::string accessor =
            file.accessor("'type': 'SCALAR', 'componentType': 5121, 'count': 6" + fix);
        mesh = file.mesh(file.points(corners), ", 'indices': " + accessor);
    }
    SUBCASE("a morph target at half weight") {
        const std::string offsets = file.points({Vec3{0}, {-2, 0, 0}, {-2, 0, 0}, Vec3{0}});
        mesh = file.mesh(file.points({corners[0], {2, 0, 0}, {2, 1, 0}, corners[3]}),
                         ", 'mode': 6, 'targets': [{'POSITION': " + offsets + "}]") +
               ", 'weights': [0.5]";
    }
    SUBCASE("flattened by its node") {
        mesh = file.mesh(box_of(Vec3{0}, Vec3{1})) + ", 'scale': [1, 1, 0]";
    }
    SUBCASE("beside images, materials and animations that are of no use") {
        file.top_level =
            ", 'images': [{'uri': 'gone.png'}, {'uri': 'data:image/webp;base64,AAAA'}], 'animations': [7]"
            ", 'extensionsRequired': ['EXT_texture_webp', 'KHR_materials_unlit']";
        mesh = file.mesh(unit_square);
    }
    CHECK(is_unit_square(loaded(file.node("'mesh': " + mesh))));
}

TEST_CASE("glTF: buffers come from a data URI or from files beside it, which a recording keeps") {
    GltfFile file;
    const std::string corners = file.accessor(std::vector<std::uint8_t>{0, 0, 0, 1, 0, 0, 1, 1, 0, 0, 1, 0},
                                              "'type': 'VEC3', 'componentType': 5121", 4);
    file.node("'mesh': " + file.mesh(corners, ", 'mode': 6"));

    CHECK(is_unit_square(load_world_text(
        "\xEF\xBB\xBF" + file.json("data:application/octet-stream;base64,AAAAAQAAAQEAAAEA"), "a.GLTF")));
    const World world = load_files({{"w.toml", "map = 'maps/a.gltf'"},
                                    {"maps/a.gltf", file.json("bin/a+b%20c.bin")},
                                    {"maps/bin/a+b c.bin", file.binary() + "padding"}});
    CHECK(is_unit_square(load_world_source(world.source)));

    CHECK(complaint(file.json(), "a.gltf").ends_with("reaches past the end of its buffer"));
    CHECK(complaint(file.json("gone.bin"), "a.gltf") == "a.gltf: there is no file gone.bin");
    CHECK(complaint(file.json("/far/away.bin"), "a.gltf") ==
          "a.gltf: the buffer '/far/away.bin' must be a path from this file's folder");
}

TEST_CASE("glTF: a tree of nodes places one shared mesh, mirrored and stretched") {
    GltfFile file;
    const std::string square = file.mesh(unit_square);
    const std::string mirrored = file.child("'scale': [-2, 3, 1], 'mesh': " + square);
    const std::string turned =
        file.child("'rotation': [0, 0.7071068, 0, 0.7071068], 'children': [" + mirrored + ']');
    file.child("'name': 'in no scene', 'mesh': " + square);
    file.node("'matrix': [1,0,0,0, 0,1,0,0, 0,0,1,0, 10,0,0,1], 'children': [" + turned + ']')
        .node("'mesh': " + square);

    const World world = loaded(file);
    const std::vector<Solid>& solids = world.scene->level->solids();
    REQUIRE(solids.size() == 2);
    CHECK(solids[0].triangles->mesh == solids[1].triangles->mesh);
    CHECK(blocks(world, {9, 2.9F, 1.9F}, {11, 2.9F, 1.9F}));
    CHECK(blocks(world, {11, 2.9F, 1.9F}, {9, 2.9F, 1.9F}));
    CHECK_FALSE(blocks(world, {9, 1, -0.1F}, {11, 1, -0.1F}));
}

TEST_CASE("glTF: a node's GPU instances are each a solid") {
    GltfFile file;
    const std::string places = file.points({{5, 0, 0}, {8, 0, 0}});
    const World world = loaded(file.node(
        unit_square,
        ", 'extensions': {'EXT_mesh_gpu_instancing': {'attributes': {'TRANSLATION': " + places + "}}}"));
    CHECK(is_near(bounds_of_level(world).min, {5, 0, 0}));
    CHECK(is_near(bounds_of_level(world).max, {9, 1, 0}));
}

TEST_CASE("glTF: a point lands where each engine's importer puts it") {
    GltfFile file;
    file.node(unit_cube, ", 'translation': [1, 2, 3]")
        .node("'translation': [1, 2, 3]" + keys("start", "class = `spawn`"));
    const std::vector<std::pair<std::string, Vec3>> cases{
        {"", {1, 2, 3}},
        {"up = 'z'", {1, -3, 2}},
        {"up = 'y'\nhandedness = 'left'", {-1, 2, 3}},
        {"up = 'z'\nhandedness = 'left'\nunits = 'cm'", {100, 300, 200}}};
    for (const auto& [settings, point] : cases) {
        const World world = loaded(file, "map = 'level.glb'\n" + settings);
        CHECK(is_near(bounds_of_level(world).centre(), point));
        CHECK(is_near(called(world, "start").placement.at, point));
    }
    CHECK(loaded(file).scene->settings().up == Vec3{0, 1, 0});
}

TEST_CASE("glTF: an entity's keys may be JSON, or TOML on several lines or on one") {
    for (const std::string value :
         {"{'class': 'door', 'swing': 90, 'locked': true, 'parent': null}",
          "{'class': 'door', 'swing': 90.0, 'locked': 1}",
          R"('class = `door`\r\nswing = 90\r\nlocked = true')", "'class = `door`, swing = 90, locked = true'",
          "' { class = `door`, swing = 90, locked = true }'"}) {
        INFO(value);
        const World world = loaded(GltfFile{}.node(
            unit_cube, ", 'name': 'gate', 'extras': {'colour': 1, 'Interlock': " + value + '}'));
        CHECK(called(world, "gate").motion.swing == 90);
        CHECK(property_of(called(world, "gate"), "locked") == Value{true});
        CHECK(world.scene->level->solids().empty());
    }
}

TEST_CASE("glTF: a door has its mesh's box, turns about its node's origin, and takes its children along") {
    GltfFile file;
    const std::string handle = file.child("'translation': [0.9, 1, 0]" + keys("handle", "class = `prop`"));
    const std::string trim = file.child("'name': 'trim', 'mesh': " + file.mesh(unit_square));
    file.node(box_of({0, 0, -0.05F}, {1, 1, 0.05F}),
              ", 'translation': [4, 0, 0], 'scale': [1, 2, 1], 'children': [" + handle + ", " + trim + ']' +
                  keys("gate", "class = `door`, swing = 90"));
    const World world = loaded(file);

    Scene scene = scene_over(*world.scene);
    Entity& gate = scene.entities.edit(called(world, "gate").id);
    CHECK(is_near(gate.size, {1, 2, 0.1F}));
    CHECK(is_near(gate.placement.at, {4.5F, 1, 0}));
    CHECK(gate.blueprint->shape == ShapeId::None);
    gate.motion.from = gate.motion.to = 1;
    CHECK(is_near(world_transform(scene, called(world, "handle"), 0).at, {4, 2, -0.9F}));
    CHECK(world.warnings.at(0).place.text() == "level.glb, node 'trim'");
}

TEST_CASE("glTF: each slip that is easily made in Blender is named") {
    const auto door_with = [](const std::string& more) { return GltfFile{}.node(unit_cube, more); };

    const World misspelt = loaded(door_with(", 'name': 'Door', 'extras': {'interlok': 'class = `door`'}"));
    CHECK(misspelt.warnings.at(0).text == "'Door' has the property 'interlok'; did you mean 'interlock'?");
    CHECK_THROWS_WITH(loaded(door_with(keys("Door", "swing = 90"))), doctest::Contains("needs 'class' too"));
    CHECK_THROWS_WITH(loaded(door_with(keys("Door", "class = door"))),
                      doctest::Contains("text goes in quotes"));
    CHECK_THROWS_WITH(
        loaded(door_with(", 'name': 'Door'"), "map = 'level.glb'\nentity = [{ name = 'Door' }]"),
        doctest::Contains("Custom Properties ticked"));
}

TEST_CASE("glTF: an entity's shape is its triangles, and is filled if they are closed") {
    GltfFile file;
    file.node(box_of(Vec3{0}, {3, 1, 1}) + box_of({0, 2, 0}, {3, 3, 1}), keys("zone", "class = `trigger`"));
    for (const World& world :
         {loaded(file),
          loaded(file, "up = 'y'\nentity = { name = 'zone', class = 'trigger', mesh = 'level.glb' }")}) {
        const auto holds = [&](const Vec3& point) {
            return cross_entity(*world.scene, {point, point, Vec3{0.1F}}, called(world, "zone"), 0)
                .has_value();
        };
        CHECK(is_near(called(world, "zone").size, {3, 3, 1}));
        CHECK(holds({1, 0.5F, 0.5F}));
        CHECK(holds({1, 1.05F, 0.5F}));
        CHECK_FALSE(holds({1, 1.5F, 0.5F}));
    }
}

TEST_CASE("glTF: a node says what its mesh stops, and an empty one says so for all under it") {
    GltfFile file;
    const std::string fern = file.child("'mesh': " + file.mesh(unit_cube));
    file.node(unit_square, keys("window", "opaque = false"))
        .node("'children': [" + fern + ']' + keys("plants", "solid = false, opaque = false"));
    const World world = loaded(file);
    REQUIRE(world.scene->level->solids().size() == 1);
    CHECK(world.scene->level->solids()[0].stops_bodies);
    CHECK_FALSE(world.scene->level->solids()[0].stops_sight);
}

TEST_CASE("glTF: a world file amends entities by name, and makes one of a plain node") {
    GltfFile file;
    file.node(unit_cube, keys("gate", "class = `door`, swing = 90, axis = [1, 0, 0]"))
        .node(unit_cube, ", 'name': 'Lever', 'translation': [3, 0, 0]");
    const World world = loaded(file, R"(map = "level.glb"
        entity = [{ name = "gate", locked = true },
                  { name = "lever", class = "button", outputs = [{ on = "OnPressed", target = "gate", input = "Unlock" }] }])");
    CHECK(property_of(called(world, "gate"), "locked") == Value{true});
    CHECK(is_near(called(world, "gate").motion.axis, {1, 0, 0}));
    CHECK(is_near(called(world, "lever").placement.at, {3, 0, 0}));
    CHECK(world.scene->level->solids().empty());
    CHECK(world.written.entities == 2);
}

TEST_CASE("glTF: a solid may be a file's meshes, scaled, turned and moved, and copies share them") {
    const World world = loaded(GltfFile{}.node(unit_square), R"(solid = [
        { mesh = "level.glb", at = [10, 0, 0], rotation = 90, scale = [2, 1, 3], opaque = false }, { mesh = "level.glb" }])");
    const std::vector<Solid>& solids = world.scene->level->solids();
    CHECK(is_near(solids.at(0).hull.bounds.min, {10, 0, 0}));
    CHECK(is_near(solids.at(0).hull.bounds.max, {10, 2, 3}));
    CHECK_FALSE(solids.at(0).stops_sight);
    CHECK(solids.at(0).triangles->mesh == solids.at(1).triangles->mesh);
}

TEST_CASE("glTF: a button on or in a wall of triangles works from the front, and not from behind") {
    const auto works_from = [](float x, const Triangles& wall, float button_x) {
        const World world = loaded(
            GltfFile{}.node(wall),
            "map = 'level.glb'\nentity = { name = 'b', class = 'button', size = [0.1, 0.1, 0.1], at = [" +
                std::to_string(button_x) + ", 1.5, 0] }");
        const Pose pose{.feet = {x, 0, 0}, .view = {x < 3 ? 1 : -1, 0, 0}, .eye_height = 1.6F};
        return !check_reach(*world.scene, called(world, "b"), pose, 2, 0);
    };
    const Triangles sheet = quad({3, 0, -2}, {0, 3, 0}, {0, 0, 4});
    CHECK(works_from(2, sheet, 2.95F));
    CHECK_FALSE(works_from(4, sheet, 2.95F));
    CHECK(works_from(4, sheet, 3.05F));
    CHECK_FALSE(works_from(2, sheet, 3.05F));

    const Triangles thick = box_of({3, 0, -2}, {3.2F, 3, 2});
    for (const float button_x : {2.95F, 3.05F, 3.08F}) {
        CHECK(works_from(2, thick, button_x));
        CHECK(works_from(4, thick, button_x) == false);
    }
}

TEST_CASE("glTF: a bad file is refused with the cause") {
    GltfFile file;
    std::string cause;
    const std::string triangle = file.points({{0, 0, 0}, {1, 0, 0}, {0, 1, 0}});
    SUBCASE("Draco") {
        file.top_level = ", 'extensionsRequired': ['KHR_draco_mesh_compression']";
        cause = "without Draco (in Blender, untick Compression)";
    }
    SUBCASE("meshopt") {
        file.top_level = ", 'extensionsRequired': ['EXT_meshopt_compression']";
        cause = "(for gltfpack, leave out -c and -cc)";
    }
    SUBCASE("a cycle") {
        file.node("'name': 'a', 'children': [0]");
        cause = "level.glb, node 'a': it has two parents, or is its own ancestor";
    }
    SUBCASE("a missing mesh") {
        file.node("'mesh': 3");
        cause = "there is no mesh 3";
    }
    SUBCASE("an index out of range") {
        const std::string indices =
            file.accessor(std::vector<std::uint8_t>{0, 1, 3}, "'type': 'SCALAR', 'componentType': 5121", 3);
        file.node("'mesh': " + file.mesh(triangle, ", 'indices': " + indices));
        cause = "a triangle has a corner that its mesh lacks";
    }
    SUBCASE("a count beyond the buffer") {
        file.node("'mesh': " + file.mesh(file.accessor(
                                   "'bufferView': 0, 'type': 'VEC3', 'componentType': 5126, 'count': 6")));
        cause = "accessor 1 reaches past the end of its buffer view";
    }
    SUBCASE("a huge count with no buffer") {
        file.node("'mesh': " +
                  file.mesh(file.accessor("'type': 'VEC3', 'componentType': 5126, 'count': 4000000000")));
        cause = "more than the limit of 16000000 triangles";
    }
    SUBCASE("an index that no integer holds") {
        file.node("'mesh': " + file.mesh(triangle, ", 'indices': -1e30"));
        cause = "'indices' must be a whole number from 0 to 2147483647";
    }
    SUBCASE("a NaN") {
        file.node({{Vec3{0}, Vec3{1}, Vec3{std::numeric_limits<float>::quiet_NaN()}}});
        cause = "not a finite number";
    }
    SUBCASE("too far away") {
        file.node(unit_cube, ", 'scale': [1e9, 1, 1]");
        cause = "more than 10,000,000 units from the origin";
    }
    SUBCASE("a misspelt key") {
        file.node(unit_cube, keys("gate", "class = `door`, swnig = 90"));
        cause = "level.glb, node 'gate':1: unknown key 'swnig'; did you mean 'swing'?";
    }
    SUBCASE("too many values") {
        file.top_level = ", 'extras': " + std::string(max_world_values, ',');
        cause = "more than the limit of 12000000 values";
    }
    SUBCASE("deep nesting") {
        file.top_level = ", 'extras': " + std::string(20'000, '[') + std::string(20'000, ']');
        cause = "nested more than 64 deep";
    }
    const std::string said = complaint(file.glb(), "level.glb");
    CHECK_MESSAGE(said.ends_with(cause), said);
}

TEST_CASE("what would be read as something else, or as nothing, is refused by name") {
    const auto complaint_about = [](const std::string& keys) {
        GltfFile file;
        file.node(box_of(Vec3{0}, Vec3{1}), keys);
        return complaint(file.glb(), "a.glb");
    };
    CHECK(complaint_about(", 'translation': [null, 1, 2]")
              .starts_with("a.glb: 'translation' must hold only numbers"));
    CHECK(complaint_about(", 'children': ['0']").starts_with("a.glb: 'children' must hold only numbers"));
    CHECK(complaint_about(", 'extras': {'interlock': 1.0}")
              .ends_with("such as class = \"door\", and is '1.0'"));
    CHECK(complaint(GltfFile{}.json(), "a.gltf").starts_with("a.gltf: its scene has no objects"));
}

TEST_CASE("glTF: a file that is cut short anywhere, or was never fetched, says so") {
    const std::string whole = GltfFile{}.node(unit_square).glb();
    for (std::size_t length = 4; length < whole.size(); ++length) {
        CHECK(complaint(whole.substr(0, length), "a.glb") == "a.glb: the file is cut short");
    }
    CHECK(complaint("version https://git-lfs.github.com/spec/v1\n", "a.glb").ends_with("run 'git lfs pull'"));
}

}  // namespace ilk::test
