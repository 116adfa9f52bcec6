#include "tools/scenario/literal.hpp"
#include "tools/scenario/scenario.hpp"

namespace ilk {
namespace {

/// An inline table whose keys keep the order in which they were added.
class InlineTable {
public:
    void add(std::string_view key, const std::string& written) {
        text_ += (text_.empty() ? "  { " : ", ") + std::string{key} + " = " + written;
    }
    void add_unless(std::string_view key, const Value& value, const Value& usual) {
        if (value != usual) add(key, literal(value));
    }
    void add_number(std::string_view key, double number, float usual = 0) {
        add_unless(key, static_cast<float>(number), usual);
    }

    [[nodiscard]] std::string line() const { return text_ + " },\n"; }

private:
    std::string text_;
};

std::string line_of(const PlayerSpec& player) {
    InlineTable table;
    table.add("name", literal(player.name));
    if (player.at) table.add("at", literal(*player.at));
    table.add_number("rtt_ms", player.link.rtt_ms);
    table.add_number("jitter_ms", player.link.jitter_ms);
    table.add_number("loss", player.link.loss);
    table.add_number("duplication", player.link.duplication);
    table.add_number("reordering", player.link.reordering);
    table.add_number("update_hz", player.update_hz, static_cast<float>(PlayerSpec{}.update_hz));
    if (player.joins_at) table.add("joins_at", seconds_literal(*player.joins_at));
    table.add_unless("on_server", player.on_server, false);
    table.add_unless("predicts", player.predicts, true);
    if (!player.items.empty()) table.add("items", table_literal(player.items));
    std::string tags;
    for (const auto& [tag, value] : player.tags) {
        tags += (tags.empty() ? "[" : ", ") + literal(tag);
    }
    if (!tags.empty()) table.add("tags", tags + ']');
    return table.line();
}

std::string line_of(const Step& step) {
    InlineTable table;
    table.add("t", seconds_literal(step.t));
    table.add_unless("player", step.player, "");
    const StepTypeInfo& info = info_of(step.type);
    table.add("do", literal(std::string{info.name}));
    for (const auto* keys : {&info.required, &info.optional}) {
        for (const std::string_view key : *keys) {
            table.add_unless(key, step.value(key), {});
        }
    }
    return table.line();
}

std::string line_of(const Expectation& expected) {
    const Expectation usual;
    InlineTable table;
    Table fields = expected.fields;
    for (const char* key : {"machine", "event"}) {
        if (const auto first = fields.find(key); first != fields.end())
            table.add(key, literal(first->second));
        fields.erase(std::string{key});
    }
    for (const auto& [key, value] : fields) {
        table.add(key, literal(value));
    }
    if (expected.after != usual.after) table.add("after", seconds_literal(expected.after));
    if (expected.before != usual.before) table.add("before", seconds_literal(expected.before));
    if (expected.least != expected.most) {
        table.add("at_least", std::to_string(expected.least));
        if (expected.most != never) table.add("at_most", std::to_string(expected.most));
    } else if (expected.least != usual.least) {
        table.add("times", std::to_string(expected.least));
    }
    return table.line();
}

template <class Item>
std::string list_text(const std::string& key, const std::vector<Item>& items) {
    if (items.empty()) return {};
    std::string text = key + " = [\n";
    for (const Item& item : items) {
        text += line_of(item);
    }
    return text + "]\n";
}

}  // namespace

std::string expectation_line(const Expectation& expected) {
    return line_of(expected);
}

std::string scenario_text(const Scenario& scenario) {
    // TOML's integers are signed.
    const auto seed = static_cast<std::int64_t>(scenario.seed);
    return "run_for = " + seconds_literal(scenario.run_for) + "\nseed = " + std::to_string(seed) + '\n' +
           (scenario.invariants ? "invariants = true\n" : "") + list_text("player", scenario.players) +
           list_text("step", scenario.steps) + list_text("expect", scenario.expectations);
}

}  // namespace ilk
