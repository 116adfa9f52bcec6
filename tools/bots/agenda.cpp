#include "tools/bots/agenda.hpp"

namespace ilk {

bool Agenda::wait_for_plan(const Eyes& eyes, float seconds_waited) {
    constexpr float longest_wait_seconds = 2;
    if (!strategist_ || !deeds_.empty()) return false;
    if (!coming_) coming_ = strategist_->ask(eyes, room_, failed_aim_);
    if (coming_) failed_aim_.reset();
    if (!coming_ || coming_->wait_for(std::chrono::seconds{0}) != std::future_status::ready)
        return seconds_waited < longest_wait_seconds;

    const BotPlan plan = std::exchange(coming_, {})->get();
    deeds_.assign(plan.deeds.begin(), plan.deeds.end());
    aim_ = plan.aim;
    return false;
}

const Deed* Agenda::next(const Eyes& eyes) {
    const auto is_open = [&](const Deed& deed) {
        const Entity* door = eyes.scene.entities.find_live(deed.target);
        return door && deed.kind == Deed::Kind::Use && door->state_name().starts_with("open");
    };
    while (deeds_.size() > 1 && is_open(deeds_.front())) {
        deeds_.pop_front();
    }
    const bool has_lost_its_target = !deeds_.empty() && deeds_.front().target != EntityId::None &&
                                     !eyes.scene.entities.find_live(deeds_.front().target);
    if (has_lost_its_target) give_up();
    return deeds_.empty() ? nullptr : &deeds_.front();
}

void Agenda::cross_off() {
    if (!deeds_.empty()) deeds_.pop_front();
}

void Agenda::give_up() {
    if (!deeds_.empty()) failed_aim_ = aim_;
    deeds_.clear();
}

}  // namespace ilk
