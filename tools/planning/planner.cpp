#include "tools/planning/planner.hpp"

namespace ilk {

void Findings::note_refusal(SideChoice choice, Refusal why, EntityId entity) {
    // A container's condition says nothing of the sides of what is in it.
    if (why.condition_owner != entity) why.condition.reset();
    const auto depth = [](const Refusal& refusal) {
        if (!refusal.condition) return std::tuple{refusal ? 0 : -1, 0, 0.0F};
        return std::tuple{refusal.condition->action ? 2 : 1, int{refusal.condition->index}, refusal.measured};
    };
    Refusal& kept = actions[{choice.side, choice.action}].refusal;
    if (depth(why) > depth(kept)) kept = std::move(why);
}

void Planner::doubt(const std::string& text) {
    constexpr std::size_t most_doubts = 8;
    if (doubts.size() < most_doubts) doubts.insert(text);
}

}  // namespace ilk
