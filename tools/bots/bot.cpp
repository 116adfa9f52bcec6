#include "tools/bots/bot.hpp"

#include <cmath>

namespace ilk {

Bot::Bot(JoinConfig config, std::uint64_t seed, Atlas& atlas, Strategist* strategist, BotsSummary& summary)
    : config_{std::move(config)}, atlas_{atlas}, strategist_{strategist}, summary_{summary}, random_{seed} {}

void Bot::join(double now) {
    const interlock::ClientConfig config = config_();
    name_ = config.name;
    room_ = config.room;
    client_.emplace(config);
    behaviour_.emplace(random_.next(), atlas_, summary_.coverage, Agenda{strategist_, room_});
    // Half of them stay long enough to get deep into a world.
    leaves_at_ = now + random_.between(3, 60) * (random_.chance(0.5F) ? 1 : 20);
    returns_at_.reset();
}

void Bot::update(double now, bool playing) {
    if (ending_) return;
    if (returns_at_ && now >= *returns_at_) join(now);

    // A character stands still through a long frame, as it would in a game.
    constexpr double longest_step = 0.1;
    const auto seconds = static_cast<float>(std::min(now - std::exchange(updated_, now), longest_step));
    for (const interlock::Event& event : client_->update(now)) {
        notice(event, now);
        behaviour_->notice(*client_, event);
    }
    if (!client()) return;

    if (playing && now < leaves_at_) {
        if (const std::uint32_t request = behaviour_->play(*client_, seconds)) {
            ++summary_.requests;
            open_[request] = {now};
        }
        return;
    }
    behaviour_->stand(*client_);
    if (playing && open_.empty()) {
        ++summary_.rejoins;
        leave();
        returns_at_ = now + random_.between(0.5F, 1.5F);
    }
}

void Bot::leave() {
    client_->leave();
}

void Bot::notice(const interlock::Event& event, double now) {
    event.match(
        [&](const interlock::Connected&) { has_played_ = true; },
        [&](const interlock::Reconnecting&) { ++summary_.resumes; },
        [&](const interlock::Verdict& verdict) { count(verdict, now); },
        [&](const interlock::Corrected& correction) { summary_.corrections += correction.why ? 1 : 0; },
        [&](const interlock::UseFinished& use) {
            const auto request = open_.find(use.request);
            if (use.user == client_->player() && request != open_.end()) request->second.finished_here = now;
        },
        [&](const interlock::Disconnected& lost) {
            if (lost.farewell != interlock::Farewell::Left) ending_ = {lost.farewell, std::string{lost.text}};
        });
}

void Bot::count(const interlock::Verdict& verdict, double now) {
    const auto request = open_.extract(verdict.request);
    if (!request) {
        ++summary_.stray_verdicts;
        return;
    }
    const bool rejected = verdict.outcome == interlock::Outcome::Rejected;
    if (verdict.outcome == interlock::Outcome::Committed) {
        ++summary_.committed;
    } else {
        ++(rejected ? summary_.rejected : summary_.interrupted);
        ++summary_.reasons[interlock::name_of(verdict.why.reason)];
    }

    // The wait that a player could notice, which leaves out how long the use itself took. A use that the
    // server ended has none.
    const double asked = rejected ? request.mapped().made : request.mapped().finished_here.value_or(now);
    if (asked < now) ++summary_.verdicts_by_latency_ms[static_cast<int>(std::lround((now - asked) * 1000))];
}

const interlock::Client* Bot::client() const {
    return client_ && client_->info().status == interlock::Status::Connected ? &*client_ : nullptr;
}

bool Bot::at_rest() const {
    return ending_ || (client() && open_.empty());
}

}  // namespace ilk
