#include "tools/bots/hands.hpp"

namespace ilk {
namespace {

constexpr float cancel_chance = 0.1F;
constexpr float let_go_early_chance = 0.15F;
constexpr float diligent_chance = 0.4F;
constexpr float longest_work_seconds = 30;
/// Beyond the use's own length, for its walk and its verdict.
constexpr float spare_seconds = 15;

}  // namespace

Hands::Hands(const interlock::Offer& offer, bool in_earnest, Random& random)
    : kind_{offer.step_kind},
      seconds_left_{offer.seconds + spare_seconds},
      acting_seconds_left_{seconds_left_} {
    if (kind_ == interlock::StepKind::Continuous) {
        acting_seconds_left_ = random.between(0.3F, 2);
        if (in_earnest || random.chance(diligent_chance)) working_seconds_left_ = longest_work_seconds;
        seconds_left_ += working_seconds_left_;
    } else if (kind_ == interlock::StepKind::Game) {
        acting_seconds_left_ = offer.seconds + random.unit();
    } else if (!in_earnest && random.chance(let_go_early_chance)) {
        acting_seconds_left_ = offer.seconds * random.unit();
    }
    if (!in_earnest && random.chance(cancel_chance)) seconds_left_ = random.unit();
}

bool Hands::go_on(interlock::Client& client, Legs& legs, float seconds) {
    seconds_left_ -= seconds;
    const auto use = client.own_use();
    if (!use || seconds_left_ <= 0) {
        if (use) client.interrupt();
        client.release();
        return false;
    }

    if (use->walking) legs.follow({.waypoints = {{from_sdk(use->walk_to)}}});
    if (use->phase != interlock::Phase::Acting || acting_seconds_left_ <= 0) return true;
    working_seconds_left_ -= seconds;
    const auto entity = client.entity(use->entity);
    const bool advances = entity && std::exchange(position_, entity->position) != entity->position;
    if (!advances || working_seconds_left_ <= 0) acting_seconds_left_ -= seconds;
    if (acting_seconds_left_ > 0) return true;

    if (kind_ == interlock::StepKind::Game) {
        client.complete();
        return true;
    }
    client.release();
    // Letting go does not end a seat.
    if (kind_ == interlock::StepKind::Continuous) seconds_left_ = 1;
    return true;
}

}  // namespace ilk
