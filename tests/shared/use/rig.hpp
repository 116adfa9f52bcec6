#pragma once

#include <doctest/doctest.h>

#include <algorithm>
#include <functional>

#include "shared/use/execution.hpp"

namespace ilk::test {

inline constexpr Machine user_machine{.is_user = true};
inline constexpr Machine server_machine{.is_server = true};
inline constexpr Machine observer_machine{};
inline constexpr Machine server_character{.is_user = true, .is_server = true};
inline constexpr std::array every_machine{user_machine, server_machine, observer_machine, server_character};

using Policy = std::optional<NetPolicy>;
inline constexpr std::array<Policy, 5> every_policy{std::nullopt, NetPolicy::AllMachines,
                                                    NetPolicy::LocalOnly, NetPolicy::LocalPredicted,
                                                    NetPolicy::ServerOnly};

inline constexpr int move_ticks = 3;
inline constexpr int action_ticks = 6;

/// One of the 50 kinds of side, with timed steps.
struct SideKind {
    Policy move;
    Policy action;
    Order order = Order::AfterMove;
    Instancing instancing = Instancing::PerExecution;

    [[nodiscard]] Side side() const {
        const auto timed = [&](NetPolicy policy, int ticks) {
            return StepDef{StepKind::Timed, policy, instancing, Settings{}.seconds_in(ticks)};
        };
        Side made{.order = order};
        if (move) made.move = timed(*move, move_ticks);
        if (action) made.actions.push_back({.step = timed(*action, action_ticks)});
        return made;
    }

    [[nodiscard]] std::string text() const {
        const auto name = [](Policy policy) -> std::string {
            constexpr std::array names{"all_machines", "local_only", "local_predicted", "server_only"};
            return policy ? names.at(static_cast<std::size_t>(*policy)) : "none";
        };
        return "move " + name(move) + ", action " + name(action) +
               (order == Order::Parallel ? ", parallel" : "") +
               (instancing == Instancing::SharedPerObject ? ", shared" : "");
    }
};

/// All 50, under both instancing policies.
inline std::vector<SideKind> every_side_kind() {
    std::vector<SideKind> kinds;
    for (const Policy move : every_policy) {
        for (const Policy action : every_policy) {
            for (const Order order : {Order::AfterMove, Order::Parallel}) {
                kinds.push_back({move, action, order, Instancing::PerExecution});
                kinds.push_back({move, action, order, Instancing::SharedPerObject});
            }
        }
    }
    return kinds;
}

using Heard = std::vector<std::string_view>;

/// One machine with one use on it. It writes down every callback by name.
class Rig final : public UseHost {
public:
    static constexpr EntityId lever{1};

    Rig(const Side& side, Machine machine)
        : use({.user = EntityId{2}, .request = 1, .entity = lever, .machine = machine}, side) {}

    void start() { UseData::use(use, *this, now); }
    void apply(Phase phase, bool interrupted = false) { use.apply(*this, now, phase, interrupted); }
    void interrupt(bool rejected = false) { use.interrupt(*this, rejected); }
    void wait(int ticks) {
        for (; ticks > 0; --ticks) {
            use.advance(*this, ++now);
        }
    }

    [[nodiscard]] long count(std::string_view name) const { return std::ranges::count(heard, name); }
    [[nodiscard]] Heard heard_since(std::size_t first) const {
        return {heard.begin() + static_cast<long>(first), heard.end()};
    }
    /// What was heard, of the callbacks whose names start so.
    [[nodiscard]] Heard heard_of(std::string_view prefix) const {
        Heard some;
        std::ranges::copy_if(heard, std::back_inserter(some),
                             [&](std::string_view name) { return name.starts_with(prefix); });
        return some;
    }

    [[nodiscard]] const Settings& settings() const override { return settings_; }
    SharedSteps& shared_steps() override { return shared; }
    UseData& data_object(const UseContext& context) override {
        REQUIRE(context.machine.is_user);
        return data;
    }
    [[nodiscard]] bool has_arrived(const UseContext& /*context*/) const override { return arrived; }

    void on_use(Execution& /*execution*/, UseEvent event) override {
        constexpr std::array names{
            "entity: use started",  "entered acting", "entity: action started", "completing", "releasing",
            "entity: use finished", "ended"};
        hear(names.at(static_cast<std::size_t>(event)));
    }
    void on_step(Execution& /*execution*/, Slot slot, StepEvent event) override {
        constexpr std::array of_move{"move: started", "move: completed", "move: aborted", "move: retired"};
        constexpr std::array of_action{"action: started", "action: completed", "action: interrupted",
                                       "action: retired"};
        hear((slot == Slot::Move ? of_move : of_action).at(static_cast<std::size_t>(event)));
    }

    /// A game's subclass of the data object.
    class Data final : public UseData {
    public:
        explicit Data(Rig& rig) : rig_(rig) {}

    private:
        void use_started(Execution& /*execution*/) override { rig_.hear("data: use started"); }
        void movement_started(Execution& /*execution*/) override { rig_.hear("data: movement started"); }
        void movement_ended(Execution& /*execution*/) override { rig_.hear("data: movement ended"); }
        void action_started(Execution& /*execution*/) override { rig_.hear("data: action started"); }
        void use_finished(Execution& /*execution*/) override { rig_.hear("data: use finished"); }
        void end_broadcast(Execution& /*execution*/) override { rig_.hear("data: end broadcast"); }
        void on_movement_finished(Execution& /*execution*/) override { rig_.hear("hook: movement finished"); }
        void on_action_finished(Execution& /*execution*/) override { rig_.hear("hook: action finished"); }
        void on_finishing_use(Execution& /*execution*/) override { rig_.hear("hook: finishing use"); }

        Rig& rig_;
    };

    Execution use;
    SharedSteps shared;
    Data data{*this};
    double now = 0;
    bool arrived = false;
    Heard heard;
    /// Runs inside every callback.
    std::function<void(std::string_view)> listener;

private:
    void hear(std::string_view name) {
        heard.push_back(name);
        if (listener) listener(name);
    }

    Settings settings_;
};

}  // namespace ilk::test

template <>
struct doctest::StringMaker<ilk::test::Heard> {
    static String convert(const ilk::test::Heard& heard) {
        std::string text;
        for (const std::string_view name : heard) {
            text += "\n    " + std::string{name};
        }
        return text.c_str();
    }
};
