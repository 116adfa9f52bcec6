#pragma once

#include "tools/bots/strategist.hpp"

namespace ilk {

/// One bot's plan, from asking for it to its last deed.
class Agenda {
public:
    /// With no strategist it stays empty.
    Agenda(Strategist* strategist, std::string room) : strategist_{strategist}, room_{std::move(room)} {}

    [[nodiscard]] bool is_playing_to_win() const { return strategist_ != nullptr; }

    /// Asks for a plan if it has none. True while one is worth waiting for.
    bool wait_for_plan(const Eyes& eyes, float seconds_waited);
    /// Null if there is nothing more. It passes over what others have done meanwhile.
    [[nodiscard]] const Deed* next(const Eyes& eyes);
    void cross_off();
    void give_up();

private:
    Strategist* strategist_;
    std::string room_;
    std::optional<std::shared_future<BotPlan>> coming_;
    std::deque<Deed> deeds_;
    std::uint64_t aim_ = 0;
    std::optional<std::uint64_t> failed_aim_;
};

}  // namespace ilk
