#pragma once

#include "shared/base/random.hpp"
#include "tools/bots/legs.hpp"

namespace ilk {

/// Sees one use through: it holds the key for as long as the action wants, or now and then lets go or
/// cancels.
class Hands {
public:
    /// If it is `in_earnest`, it neither cancels nor lets go early.
    Hands(const interlock::Offer& offer, bool in_earnest, Random& random);

    /// False once the use is over.
    bool go_on(interlock::Client& client, Legs& legs, float seconds);

private:
    interlock::StepKind kind_;
    float seconds_left_;              ///< Until it cancels.
    float acting_seconds_left_;       ///< Until it lets go, or says that its own step is done.
    float working_seconds_left_ = 0;  ///< How much longer it may stay for work that advances.
    float position_ = 0;
};

}  // namespace ilk
