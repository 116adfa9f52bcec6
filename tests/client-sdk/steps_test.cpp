#include "tests/client-sdk/game.hpp"

namespace ilk::test {
namespace {

std::string workbench(const std::string& instancing) {
    return R"(
        [[entity]]
        name = "bench"
        class = "switch"
        at = [3, 0, 1.2]
        [[entity.side]]
        name = "front"
        stand = [2, 0, 0]
        move = { kind = "walk", policy = "all_machines" }
        actions = [{ name = "saw", kind = "game", policy = "all_machines", instancing = ")" +
           instancing + "\" }]";
}

/// Walks at 3 m/s, or plays an animation of 30 frames.
class Animation final : public interlock::StepObject {
public:
    Animation(Story& story, std::string_view name) : story_(story), name_(name) { tell("made"); }
    Animation(const Animation&) = delete;
    Animation& operator=(const Animation&) = delete;
    ~Animation() override { tell("freed"); }

private:
    void tell(const std::string& what) { story_.push_back(name_ + ' ' + what); }

    void start(interlock::Client& /*client*/, const interlock::StepChanged& /*step*/) override {
        frames_ = 0;
        tell("starts");
    }
    void update(interlock::Client& client, const interlock::UseInfo& use) override {
        if (use.user != client.player()) return;
        if (use.walking) {
            const float x = client.entity(use.user).value().at.x;
            client.set_pose({.feet = {std::min(x + 0.05F, use.walk_to.x), 0, 0}, .view = {1, 0, 0}});
        } else if (++frames_ == 30) {
            client.complete("plank");
        }
    }
    void finish(interlock::Client& /*client*/, const interlock::StepChanged& step) override {
        tell(step.change == interlock::StepChange::Completed ? "completes" : "is interrupted");
    }

    Story& story_;
    std::string name_;
    int frames_ = 0;
};

class Diary final : public interlock::UseData {
public:
    explicit Diary(Story& story) : story_(story) {}

private:
    using Client = interlock::Client;
    using Call = interlock::HookCalled;
    void use_started(Client& /*client*/, const Call& /*use*/) override { story_.emplace_back("use"); }
    void movement_started(Client& /*client*/, const Call& /*use*/) override { story_.emplace_back("move"); }
    void movement_ended(Client& /*client*/, const Call& /*use*/) override { story_.emplace_back("moved"); }
    void action_started(Client& /*client*/, const Call& /*use*/) override { story_.emplace_back("act"); }
    void finishing_use(Client& /*client*/, const Call& /*use*/) override { story_.emplace_back("finishing"); }
    void use_ended(Client& /*client*/, const Call& use) override {
        story_.emplace_back(use.interrupted ? "cut" : "end");
    }

    Story& story_;
};

void animate(Seat& seat, Story& story) {
    seat.steps.make_step = [&story](const interlock::StepChanged& step) {
        return std::make_unique<Animation>(story, step.name);
    };
}

}  // namespace

TEST_CASE("the game's own walk and animation carry a use through, and an observer plays them too") {
    Story anas;
    Story bens;
    Story diary;
    Game game{workbench("per_execution")};
    Seat& ana = game.join({.name = "ana"});
    Seat& ben = game.join({.name = "ben", .trusted = true});
    animate(ana, anas);
    animate(ben, bens);
    ana.steps.make_data = [&](interlock::Entity) { return std::make_unique<Diary>(diary); };
    std::string argument;
    ben.on_event = [&](const interlock::Event& event) {
        event.match([&](const interlock::Output& output) {
            if (output.name == "OnUseCommitted") argument = output.value.text();
        });
    };

    ana.client.use(ana.client.find("bench"));
    game.play(2);

    CHECK(anas == Story{"front made", "front starts", "front completes", "saw made", "saw starts",
                        "saw completes", "front freed", "saw freed"});
    CHECK(bens == anas);
    CHECK(diary == Story{"use", "move", "moved", "act", "finishing", "end"});
    CHECK(ben.state_of("bench") == "on");
    CHECK(argument == "plank");
}

TEST_CASE("an entity's own action object serves use after use, and goes with its entity") {
    Story story;
    Game game{workbench("shared_per_object")};
    Seat& ana = game.join({});
    animate(ana, story);

    ana.client.use(ana.client.find("bench"));
    game.play(2);
    ana.client.use(ana.client.find("bench"));
    game.fire("bench", "Kill");
    game.play(1);

    std::erase_if(story, [](const std::string& line) { return line.starts_with("front"); });
    CHECK(story ==
          Story{"saw made", "saw starts", "saw completes", "saw starts", "saw is interrupted", "saw freed"});
}

}  // namespace ilk::test
