#include <array>

#include "shared/entity/entity_class.hpp"
#include "shared/entity/targets.hpp"

namespace ilk {
namespace {

void use_input(Actor self, const Signal& signal) {
    self.world.use(self.entity.id, {signal.activator, signal.caller, signal.use_type, signal.use_value});
}

void kill_input(Actor self, const Signal& /*signal*/) {
    if (is_player(self.entity)) {
        self.world.problem(self.entity.id, "a player cannot be removed by an input");
        return;
    }
    self.world.remove(self.entity.id);
}

void clear_parent_input(Actor self, const Signal& /*signal*/) {
    self.world.set_parent(self.entity.id, EntityId::None);
}

void set_parent_input(Actor self, const Signal& signal) {
    const auto& name = std::get<std::string>(signal.value);
    const Entity* parent = find_target(self.scene(), name, signal.activator);
    if (name.empty() || parent == &self.entity) {
        clear_parent_input(self, signal);
    } else if (!parent || is_player(self.entity) || !self.world.set_parent(self.entity.id, parent->id)) {
        self.world.problem(self.entity.id, "'" + name + "' cannot be its parent");
    }
}

template <int Number>
void fire_user_input(Actor self, const Signal& signal) {
    self.fire("OnUser" + std::to_string(Number), signal.activator);
}

}  // namespace

std::span<const InputHandler> base_inputs() {
    static const std::vector<InputHandler> inputs{
        {"Use", ValueType::None, use_input},
        {"Kill", ValueType::None, kill_input},
        {"KillHierarchy", ValueType::None, kill_input},
        {"SetParent", ValueType::Text, set_parent_input},
        {"ClearParent", ValueType::None, clear_parent_input},
        {"FireUser1", ValueType::None, fire_user_input<1>},
        {"FireUser2", ValueType::None, fire_user_input<2>},
        {"FireUser3", ValueType::None, fire_user_input<3>},
        {"FireUser4", ValueType::None, fire_user_input<4>},
    };
    return inputs;
}

std::span<const std::string_view> base_outputs() {
    static constexpr std::array<std::string_view, 7> outputs{
        "OnUser1", "OnUser2", "OnUser3", "OnUser4", "OnUseStarted", "OnUseCommitted", "OnUseInterrupted",
    };
    return outputs;
}

}  // namespace ilk
