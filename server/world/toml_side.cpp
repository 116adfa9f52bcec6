#include <algorithm>
#include <array>

#include "server/world/toml_world.hpp"

namespace ilk {
namespace {

using Subject = Condition::Subject;

// Both in the order of their enumerations. No file has a key for `Hidden`.
constexpr std::array<std::string_view, 9> subject_keys{"item",   "tag", "state",   "variable", "cooldown",
                                                       "script", "",    "holding", "held_by"};
constexpr std::array<std::string_view, 5> comparison_keys{"equals", "below", "at_most", "above", "at_least"};

/// Which of `keys` the table has, if any. It may not have two.
std::optional<std::size_t> one_key_of(const TomlNode& table, std::span<const std::string_view> keys) {
    std::optional<std::size_t> found;
    for (std::size_t index = 0; index < keys.size(); ++index) {
        if (!table.find(keys[index])) continue;
        if (found) {
            table.fail(in_quotes(keys[*found]) + " and " + in_quotes(keys[index]) + " need a condition each");
        }
        found = index;
    }
    return found;
}

void refuse_keys(const TomlNode& table, std::initializer_list<std::string_view> keys,
                 std::string_view subject) {
    for (const std::string_view key : keys) {
        const std::optional<TomlNode> node = table.find(key);
        if (node) node->fail(in_quotes(key) + " does not go with " + in_quotes(subject));
    }
}

/// Says whether the table had one.
bool read_comparison(const TomlNode& table, Condition& condition) {
    const std::optional<std::size_t> which = one_key_of(table, comparison_keys);
    if (!which) return false;
    const TomlNode node = table.at(comparison_keys[*which]);
    condition.comparison = static_cast<Comparison>(*which);
    const bool may_be_text =
        condition.comparison == Comparison::Equal && condition.subject == Subject::Variable;
    condition.value = may_be_text && !node.is_list() ? node.value() : static_cast<float>(node.number());
    return true;
}

void read_item_condition(const TomlNode& table, Condition& condition) {
    if (read_comparison(table, condition)) {
        refuse_keys(table, {"amount", "consume"},
                    comparison_keys[static_cast<std::size_t>(condition.comparison)]);
        return;
    }
    condition.value = table.integer_or("amount", 1, {.least = 1});
    condition.consume = table.flag_or("consume", false);
    if (condition.consume) refuse_keys(table, {"not", "where"}, "consume");
}

Condition read_condition(const TomlNode& table) {
    table.allow_only({"item", "tag", "state", "variable", "cooldown", "script", "entity", "amount", "consume",
                      "equals", "below", "at_most", "above", "at_least", "not", "fail", "where", "holding",
                      "held_by"});
    const std::optional<std::size_t> which = one_key_of(table, subject_keys);
    if (!which)
        table.fail(
            "a condition needs one of item, tag, state, variable, cooldown, script, holding or held_by");
    const TomlNode subject = table.at(subject_keys[*which]);

    Condition condition{.subject = static_cast<Subject>(*which),
                        .entity = read_name_or(table, "entity"),
                        .negated = table.flag_or("not", false),
                        .fail = read_name_or(table, "fail")};
    const bool is_counted = condition.subject == Subject::Item || condition.subject == Subject::Holding;
    if (!is_counted) refuse_keys(table, {"amount", "consume"}, subject.key());
    if (!is_counted && condition.subject != Subject::Variable) {
        refuse_keys(table, {"equals", "below", "at_most", "above", "at_least"}, subject.key());
    }

    if (condition.subject == Subject::Cooldown) {
        refuse_keys(table, {"entity", "not"}, subject.key());
        condition.value = static_cast<float>(subject.number(not_negative));
    } else if (condition.subject == Subject::State) {
        condition.comparison = Comparison::Equal;
        condition.value = read_name(subject);
    } else {
        condition.name = read_name(subject);
    }

    if (condition.subject == Subject::Script) refuse_keys(table, {"entity"}, subject.key());
    if (is_counted) read_item_condition(table, condition);
    if (condition.subject == Subject::Variable && !read_comparison(table, condition)) {
        // On its own, a variable must be other than 0.
        condition.comparison = Comparison::Equal;
        condition.value = 0;
        condition.negated = !condition.negated;
    }
    return condition;
}

void refuse_past_limit(const TomlNode& node, std::size_t count) {
    if (count >= max_side_parts) refuse_more(node.place(), max_side_parts, "in " + in_quotes(node.key()));
}

/// Each of these is asked of every entity that the condition's `entity` names.
std::vector<Condition> read_where(const TomlNode& table) {
    const std::optional<TomlNode> given = table.find("where");
    if (!given) return {};
    if (!table.find("entity")) given->fail("'where' narrows 'entity', which this condition lacks");

    std::vector<Condition> where;
    for (const TomlNode& node : given->is_list() ? table.list("where") : std::vector{*given}) {
        refuse_past_limit(node, where.size());
        refuse_keys(node, {"entity", "where", "consume", "cooldown", "script", "fail"}, "where");
        where.push_back(read_condition(node));
    }
    return where;
}

/// For the side that is being read, or for its action of that number.
std::vector<Condition> read_conditions(const TomlNode& table, DraftEntity& owner,
                                       std::optional<std::uint8_t> action = {}) {
    std::vector<Condition> conditions;
    const auto note_origin = [&](const TomlNode& node) {
        const ConditionPlace next{static_cast<std::uint8_t>(owner.blueprint.sides.size()), action,
                                  static_cast<std::uint16_t>(conditions.size())};
        owner.origin.conditions.push_back({next, node.place()});
    };
    for (const TomlNode& node : table.list("requires")) {
        refuse_past_limit(node, conditions.size());
        note_origin(node);
        conditions.push_back(read_condition(node));
        conditions.back().where = read_where(node);
        owner.conditions.push_back({conditions.back(), node.place()});
    }
    if (const auto node = table.find("cooldown")) {
        note_origin(*node);
        conditions.push_back(
            {.subject = Subject::Cooldown, .value = static_cast<float>(node->number(not_negative))});
    }
    return conditions;
}

StepDef read_step(TomlReading& reading, const TomlNode& table, StepKind kind) {
    StepDef step{
        .kind = kind,
        .policy = table.choice_or("policy", {"all_machines", "local_only", "local_predicted", "server_only"},
                                  NetPolicy::LocalPredicted),
        .instancing =
            table.choice_or("instancing", {"per_execution", "shared_per_object"}, Instancing::PerExecution),
    };
    const auto applies = [&](std::string_view key, bool to_this_kind) {
        if (to_this_kind || !table.find(key)) return to_this_kind;
        reading.draft.warnings.push_back(
            {"no_effect", table.place(), in_quotes(key) + " has no effect on a step of this kind"});
        return false;
    };

    if (applies("seconds", kind == StepKind::Timed || kind == StepKind::Hold)) {
        step.seconds = static_cast<float>(table.at("seconds").number(not_negative));
    }
    if (applies("min_seconds", kind == StepKind::Game))
        step.seconds = table.number_or("min_seconds", 0, not_negative);
    if (applies("max_seconds", kind == StepKind::Game || kind == StepKind::Continuous)) {
        step.max_seconds = table.number_or("max_seconds", 0, {.least = step.seconds});
    }
    return step;
}

StepDef read_move(TomlReading& reading, const TomlNode& table) {
    table.allow_only({"kind", "seconds", "policy", "instancing"});
    constexpr std::array<std::string_view, 2> kinds{"walk", "timed"};
    return read_step(reading, table, table.at("kind").choice(kinds) == 0 ? StepKind::Walk : StepKind::Timed);
}

Action read_action(TomlReading& reading, const TomlNode& table, DraftEntity& owner, std::uint8_t index) {
    table.allow_only({"name", "kind", "seconds", "min_seconds", "max_seconds", "policy", "instancing",
                      "requires", "cooldown", "input", "prompt", "latch"});
    const StepKind kind = table.choice_or("kind", {"instant", "timed", "hold", "continuous", "game"},
                                          table.find("seconds") ? StepKind::Timed : StepKind::Instant);
    Action action{.name = read_name_or(table, "name", "use"),
                  .step = read_step(reading, table, kind),
                  .conditions = read_conditions(table, owner, index),
                  .input = read_name_or(table, "input"),
                  .prompt = read_name_or(table, "prompt"),
                  .latch = table.flag_or("latch", false)};
    if (action.latch && kind != StepKind::Continuous) table.fail("only a continuous action can have 'latch'");
    return action;
}

/// A request names its side and action, and would never reach the second of a name.
template <class Part>
void refuse_same_name(const TomlNode& table, const std::vector<Part>& earlier, const std::string& name) {
    const auto has_it = [&](const Part& part) { return same_name(part.name, name); };
    if (!table.find("name") || name.empty() || std::ranges::none_of(earlier, has_it)) return;
    table.at("name").fail(in_quotes(name) + " is already a name in " + in_quotes(table.key()));
}

}  // namespace

void read_side(TomlReading& reading, const TomlNode& table, DraftEntity& owner) {
    table.allow_only({"name", "stand", "order", "capacity", "requires", "cooldown", "move", "actions"});
    refuse_past_limit(table, owner.blueprint.sides.size());

    Side side{.name = read_name_or(table, "name"),
              .order = table.choice_or("order", {"after_move", "parallel"}, Order::AfterMove),
              .capacity = table.integer_or("capacity", 1, {.least = 1}),
              .conditions = read_conditions(table, owner)};
    refuse_same_name(table, owner.blueprint.sides, side.name);
    if (const auto node = table.find("stand")) side.stand = owner.entity.placement.undo(node->vector());
    if (const auto node = table.find("move")) side.move = read_move(reading, *node);
    for (const TomlNode& node : table.list("actions")) {
        refuse_past_limit(node, side.actions.size());
        Action action = read_action(reading, node, owner, static_cast<std::uint8_t>(side.actions.size()));
        refuse_same_name(node, side.actions, action.name);
        side.actions.push_back(std::move(action));
    }
    owner.blueprint.sides.push_back(std::move(side));
    owner.side_places.push_back(table.place());
}

}  // namespace ilk
