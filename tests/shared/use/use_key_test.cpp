#include "shared/use/use_key.hpp"
#include "shared/use/effects.hpp"
#include "tests/shared/entity/stage.hpp"

namespace ilk::test {

namespace {

/// A player with something ahead, and a machine that does as the key says.
struct Keyboard : Stage {
    explicit Keyboard(std::string_view ahead_class, UseRule rule = UseRule::Base, const Table& keys = {})
        : Stage({.use_rule = rule}), ahead(place(add(ahead_class, "ahead", keys), {1.5F, 0, 1.6F})) {}

    void offer(std::vector<Action> actions) {
        ahead.blueprint = std::make_shared<Blueprint>(Blueprint{.sides = {{.actions = std::move(actions)}}});
    }

    /// What the key asks for over `seconds` in that position.
    std::string keep(bool down, float seconds = 0) {
        std::string asked;
        for (Tick left = scene.settings().nearest_ticks(seconds); left >= 0; --left) {
            const KeyFrame frame{down, ana, pose, static_cast<double>(scene.now++),
                                 running ? &*running : nullptr};
            const KeyOrders orders = update_use_key(key, scene, frame);
            if (orders.release) running.reset();
            asked += std::string{orders.release ? "release " : ""} + (orders.deny ? "deny " : "");
            if (orders.start == EntityId::None) continue;

            running = plan_use(scene, ana, (*this)[orders.start], orders.choice.side, orders.choice.action);
            asked += running->action()->name + (orders.tap ? " tap " : " ");
            if (orders.tap || running->action()->step.kind == StepKind::Instant) running.reset();
        }
        return asked.substr(0, asked.size() - 1);
    }
    void look(bool at_it) { pose.view = {at_it ? 1 : -1, 0, 0}; }

    Entity& ahead;
    EntityId ana = add_player("ana");
    Pose pose{.eye_height = 1.6F};
    UseKey key;
    std::optional<UsePlan> running;
};

constexpr bool key_down = true;
constexpr bool key_up = false;

/// The use types that an entity with these capabilities gets from a press, one more tick, and the release.
std::string types_sent(Capabilities capabilities, UseRule rule) {
    Keyboard keyboard{"prop", rule};
    keyboard.ahead.capabilities = capabilities;
    const UsePlan plan = plan_use(keyboard.scene, keyboard.ana, keyboard.ahead, 0, 0).value();
    UseEffects effects;
    affect_on_acting(keyboard.world, plan, 1, effects);
    affect_while_acting(keyboard.world, plan, 1, effects);
    affect_on_commit(keyboard.world, plan, 1, effects, {});

    const std::vector<std::string> names{"off", "on", "set", "toggle"};
    std::string sent;
    for (const Notice& notice : keyboard.notices) {
        if (notice.kind != Notice::Kind::Used) continue;
        sent += (sent.empty() ? "" : " ") +
                names.at(static_cast<std::size_t>(std::get<std::int32_t>(notice.value)));
    }
    return sent;
}

}  // namespace

TEST_CASE("capabilities decide the use types, and HL2's rule makes them all toggles") {
    using namespace capability;
    CHECK(types_sent(impulse, UseRule::Base) == "toggle");
    CHECK(types_sent(impulse | continuous, UseRule::Base) == "toggle toggle");
    CHECK(types_sent(impulse | on_off, UseRule::Base) == "on off");
    CHECK(types_sent(on_off | continuous, UseRule::Base) == "on on off");
    CHECK(types_sent(directional, UseRule::Base) == "on set off");
    CHECK(types_sent(on_off, UseRule::Hl2) == "toggle toggle");
    CHECK(types_sent(on_off | continuous, UseRule::Hl2) == "toggle toggle toggle");
}

TEST_CASE("a press uses a button once, and only a press is denied") {
    Keyboard keyboard{"button"};
    CHECK(keyboard.keep(key_down, 1) == "use");
    CHECK(keyboard.keep(key_up, 1).empty());
    keyboard.look(false);
    CHECK(keyboard.keep(key_down, 1) == "deny");
    keyboard.look(true);
    CHECK(keyboard.keep(key_down, 1).empty());
}

TEST_CASE("with the key down, a charger works for as long as it is looked at") {
    Keyboard keyboard{"dispenser"};
    keyboard.look(false);
    CHECK(keyboard.keep(key_down) == "deny");
    keyboard.look(true);
    CHECK(keyboard.keep(key_down, 1) == "use");
    keyboard.look(false);
    CHECK(keyboard.keep(key_down, 1) == "release");
    keyboard.look(true);
    CHECK(keyboard.keep(key_down) == "use");

    keyboard.running.reset();
    CHECK_MESSAGE(keyboard.keep(key_down, 1).empty(), "a use that the server ended is not asked for again");
}

TEST_CASE("a horn is let go with the key, wherever the player then looks") {
    Keyboard keyboard{"switch", UseRule::Base, {{"momentary", 1}}};
    CHECK(keyboard.keep(key_down) == "use");
    keyboard.look(false);
    CHECK(keyboard.keep(key_down, 1).empty());
    CHECK(keyboard.keep(key_up) == "release");
}

TEST_CASE("a seat is left by the next press, which does nothing else") {
    for (const UseRule rule : {UseRule::Base, UseRule::ReactiveDrop}) {
        Keyboard keyboard{"prop", rule};
        keyboard.offer({{.name = "sit", .step = {StepKind::Continuous}, .latch = true}});
        const std::string pressing = keyboard.keep(key_down, 0.5F);
        CHECK(pressing + keyboard.keep(key_up, 1) == "sit");
        CHECK(keyboard.keep(key_down, 3) == "release");
        CHECK(keyboard.keep(key_up).empty());
    }
}

TEST_CASE("a press takes the first action whose conditions hold, or else the first") {
    Keyboard keyboard{"prop"};
    keyboard.offer({{.name = "swipe", .conditions = {{.name = "card"}}},
                    {.name = "pick", .conditions = {{.name = "pin"}}}});
    CHECK(keyboard.keep(key_down) == "swipe");
    keyboard.keep(key_up);
    keyboard.world.give(keyboard.ana, "pin", 1);
    CHECK(keyboard.keep(key_down) == "pick");
}

TEST_CASE("under TF2's rule the key is dead until use is allowed") {
    Keyboard keyboard{"button", UseRule::Tf2};
    CHECK(keyboard.keep(key_down).empty());
    keyboard.keep(key_up);
    keyboard.scene.switches.allow_player_use = true;
    CHECK(keyboard.keep(key_down) == "use");
}

TEST_CASE("under Reactive Drop's rule a tap acts on release, and a long hold without waiting for it") {
    Keyboard keyboard{"button", UseRule::ReactiveDrop};
    CHECK(keyboard.keep(key_down, 1).empty());
    CHECK(keyboard.keep(key_up) == "use");
    CHECK(keyboard.keep(key_down, 1.9F).empty());
    CHECK(keyboard.keep(key_down, 3) == "use");
    CHECK(keyboard.keep(key_up).empty());

    keyboard.keep(key_down);
    keyboard.pose.feet.x = -5;
    CHECK(keyboard.keep(key_up).empty());
    CHECK_MESSAGE(keyboard.keep(key_down).empty(), "this rule has no deny");
}

TEST_CASE("under Reactive Drop's rule a hold starts after a fifth of a second, and cut short is a tap") {
    Keyboard keyboard{"prop", UseRule::ReactiveDrop};
    keyboard.offer({{.name = "dismantle", .step = {.kind = StepKind::Hold, .seconds = 2}}, {.name = "turn"}});
    CHECK(keyboard.keep(key_down, 0.1F).empty());
    CHECK(keyboard.keep(key_up) == "turn");
    CHECK(keyboard.keep(key_down, 1) == "dismantle");
    CHECK(keyboard.keep(key_up) == "release turn");

    CHECK(keyboard.keep(key_down, 3) == "dismantle");
    keyboard.running.reset();
    CHECK(keyboard.keep(key_down, 1).empty());
    CHECK(keyboard.keep(key_up).empty());
}

}  // namespace ilk::test
