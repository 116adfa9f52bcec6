#include "tools/bots/behaviour.hpp"

#include <algorithm>

namespace ilk {
namespace {

constexpr float stroll_chance = 0.15F;
constexpr float contend_chance = 0.25F;
constexpr float cancel_chance = 0.1F;
constexpr float let_go_early_chance = 0.15F;
/// Of asking although the client can tell that the answer is no.
constexpr float insist_chance = 0.5F;
constexpr float patience_seconds = 15;

bool is_out_of_reach(const interlock::Offer& offer) {
    return offer.why.reason == interlock::Reason::OutOfRange ||
           offer.why.reason == interlock::Reason::Blocked;
}

}  // namespace

void Behaviour::notice(const interlock::Client& client, const interlock::Event& event) {
    event.match([&](const interlock::Corrected& correction) { legs_.place(from_sdk(correction.feet)); },
                [&](const interlock::Connected& connected) {
                    if (const auto self = client.entity(connected.player)) legs_.place(from_sdk(self->at));
                });
}

std::uint32_t Behaviour::play(interlock::Client& client, float seconds) {
    seconds_left_ -= seconds;
    legs_.step(client, seconds);
    switch (doing_) {
        case Doing::Resting:
            if (seconds_left_ <= 0) set_out(client);
            break;
        case Doing::Strolling:
            if (seconds_left_ <= 0 || !legs_.walking()) rest();
            break;
        case Doing::Approaching:
            return approach(client);
        case Doing::Using:
            go_on_using(client, seconds);
            break;
    }
    return 0;
}

void Behaviour::stand(interlock::Client& client) {
    if (doing_ == Doing::Using) {
        client.interrupt();
        client.release();
    }
    rest();
    legs_.step(client, 0);
}

void Behaviour::rest() {
    legs_.stop();
    doing_ = Doing::Resting;
    seconds_left_ = random_.between(0.1F, 0.6F);
}

void Behaviour::set_out(const interlock::Client& client) {
    seconds_left_ = patience_seconds;
    target_ = random_.chance(stroll_chance) ? interlock::Entity::None : pick_target(client);
    if (const auto target = client.entity(target_)) {
        doing_ = Doing::Approaching;
        legs_.go_to(from_sdk(target->at));
        return;
    }
    const float reach = 3 * client.info().metre;
    const auto aside = [&] { return random_.between(-reach, reach); };
    doing_ = Doing::Strolling;
    legs_.go_to(legs_.feet() + Vec3{aside(), aside(), aside()});
}

/// The nearest of a few, among which may be what somebody else is using.
interlock::Entity Behaviour::pick_target(const interlock::Client& client) {
    std::vector<interlock::Entity> usable = client.entities();
    random_.shuffle(std::span{usable});
    const std::vector<interlock::UseInfo> uses = client.uses();
    if (!uses.empty() && random_.chance(contend_chance))
        usable.insert(usable.begin(), uses[random_.below(uses.size())].entity);

    interlock::Entity nearest = interlock::Entity::None;
    float least_distance = std::numeric_limits<float>::max();
    int looks_left = 3;
    for (const interlock::Entity entity : usable) {
        const auto info = client.entity(entity);
        if (!info || !info->usable || info->removed || entity == client.player()) continue;
        const float distance = glm::distance(from_sdk(info->at), legs_.feet());
        if (distance < least_distance) {
            least_distance = distance;
            nearest = entity;
        }
        if (--looks_left == 0) break;
    }
    return nearest;
}

std::uint32_t Behaviour::approach(interlock::Client& client) {
    std::vector<interlock::Offer> offers = client.offers(target_);
    const bool gives_up = seconds_left_ <= 0 || !legs_.walking();
    if (!offers.empty() && !gives_up && std::ranges::all_of(offers, is_out_of_reach)) return 0;

    random_.shuffle(std::span{offers});
    const auto possible =
        std::ranges::find_if(offers, [](const interlock::Offer& offer) { return !offer.why; });
    if (possible != offers.end()) return begin_use(client, *possible);
    if (!offers.empty() && random_.chance(insist_chance)) return begin_use(client, offers.front());
    rest();
    return 0;
}

std::uint32_t Behaviour::begin_use(interlock::Client& client, const interlock::Offer& offer) {
    legs_.stop();
    doing_ = Doing::Using;
    action_kind_ = offer.step_kind;
    seconds_left_ = random_.chance(cancel_chance) ? random_.unit() : offer.seconds + patience_seconds;

    if (action_kind_ == interlock::StepKind::Continuous) {
        acting_seconds_left_ = random_.between(0.3F, 2);
    } else if (action_kind_ == interlock::StepKind::Game) {
        acting_seconds_left_ = offer.seconds + random_.unit();
    } else {
        acting_seconds_left_ =
            random_.chance(let_go_early_chance) ? offer.seconds * random_.unit() : seconds_left_;
    }
    return client.use(offer).number;
}

void Behaviour::go_on_using(interlock::Client& client, float seconds) {
    const auto use = client.own_use();
    if (!use || seconds_left_ <= 0) {
        if (use) client.interrupt();
        client.release();
        rest();
        return;
    }

    if (use->walking) legs_.go_to(from_sdk(use->walk_to));
    if (use->phase != interlock::Phase::Acting || acting_seconds_left_ <= 0) return;
    acting_seconds_left_ -= seconds;
    if (acting_seconds_left_ > 0) return;
    if (action_kind_ == interlock::StepKind::Game) {
        client.complete();
        return;
    }
    client.release();
    // Letting go does not end a seat.
    if (action_kind_ == interlock::StepKind::Continuous) seconds_left_ = 1;
}

}  // namespace ilk
