#include "server/room/scripting.hpp"

#include "server/room/commands.hpp"
#include "shared/entity/query/conditions.hpp"

namespace ilk {

void start_scripts(Turn& turn) {
    if (!turn.scene.scripts) return;
    const std::int64_t earned = script_steps_per_second / turn.scene.settings().tick_rate;
    turn.room.script_steps = std::min(turn.room.script_steps + earned, script_steps_in_reserve);
    const std::int64_t layout = layout_per_second / turn.scene.settings().tick_rate;
    turn.room.script_layout = std::min(turn.room.script_layout + layout, layout_in_reserve);
    turn.world.run_scripts_with(
        [&turn](const ScriptCall& call) { return turn.scene.scripts->run(turn.script_stage, call); });
}

Refusal check_script_conditions(Turn& turn, const UsePlan& plan) {
    Refusal refusal;
    if (!turn.scene.scripts) return refusal;
    for_each_condition(plan, [&](const Condition& condition, bool of_action) {
        if (refusal || condition.subject != Condition::Subject::Script) return;
        const ScriptAnswer answer = turn.scene.scripts->ask(turn.script_stage, condition.name, plan);
        turn.world.begin();
        turn.world.report(plan.entity, answer);
        if (!answer.error.empty()) {
            refusal = {.reason = Reason::Condition, .fail = std::string{script_error_key}};
        } else if (answer.accepted == condition.negated) {
            refusal = {.reason = Reason::Condition,
                       .fail = answer.fail.empty() ? condition.fail : answer.fail};
        }
        if (refusal) blame(refusal, plan, condition, of_action);
    });
    return refusal;
}

bool carry_out_script_orders(Turn& turn) {
    const std::vector<ScriptOrder> orders = std::exchange(turn.script_stage.orders, {});
    for (const ScriptOrder& order : orders) {
        const CommandResult result = run_command(turn, {.command = order.command});
        if (!result.error.empty()) turn.world.problem(EntityId::None, order.place + ": " + result.error);
    }
    return !orders.empty();
}

}  // namespace ilk
