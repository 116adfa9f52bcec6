#include <fstream>

#include "shared/entity/query/trace.hpp"
#include "tests/server/world/loading.hpp"

namespace ilk::test {

TEST_CASE("units scale the defaults, and a setting is given in those units") {
    const World world = load_world_text(R"(
        units = "cm"
        up = "y"
        use_range = 800
        movement = "host"
        use_rule = "HL2"
        entity = [{ name = "lamp", class = "switch" }])");

    const Settings& settings = world.scene->settings();
    CHECK(settings.eye_height == doctest::Approx(160));
    CHECK(settings.use_range == 800);
    CHECK(settings.approach_range == 800);
    CHECK(settings.up == Vec3{0, 1, 0});
    CHECK(settings.movement == Movement::Host);
    CHECK(settings.use_rule == UseRule::Hl2);
    CHECK(is_near(called(world, "lamp").size, Vec3{30}));
}

TEST_CASE("angles mean what they do in each engine's editor") {
    const auto turned = [](const std::string& space, const std::string& rotation, const Vec3& vector) {
        const World world = load_world_text(
            space + "\nentity = [{ name = 'a', class = 'prop', rotation = " + rotation + " }]");
        return called(world, "a").placement.rotation * vector;
    };
    CHECK(is_near(turned("", "90", {1, 0, 0}), {0, 1, 0}));
    CHECK(is_near(turned("", "[0, 0, 0.7071, 0.7071]", {1, 0, 0}), {0, 1, 0}));
    // Unity pitches forward down and then yaws; Unreal pitches forward up.
    CHECK(is_near(turned("up = 'y'\nhandedness = 'left'", "[90, 90, 0]", {0, 0, 1}), {0, -1, 0}));
    CHECK(is_near(turned("up = 'y'\nhandedness = 'left'", "[0, 90, 0]", {0, 0, 1}), {1, 0, 0}));
    CHECK(is_near(turned("handedness = 'left'", "[0, 90, 0]", {1, 0, 0}), {0, 0, 1}));
}

TEST_CASE("a child stays where it was written, under a turned parent that comes later") {
    const World world = load_world_text(R"(
        [[entity]]
        name = "handle"
        class = "prop"
        parent = "CART"
        at = [5, 1, 0]
        rotation = 45
        side = [{ stand = [5, 2, 0] }]

        [[entity]]
        name = "cart"
        class = "prop"
        at = [5, 0, 0]
        rotation = 90)");

    const Entity& handle = called(world, "handle");
    const Transform place = world_transform(*world.scene, handle, 0);
    CHECK(handle.parent == called(world, "cart").id);
    CHECK(is_near(handle.placement.at, {1, 0, 0}));
    CHECK(is_near(place.at, {5, 1, 0}));
    CHECK(is_near(place.apply(handle.blueprint->sides.at(0).stand.value()), {5, 2, 0}));
}

TEST_CASE("a turned solid blocks where it is, and not where it was") {
    const World world = load_world_text(
        "solid = [{ min = [0, -0.1, 0], max = [4, 0.1, 2], rotation = 90, pivot = [0, 0, 0] }]");
    CHECK(trace(*world.scene, {{-1, 3, 1}, {1, 3, 1}}, 0).size() == 1);
    CHECK(trace(*world.scene, {{3, -1, 1}, {3, 1, 1}}, 0).empty());
}

TEST_CASE("sides carry their steps, conditions and prompts") {
    const World world = load_world_text(R"(
        [[entity]]
        name = "safe"
        class = "prop"
        variables = { jammed = false }
        [[entity.side]]
        capacity = 2
        order = "parallel"
        move = { kind = "timed", seconds = 1, policy = "all_machines" }
        requires = [{ item = "coin", amount = 3, consume = true, fail = "poor" }, { variable = "jammed", not = true }]
        actions = [
          { name = "crack", kind = "game", min_seconds = 2, max_seconds = 9, input = "Crack", prompt = "Crack it", cooldown = 5 },
          { name = "sit", kind = "continuous", latch = true, requires = [{ variable = "heat", below = 0.5 }] },
        ])");

    using Subject = Condition::Subject;
    const Side expected{
        .order = Order::Parallel,
        .capacity = 2,
        .conditions =
            {{.name = "coin", .value = 3, .consume = true, .fail = "poor"},
             {.subject = Subject::Variable, .name = "jammed", .comparison = Comparison::Equal, .value = 0}},
        .move = StepDef{.kind = StepKind::Timed, .policy = NetPolicy::AllMachines, .seconds = 1},
        .actions = {{.name = "crack",
                     .step = {.kind = StepKind::Game, .seconds = 2, .max_seconds = 9},
                     .conditions = {{.subject = Subject::Cooldown, .value = 5.0F}},
                     .input = "Crack",
                     .prompt = "Crack it"},
                    {.name = "sit",
                     .step = {.kind = StepKind::Continuous},
                     .conditions = {{.subject = Subject::Variable,
                                     .name = "heat",
                                     .comparison = Comparison::Below,
                                     .value = 0.5F}},
                     .latch = true}},
    };
    CHECK(called(world, "safe").blueprint->sides == std::vector{expected});
}

TEST_CASE("connections keep file order, and are numbered under the output-id rule") {
    const World world = load_world_text(R"(
        use_types = "output_id"
        [[entity]]
        name = "a"
        class = "switch"
        cues = ["Glow"]
        outputs = [{ on = "OnUser1", target = "!self", input = "glow", parameter = 2, predicted = false },
                   { on = "OnUser1", target = "A", times = -1, delay = 1 }])");

    const std::vector<Connection> expected{
        {.output = "OnUser1",
         .target = "!self",
         .input = "glow",
         .parameter = "2",
         .use_type = UseType::On,
         .predicted = false},
        {.output = "OnUser1", .target = "A", .delay = 1, .use_type = UseType::Set},
    };
    CHECK(called(world, "a").connections == expected);
}

TEST_CASE("data takes anything") {
    const World world = load_world_text(R"(
        [[entity]]
        name = "a"
        class = "prop"
        data = { light = { colour = [1, 0, 0] }, drops = ["gem", 2], id = 76561198000000001, made = 2024-01-31 })");

    const Table expected{{"light.colour", Vec3{1, 0, 0}},
                         {"drops.1", std::string{"gem"}},
                         {"drops.2", 2},
                         {"id", std::string{"76561198000000001"}},
                         {"made", std::string{"2024-01-31"}}};
    CHECK(called(world, "a").blueprint->data == expected);
}

TEST_CASE("two letters that have changed places are one slip") {
    const std::vector<std::string_view> players{"ana", "ben"};
    CHECK(unknown_name("player", "bne", players) == "unknown player 'bne'; did you mean 'ben'?");
}

TEST_CASE("a mistake is named with its line and the nearest valid name") {
    const std::string lamp = "[[entity]]\nname = 'lamp'\nclass = 'switch'\n";
    const std::vector<std::pair<std::string, std::string>> cases{
        {"\nunit = 'm'", "w.toml:2: unknown key 'unit'; did you mean 'units'?"},
        {"format = 2", "w.toml:1: this build reads only format 1"},
        {"[[entity]]\nclass = 'odor'", "w.toml:2: unknown class 'odor'; did you mean 'door'?"},
        {"[[entity]]\nclass = 'lever'",
         "w.toml:2: unknown class 'lever'; did you mean 'mover'? The choices are '"},
        {"[[entity]]\nclas = 'prop'", "w.toml:2: unknown key 'clas'; did you mean 'class'?"},
        {"[[entity]]\nclass = 'swich'", "w.toml:2: unknown class 'swich'; did you mean 'switch'?"},
        {"[[entity]]\nname = 'a'", "w.toml:1: this 'entity' needs 'class'"},
        {lamp + "momentry = true", "w.toml:4: unknown key 'momentry'; did you mean 'momentary'?"},
        {lamp + "momentary = 'yes'", "w.toml:4: 'momentary' must be true or false, not the text 'yes'"},
        {lamp + "at = [1, 2]", "w.toml:4: 'at' must be three numbers"},
        {lamp + "at = [1, 2, nan]", "w.toml:4: 'at' must be a number from"},
        {lamp + "Name = 'b'", "w.toml:4: 'Name' is given twice"},
        {lamp + "parent = 'lam'", "w.toml:4: unknown parent 'lam'; did you mean 'lamp'?"},
        {lamp + "parent = 'lamp'", "w.toml:1: parents form a cycle: 'lamp' -> 'lamp'"},
        {lamp + "outputs = [{ on = 'OnTurnOn', target = 'lamp' }]",
         "w.toml:4: unknown switch output 'OnTurnOn'; did you mean 'OnTurnedOn'?"},
        {lamp + "outputs = [\n{ on = 'OnUser1', target = 'lump' }]",
         "w.toml:5: unknown target 'lump'; did you mean 'lamp'?"},
        {lamp + "outputs = [{ on = 'OnUser1', target = '!slef' }]",
         "w.toml:4: unknown target '!slef'; did you mean '!self'?"},
        {lamp + "outputs = [{ on = 'OnUser1', target = 'l*', input = 'Togle' }]",
         "w.toml:4: unknown switch input 'Togle'; did you mean 'Toggle'?"},
        {lamp + "side = [{ requires = [{ entity = 'lamp', state = 'onn' }] }]",
         "w.toml:4: unknown switch state 'onn'; did you mean 'on'?"},
        {lamp + "side = [{ requires = [{ item = 'a', tag = 'b' }] }]",
         "w.toml:4: 'item' and 'tag' need a condition each"},
        {lamp + "side = [{ requires = [{ tag = 'a', where = { tag = 'b' } }] }]",
         "w.toml:4: 'where' narrows 'entity'"},
        {lamp + "side = [{ requires = [{ entity = 'lamp', tag = 'a', where = { cooldown = 1 } }] }]",
         "w.toml:4: 'cooldown' does not go with 'where'"},
        {lamp + "side = [{ requires = [{ entity = 'lamp', tag = 'a', where = { state = 'onn' } }] }]",
         "w.toml:4: unknown switch state 'onn'"},
        {lamp + "side = [{ requires = [{ entity = 'lamp', tag = 'a', where = 'b' }] }]",
         "w.toml:4: 'where' must be a table"},
        {lamp + "side = [{ move = { kind = 'walk' } }]", "w.toml:4: a walk needs 'stand'"},
        {lamp + "side = [{ actions = [{ kind = 'hold' }] }]",
         "w.toml:4: this entry of 'actions' needs 'seconds'"},
        {lamp + "momentary = true\nside = [{ actions = [{ kind = 'instant' }] }]",
         "w.toml:5: this entity works for as long"},
        {"solid = [{ min = [0, 0, 0], max = [1, 1, 0] }]", "w.toml:1: this solid is flat"},
        {"\n\nname = 'open", "w.toml:3: "},
        {"a = " + std::string(100, '['), "w.toml:1: nested more than 64 deep"},
    };
    for (const auto& [text, expected] : cases) {
        CHECK(complaint(text).substr(0, expected.size()) == expected);
    }
}

TEST_CASE("a key of a hundred thousand parts is refused, and dots in text are not counted") {
    std::string key = "\"=\"";
    for (int part = 0; part < 100'000; ++part) {
        key += ".a";
    }
    CHECK(complaint(key + " = 1") == "w.toml:1: nested more than 64 deep");

    const std::string dots(200, '.');
    CHECK(complaint("# " + dots + "\n[[entity]]\nclass = 'prop'\ndata.a = '''" + dots + "'''") ==
          "it loaded");
}

TEST_CASE("included files load once, first, and yield to the includer's settings") {
    const World world = load_files({
        {"main.toml",
         "include = ['parts/a.toml', 'parts\\b.toml']\nuse_range = 3\nentity = [{ name = 'm', class = 'prop' "
         "}]"},
        {"parts/a.toml", "include = './b.toml'\nuse_range = 9\ntop_speed = 4"},
        {"parts/b.toml", "entity = [{ name = 'b', class = 'prop', parent = 'm' }]"},
    });
    CHECK(world.scene->entities.all().size() == 2);
    CHECK(called(world, "b").id == EntityId{1});
    CHECK(world.scene->settings().use_range == 3);
    CHECK(world.scene->settings().top_speed == 4);

    CHECK(complaint("\ninclude = 'w.toml'") == "w.toml:2: includes form a cycle through w.toml");
    CHECK(complaint("include = 'x.toml'") == "w.toml:1: there is no file x.toml");
}

TEST_CASE("a world from disk loads again from its source alone, as Windows saved it") {
    namespace fs = std::filesystem;
    const fs::path folder = fs::current_path() / "world-from-disk";
    fs::create_directories(folder / "Parts");
    std::ofstream{folder / "main.toml"} << "\xEF\xBB\xBFrun_for = 1\r\ninclude = 'parts/lamp.toml'\r\n";
    std::ofstream{folder / "Parts/Lamp.toml"} << "[[Entity]]\r\nName = 'lamp'\r\nClass = 'SWITCH'\r\n";

    CHECK(complaint_of([&] {
              return load_world(folder / "main.toml");
          }).find("main.toml:1: unknown key 'run_for'") != std::string::npos);
    CHECK(complaint_of([&] { return load_world(folder); }).ends_with("is not a file"));
    const World world = load_world(folder / "main.toml", std::vector<std::string_view>{"run_for"});

    fs::resize_file(folder / "main.toml", max_file_bytes + 1);
    CHECK(complaint_of([&] { return load_world(folder / "main.toml"); }).ends_with("limit of 256 MiB"));
    fs::remove_all(folder);

    CHECK(called(load_world_source(world.source), "lamp").state_name() == "off");
}

TEST_CASE("an empty world file is an error, and an empty part of one a warning") {
    for (const std::string_view nothing : {"", " \r\n\r\n", "\xEF\xBB\xBF", "# to do\n"}) {
        CHECK(complaint(nothing) == "w.toml: is empty; for a world with nothing in it, write format = 1");
    }
    CHECK(complaint("format = 1") == "it loaded");
    CHECK(warnings_of(load_files({{"w.toml", "include = ['part.toml']"}, {"part.toml", ""}}), "empty_file") ==
          1);
    // As a recording or a save holds it.
    CHECK(load_files({{"w.toml", ""}}).scene->entities.all().empty());
}

}  // namespace ilk::test
