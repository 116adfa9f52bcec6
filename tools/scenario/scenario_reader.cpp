#include <algorithm>
#include <array>
#include <fstream>

#include "server/room/command_table.hpp"
#include "server/store/recording.hpp"
#include "server/world/toml_node.hpp"
#include "shared/entity/query/targets.hpp"
#include "shared/entity/query/usable.hpp"
#include "shared/entity/query/use_plan.hpp"
#include "shared/entity/query/verdict.hpp"
#include "shared/entity/state/entity_class.hpp"
#include "tools/scenario/scenario.hpp"
#include "tools/scenario/trace.hpp"

namespace ilk {
namespace {

using Names = std::vector<std::string_view>;

constexpr NumberRange any_time{0, longest_scenario_seconds};
constexpr NumberRange probability{0, 1};
constexpr NumberRange link_delay_ms{0, 60'000};

bool is_among(std::string_view name, const Names& names) {
    return std::ranges::any_of(names, [&](std::string_view other) { return same_name(name, other); });
}

/// The name as `names` spell it.
std::string one_of(const TomlNode& node, const Names& names) {
    return std::string{names[node.choice(names)]};
}

double seconds_or(const TomlNode& table, std::string_view key, double otherwise) {
    const std::optional<TomlNode> node = table.find(key);
    return node ? node->number(any_time) : otherwise;
}

PlayerSpec read_player(const TomlNode& node) {
    node.allow_only({"name", "at", "rtt_ms", "jitter_ms", "loss", "duplication", "reordering", "joins_at",
                     "on_server", "predicts", "update_hz", "items", "tags"});
    PlayerSpec player{.name = node.at("name").text(),
                      .link = {.rtt_ms = node.number_or("rtt_ms", 0, link_delay_ms),
                               .jitter_ms = node.number_or("jitter_ms", 0, link_delay_ms),
                               .loss = node.number_or("loss", 0, probability),
                               .duplication = node.number_or("duplication", 0, probability),
                               .reordering = node.number_or("reordering", 0, probability)},
                      .on_server = node.flag_or("on_server", false),
                      .predicts = node.flag_or("predicts", true),
                      .update_hz = node.number_or("update_hz", 60, {1, 1000})};
    if (player.name.empty() || same_name(player.name, server_machine_name)) {
        node.fail("a player cannot be called " + in_quotes(player.name));
    }
    if (const auto at = node.find("at")) player.at = at->vector();
    if (const double joins_at = seconds_or(node, "joins_at", 0); joins_at > 0) player.joins_at = joins_at;
    if (const auto items = node.find("items")) {
        for (const TomlNode& item : items->members()) {
            const auto count = static_cast<std::int32_t>(item.integer(not_negative));
            if (count > 0) player.items[item.key()] = count;
        }
    }
    for (const TomlNode& tag : node.list("tags")) {
        player.tags[tag.text()] = true;
    }
    return player;
}

Value read_command_key(const TomlNode& node, const CommandKey& key) {
    using Kind = CommandKey::Kind;
    switch (key.kind) {
        case Kind::Point:
            return node.vector();
        case Kind::Rotation:
            return node.rotation();
        case Kind::Any:
        case Kind::Numbers:
        case Kind::Parameter:
            return node.value();
        case Kind::Seconds:
            return static_cast<float>(node.number(any_time));
        case Kind::Speed:
            return static_cast<float>(node.number(not_negative));
        case Kind::Amount:
            return static_cast<std::int32_t>(node.integer(not_negative));
        default:
            return key.choices.empty() ? node.text() : one_of(node, key.choices);
    }
}

Value read_step_key(const TomlNode& node, const StepTypeInfo& type, std::string_view key) {
    if (type.verb) {
        const std::vector<CommandKey>& keys = row_of(*type.verb)->keys;
        const auto found = std::ranges::find(keys, key, &CommandKey::name);
        if (found != keys.end()) return read_command_key(node, *found);
    }
    const auto number = [&](NumberRange range) { return static_cast<float>(node.number(range)); };
    if (is_among(key, {"to", "look_at"})) return node.vector();
    if (key == "seconds") return number(any_time);
    if (is_among(key, {"rtt_ms", "jitter_ms"})) return number(link_delay_ms);
    if (is_among(key, {"loss", "duplication", "reordering"})) return number(probability);
    if (key == "speed") return number(not_negative);
    if (key == "amount") return static_cast<std::int32_t>(node.integer({.least = 1}));
    if (key == "honest") return node.flag();
    if (key == "by") return one_of(node, {"user", "server"});
    if (key == "phase") return one_of(node, {"acting", "ending"});
    return node.text();
}

class ScenarioReader {
public:
    ScenarioReader(TomlNode top, std::filesystem::path folder, World world)
        : top_(std::move(top)), folder_(std::move(folder)) {
        scenario_.world = std::make_shared<const World>(std::move(world));
        scenario_.levels.look_in(folder_);
        if (const auto elsewhere = top_.find("world"))
            scenario_.levels.look_in((folder_ / elsewhere->text()).parent_path());
    }

    Scenario read() && {
        scenario_.run_for = top_.at("run_for").number(any_time);
        if (const auto seed = top_.find("seed"))
            scenario_.seed = static_cast<std::uint64_t>(seed->integer({-1e19, 1e19}));
        scenario_.invariants = top_.flag_or("invariants", false);
        for (const TomlNode& node : top_.list("player")) {
            add_player(node);
        }
        const std::vector<TomlNode> steps = top_.list("step");
        for (const TomlNode& node : steps) {
            add_step(node);
        }
        gather_names();
        for (std::size_t index = 0; index < steps.size(); ++index) {
            check_target(steps[index], scenario_.steps[index]);
        }
        for (const TomlNode& node : top_.list("expect")) {
            add_expectation(node);
        }
        return std::move(scenario_);
    }

private:
    void add_player(const TomlNode& node) {
        PlayerSpec player = read_player(node);
        if (is_among(player.name, player_names()))
            node.fail("two players are called " + in_quotes(player.name));
        if (scenario_.players.size() == max_scenario_players) {
            node.fail("a scenario has at most " + std::to_string(max_scenario_players) + " players");
        }
        scenario_.players.push_back(std::move(player));
    }

    [[nodiscard]] Names player_names() const {
        Names names;
        for (const PlayerSpec& player : scenario_.players) {
            names.emplace_back(player.name);
        }
        return names;
    }

    [[nodiscard]] const PlayerSpec& player_named(const TomlNode& node) const {
        const std::string name = node.text();
        for (const PlayerSpec& player : scenario_.players) {
            if (same_name(player.name, name)) return player;
        }
        node.fail(unknown_name("player", name, player_names()));
    }

    void add_step(const TomlNode& node) {
        Names step_type_names;
        for (const StepTypeInfo& type : step_types()) {
            step_type_names.push_back(type.name);
        }
        Step step{.type = static_cast<StepType>(node.at("do").choice(step_type_names))};
        const StepTypeInfo& info = info_of(step.type);
        Names keys{"t", "do", "player"};
        keys.insert(keys.end(), info.required.begin(), info.required.end());
        keys.insert(keys.end(), info.optional.begin(), info.optional.end());
        node.allow_only(keys);

        step.t = node.at("t").number(any_time);
        for (const std::string_view key : info.required) {
            step.keys.emplace(std::string{key}, read_step_key(node.at(key), info, key));
        }
        for (const std::string_view key : info.optional) {
            if (const auto given = node.find(key))
                step.keys.emplace(std::string{key}, read_step_key(*given, info, key));
        }
        step.player = read_doer(node, info);
        if (step.gives(Verb::ChangeLevel) && !scenario_.levels.find(step.text("world"))) {
            node.at("world").fail("there is no world file " + in_quotes(step.text("world")));
        }
        if (step.type == StepType::Reload && step.keys.contains("world")) {
            scenario_.reloaded_worlds[step.text("world")] =
                std::make_shared<const World>(load_world(folder_ / step.text("world"), scenario_keys));
        }
        scenario_.steps.push_back(std::move(step));
    }

    [[nodiscard]] std::string read_doer(const TomlNode& node, const StepTypeInfo& info) const {
        using enum StepTypeInfo::Player;
        const bool needs_one = info.player == Needed || info.player == Client ||
                               (info.player == OrTarget && !node.find("target"));
        if (!needs_one && !node.find("player")) return {};
        if (info.player == None) node.fail(in_quotes(info.name) + " takes no player");

        const PlayerSpec& player = player_named(node.at("player"));
        if ((info.player == Client || info.player == ClientOrServer) && player.on_server) {
            node.fail(in_quotes(info.name) + " needs a client, and " + in_quotes(player.name) +
                      " is on the server");
        }
        return player.name;
    }

    /// Those that steps and wiring name, so that what is in them is known.
    void gather_levels() {
        const auto add = [&](const std::string& name) {
            const World* level = name.empty() ? nullptr : scenario_.levels.find(name).get();
            if (level && std::ranges::count(worlds_, level) == 0) worlds_.push_back(level);
        };
        for (const Step& step : scenario_.steps) {
            if (step.gives(Verb::ChangeLevel)) add(step.text("world"));
            if (same_name(step.text("input"), "ChangeLevel")) add(step.text("parameter"));
        }
        // NOLINTNEXTLINE(modernize-loop-convert): the list grows.
        for (std::size_t next = 0; next < worlds_.size(); ++next) {
            const EntityStore& entities = worlds_[next]->scene->entities;
            for (const EntityId id : entities.all()) {
                for (const Connection& connection : entities.find(id)->connections) {
                    if (same_name(connection.input, "ChangeLevel")) add(connection.parameter);
                }
            }
        }
    }

    void gather_names() {
        worlds_.push_back(scenario_.world.get());
        for (const auto& [path, world] : scenario_.reloaded_worlds) {
            worlds_.push_back(world.get());
        }
        gather_levels();
        entity_names_ = player_names();
        for (const World* world : worlds_) {
            for (const EntityId id : world->scene->entities.all()) {
                const std::string& name = world->scene->entities.find(id)->name;
                if (!name.empty()) entity_names_.emplace_back(name);
            }
        }
        for (const Step& step : scenario_.steps) {
            if (!step.gives(Verb::Spawn) || !step.keys.contains("name")) continue;
            entity_names_.emplace_back(std::get<std::string>(step.keys.at("name")));
        }
    }

    /// A script or a parameter can give an entity any name that it spells out.
    [[nodiscard]] bool may_be_made_later(const std::string& name) const {
        for (const World* world : worlds_) {
            for (const auto& [path, text] : world->source.files) {
                if (path.ends_with(".lua") && text.find(name) != std::string::npos) return true;
            }
            for (const EntityId id : world->scene->entities.all()) {
                for (const Connection& connection : world->scene->entities.find(id)->connections) {
                    if (connection.parameter.ends_with(name)) return true;
                }
            }
        }
        return std::ranges::any_of(scenario_.steps,
                                   [&](const Step& step) { return step.text("parameter").ends_with(name); });
    }

    void check_entity(const TomlNode& node) {
        const std::string name = node.text();
        const bool is_unnamed = name.starts_with('#');
        if (is_among(name, entity_names_) || is_unnamed || may_be_made_later(name)) return;
        const std::string fault = unknown_name("entity", name, entity_names_);
        // A script may also work a name out, which only the run can show.
        if (std::ranges::none_of(worlds_,
                                 [](const World* world) { return world->scene->scripts != nullptr; }))
            node.fail(fault);
        scenario_.awaited_names.emplace(name, node.place().text() + ": no script made the " + fault);
    }

    void check_target(const TomlNode& node, const Step& step) {
        const std::string name = step.text("target");
        if (!step.keys.contains("target") || name.starts_with('!')) return;
        const Scene& scene = *scenario_.world->scene;
        const Entity* target = find_target(scene, name);
        if (!target && !find_class(name) && name.find('*') == std::string::npos)
            check_entity(node.at("target"));
        if (target && worlds_.size() == 1) check_choice(node, step, scene, *target);
    }

    static void check_choice(const TomlNode& node, const Step& step, const Scene& scene,
                             const Entity& target) {
        if (find_side(scene, target, step.text("side"), step.text("action"))) return;
        Names sides;
        Names actions;
        for (const Side& side : sides_of(scene, use_owner(scene, target))) {
            sides.emplace_back(side.name);
            if (step.keys.contains("side") && !same_name(side.name, step.text("side"))) continue;
            for (const Action& action : side.actions) {
                actions.emplace_back(action.name);
            }
        }
        const bool side_is_wrong = step.keys.contains("side") && !is_among(step.text("side"), sides);
        if (side_is_wrong) node.fail(unknown_name("side", step.text("side"), sides));
        node.fail(unknown_name("action", step.text("action"), actions));
    }

    [[nodiscard]] Value read_expected(const TomlNode& node, std::string_view field) {
        if (field == "machine") {
            Names machines = player_names();
            machines.push_back(server_machine_name);
            return one_of(node, machines);
        }
        if (field == "outcome") return one_of(node, {"committed", "interrupted", "rejected"});
        if (field == "reason") return one_of(node, reason_names());
        if (field == "state") return one_of(node, state_names());
        if (is_among(field, {"interrupted", "accepted", "predicted"})) return node.flag();
        if (is_among(field, {"entity", "user", "player", "activator"}) && !node.text().empty())
            check_entity(node);
        return node.value();
    }

    [[nodiscard]] static Names reason_names() {
        Names names;
        for (int reason = 0; reason <= static_cast<int>(Reason::Removed); ++reason) {
            names.push_back(name_of(static_cast<Reason>(reason)));
        }
        return names;
    }

    [[nodiscard]] static Names state_names() {
        Names names{"removed"};
        for (const EntityClass* type : entity_classes()) {
            names.insert(names.end(), type->states.begin(), type->states.end());
        }
        return names;
    }

    void add_expectation(const TomlNode& node) {
        Expectation expected{.place = node.place()};
        Names events;
        for (const TraceEvent& event : trace_events()) {
            events.push_back(event.name);
        }
        const std::optional<TomlNode> event_node = node.find("event");
        const std::string event_name = event_node ? one_of(*event_node, events) : "";
        if (event_node) expected.fields["event"] = event_name;

        Names fields{"machine"};
        for (const TraceEvent& event : trace_events()) {
            if (event_node && event.name != event_name) continue;
            fields.insert(fields.end(), event.fields.begin(), event.fields.end());
        }
        Names keys{"event", "after", "before", "times", "at_least", "at_most"};
        keys.insert(keys.end(), fields.begin(), fields.end());
        node.allow_only(keys);
        for (const std::string_view field : fields) {
            if (const auto given = node.find(field))
                expected.fields.emplace(std::string{field}, read_expected(*given, field));
        }

        expected.after = seconds_or(node, "after", expected.after);
        expected.before = seconds_or(node, "before", expected.before);
        if (expected.before < expected.after) node.fail("'before' is earlier than 'after'");
        read_count(node, expected);
        scenario_.expectations.push_back(std::move(expected));
    }

    static void read_count(const TomlNode& node, Expectation& expected) {
        const bool is_range = node.find("at_least") || node.find("at_most");
        if (is_range && node.find("times")) node.fail("'times' does not go with 'at_least' or 'at_most'");
        const std::int32_t times = node.integer_or("times", 1, not_negative);
        expected.least = node.integer_or("at_least", is_range ? 0 : times, not_negative);
        expected.most = node.integer_or("at_most", is_range ? never : times, not_negative);
    }

    TomlNode top_;
    std::filesystem::path folder_;
    Scenario scenario_;
    std::vector<const World*> worlds_;
    Names entity_names_;
};

Scenario read_with_world_elsewhere(const TomlNode& top, const std::filesystem::path& folder) {
    top.allow_only(scenario_keys);
    const TomlNode named = top.at("world");
    const std::filesystem::path file = folder / named.text();
    if (std::error_code ignored; !std::filesystem::exists(file, ignored)) {
        named.fail("there is no world file " + in_quotes(named.text()));
    }
    if (file.extension() != ".ilkrec")
        return ScenarioReader{top, folder, load_world(file, scenario_keys)}.read();

    try {
        std::ifstream recording{file, std::ios::binary};
        const RecordingStart start = RecordingReader{recording}.start();
        Scenario scenario = ScenarioReader{top, folder, load_world_source(start.world)}.read();
        scenario.save = start.save;
        return scenario;
    } catch (const Malformed& fault) {
        throw FileError{{file.string()}, fault.what()};
    }
}

}  // namespace

Scenario read_scenario(const std::filesystem::path& file) {
    const TomlNode top = TomlNode::parse(read_user_file(file), file.string());
    if (top.find("world")) return read_with_world_elsewhere(top, file.parent_path());
    return ScenarioReader{top, file.parent_path(), load_world(file, scenario_keys)}.read();
}

Scenario read_scenario_text(std::string_view text, std::map<std::string, std::string> files) {
    const std::string name = "scenario.toml";
    const TomlNode top = TomlNode::parse(text, name);
    if (top.find("world")) return read_with_world_elsewhere(top, {});
    files[name] = text;
    return ScenarioReader{top, {}, load_world_source({name, std::move(files)})}.read();
}

}  // namespace ilk
