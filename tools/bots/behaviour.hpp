#pragma once

#include "shared/base/random.hpp"
#include "tools/bots/legs.hpp"

namespace ilk {

/// What a bot does with a connected client: it picks something, walks up to it and uses it, and now and then
/// lets go early, cancels or strolls. It knows no world, and goes by what the client offers.
class Behaviour {
public:
    explicit Behaviour(std::uint64_t seed) : random_{seed} {}

    void notice(const interlock::Client& client, const interlock::Event& event);

    /// Gives the number of the request that it made, or 0.
    [[nodiscard]] std::uint32_t play(interlock::Client& client, float seconds);
    /// Ends what it is doing, and stands still.
    void stand(interlock::Client& client);

private:
    enum class Doing : std::uint8_t { Resting, Strolling, Approaching, Using };

    void rest();
    void set_out(const interlock::Client& client);
    [[nodiscard]] interlock::Entity pick_target(const interlock::Client& client);
    [[nodiscard]] std::uint32_t approach(interlock::Client& client);
    [[nodiscard]] std::uint32_t begin_use(interlock::Client& client, const interlock::Offer& offer);
    void go_on_using(interlock::Client& client, float seconds);

    Random random_;
    Legs legs_;
    Doing doing_ = Doing::Resting;
    float seconds_left_ = 0;  ///< Of what it is doing.
    interlock::Entity target_ = interlock::Entity::None;

    interlock::StepKind action_kind_ = interlock::StepKind::Instant;
    float acting_seconds_left_ = 0;  ///< Until it lets go, or says that its own step is done.
};

}  // namespace ilk
