#include "tools/bots/behaviour.hpp"

#include <algorithm>

#include "shared/entity/query/reach.hpp"
#include "shared/entity/state/carryable.hpp"
#include "tools/bots/pockets.hpp"
#include "tools/navigation/footing.hpp"

namespace ilk {
namespace {

constexpr float stroll_chance = 0.15F;
constexpr float contend_chance = 0.2F;
constexpr float contend_metres = 15;
/// Of asking although the client can tell that the answer is no.
constexpr float insist_chance = 0.5F;
/// One that plays to win insists, contends and fidgets so much less often.
constexpr float restraint = 0.25F;
constexpr float walking_metres_a_second = 4;
constexpr float running_metres_a_second = 6.4F;
/// Of giving stubborn doors another try, as somebody may have found the key.
constexpr float forget_chance = 0.1F;
constexpr float fidget_chance = 0.05F;
constexpr float rummage_chance = 0.5F;

constexpr int starts_per_goal = 10;
constexpr float longest_walk_seconds = 120;
constexpr float longest_ride_seconds = 20;
/// A door that opens by itself, or for somebody else, gets this long to start.
constexpr float glance_seconds = 0.4F;
constexpr float longest_wait_seconds = 2;

bool is_a_touch(const std::optional<Deed>& planned) {
    return planned && planned->kind == Deed::Kind::Touch;
}

std::optional<Itinerary> route_for(const Scene& scene, const NavMesh& mesh, const Entity& goal,
                                   const std::optional<Deed>& planned) {
    constexpr float beside_metres = 0.5F;
    return is_a_touch(planned) ? mesh.route_into(scene, goal, beside_metres) : mesh.route_to_use(scene, goal);
}

interlock::Value argument_of(const Value& value) {
    if (const auto* whole = std::get_if<std::int32_t>(&value)) return *whole;
    if (const auto* number = std::get_if<float>(&value)) return double{*number};
    return type_of(value) == ValueType::None ? interlock::Value{} : text_of(value);
}

}  // namespace

Behaviour::Behaviour(std::uint64_t seed, Atlas& atlas, Coverage& coverage, Agenda agenda)
    : random_{seed},
      atlas_{atlas},
      coverage_{coverage},
      agenda_{std::move(agenda)},
      legs_{agenda_.is_playing_to_win() ? running_metres_a_second : walking_metres_a_second} {}

bool Behaviour::feels_like_it(float chance) {
    return random_.chance(agenda_.is_playing_to_win() ? restraint * chance : chance);
}

void Behaviour::notice(const interlock::Client& client, const interlock::Event& event) {
    event.match([&](const interlock::Corrected& correction) { legs_.place(from_sdk(correction.feet)); },
                [&](const interlock::PlaceChanged& moved) {
                    const auto self =
                        moved.entity == client.player() ? client.entity(moved.entity) : std::nullopt;
                    if (self) legs_.place(from_sdk(self->at));
                },
                [&](const interlock::Connected& connected) {
                    if (const auto self = client.entity(connected.player)) legs_.place(from_sdk(self->at));
                    std::ignore = atlas_.mesh_for(eyes_of(client).scene, legs_.feet());
                },
                [&](const interlock::Verdict& verdict) {
                    if (const auto action = actions_by_request_.extract(verdict.request))
                        action.mapped()->note(verdict);
                });
}

std::uint32_t Behaviour::play(interlock::Client& client, float seconds) {
    seconds_at_it_ += seconds;
    if (!follow_seat(client)) legs_.step(client, seconds);
    switch (doing_) {
        case Doing::Resting:
            if (seconds_at_it_ <= (legs_.steady() ? pause_seconds_ : longest_ride_seconds)) break;
            if (goal_ == EntityId::None && agenda_.wait_for_plan(eyes_of(client), seconds_at_it_)) break;
            return set_out(client);
        case Doing::Sitting:
            if (seconds_at_it_ <= pause_seconds_) break;
            seconds_at_it_ = 0;
            return client.dismount().number;
        case Doing::Walking:
            return walk(client);
        case Doing::Waiting:
            wait(eyes_of(client));
            break;
        case Doing::Using:
            if (!hands_->go_on(client, legs_, seconds)) rest();
            break;
    }
    return 0;
}

bool Behaviour::follow_seat(const interlock::Client& client) {
    const Eyes eyes = eyes_of(client);
    const Entity* self = eyes.scene.entities.find(eyes.self);
    const bool is_seated = self && is_held(*self);
    if (is_seated && doing_ != Doing::Sitting) {
        give_up();
        pause_seconds_ = random_.between(1, 5);
        begin(Doing::Sitting);
    } else if (self && !is_seated && doing_ == Doing::Sitting) {
        legs_.place(world_transform(eyes.scene, *self, eyes.tick).at);
        rest();
    }
    return is_seated;
}

void Behaviour::stand(interlock::Client& client) {
    if (doing_ == Doing::Using) {
        client.interrupt();
        client.release();
    }
    if (follow_seat(client)) return;
    give_up();
    legs_.step(client, 0);
}

void Behaviour::begin(Doing doing) {
    doing_ = doing;
    seconds_at_it_ = 0;
    obstacle_has_moved_ = false;
    has_looked_for_control_ = false;
}

void Behaviour::rest() {
    legs_.stop();
    errand_ = EntityId::None;
    pause_seconds_ = random_.between(0.1F, agenda_.is_playing_to_win() ? 0.2F : 0.6F);
    begin(Doing::Resting);
}

void Behaviour::finish_goal() {
    goal_ = EntityId::None;
    if (std::exchange(planned_, {})) agenda_.cross_off();
}

void Behaviour::give_up() {
    goal_ = EntityId::None;
    if (std::exchange(planned_, {})) agenda_.give_up();
    rest();
}

std::uint32_t Behaviour::set_out(interlock::Client& client) {
    const Eyes eyes = eyes_of(client);
    rest();
    NavMesh* mesh = atlas_.mesh_for(eyes.scene, legs_.feet());
    if (!mesh) return 0;
    if (const Deed* deed = agenda_.next(eyes); deed && deed->target == EntityId::None) {
        const std::uint32_t request = make_planned_move(client, *deed);
        agenda_.cross_off();
        return request;
    }
    mesh->explore(eyes.scene, legs_.feet(), stubborn_);

    const Entity* goal = eyes.scene.entities.find_live(goal_);
    std::optional<Itinerary> route =
        goal && --starts_left_ > 0 ? route_for(eyes.scene, *mesh, *goal, planned_) : std::nullopt;
    if (!route) {
        if (std::exchange(planned_, {})) agenda_.give_up();
        Outing outing = choose(client, *mesh).value_or(Outing{});
        goal_ = outing.target;
        route = std::move(outing.route);
        starts_left_ = starts_per_goal;
        tried_controls_.clear();
        if (const Entity* chosen = is_a_touch(planned_) ? nullptr : eyes.scene.entities.find(goal_))
            ++coverage_.of(eyes.scene, *chosen).visits;
        if (random_.chance(forget_chance)) stubborn_.clear();
    }
    legs_.follow(std::move(*route));
    begin(Doing::Walking);
    return !planned_ && feels_like_it(fidget_chance) ? fidget(client, random_) : 0;
}

std::optional<Outing> Behaviour::next_on_agenda(const Eyes& eyes, const NavMesh& mesh) {
    if (std::optional<Outing> sight = choose_sight(eyes, mesh, coverage_, random_)) return sight;
    const Deed* deed = agenda_.next(eyes);
    if (!deed) return std::nullopt;
    std::optional<Itinerary> route =
        route_for(eyes.scene, mesh, *eyes.scene.entities.find(deed->target), *deed);
    if (!route) {
        agenda_.give_up();
        return std::nullopt;
    }
    planned_ = *deed;
    stubborn_.clear();
    return Outing{deed->target, std::move(*route)};
}

std::optional<Outing> Behaviour::choose(const interlock::Client& client, const NavMesh& mesh) {
    const Eyes eyes = eyes_of(client);
    // What others are using, and the seats that they are in.
    std::vector<EntityId> coveted;
    for (const interlock::UseInfo& use : client.uses()) {
        coveted.push_back(id_in(client, use.entity));
    }
    for (const EntityId id : eyes.scene.entities.of_class(player_class().name)) {
        if (is_held(*eyes.scene.entities.find(id))) coveted.push_back(eyes.scene.entities.find(id)->parent);
    }
    if (!coveted.empty() && feels_like_it(contend_chance)) {
        const Entity* taken = eyes.scene.entities.find_live(coveted[random_.below(coveted.size())]);
        std::optional<Itinerary> route =
            taken && taken->id != eyes.self ? mesh.route_to_use(eyes.scene, *taken) : std::nullopt;
        if (route && route->cost < contend_metres) return Outing{taken->id, std::move(*route)};
    }
    std::optional<Outing> outing = agenda_.is_playing_to_win() ? next_on_agenda(eyes, mesh) : std::nullopt;
    if (outing) return outing;
    outing = choose_target(eyes, mesh, coverage_, random_);
    return outing && !random_.chance(stroll_chance) ? outing : choose_stroll(eyes, mesh, random_);
}

std::uint32_t Behaviour::walk(interlock::Client& client) {
    const Eyes eyes = eyes_of(client);
    const Entity* target = eyes.scene.entities.find_live(errand_ != EntityId::None ? errand_ : goal_);
    if (errand_ == EntityId::None && is_a_touch(planned_)) {
        if (!legs_.walking()) {
            finish_goal();
            rest();
            return 0;
        }
    } else if (!target && goal_ != EntityId::None) {
        give_up();
        return 0;
    } else if (target) {
        // Well within reach, so that a late pose still leaves it there.
        const float close_enough = 0.7F * eyes.scene.settings().use_range;
        const bool is_close = !check_reach(eyes.scene, *target, legs_.pose(eyes), close_enough, eyes.tick);
        if (is_close || !legs_.walking()) return try_offers(client, *target);
    }
    if (!legs_.walking() || seconds_at_it_ > longest_walk_seconds) {
        give_up();
    } else if (legs_.obstacle() != EntityId::None) {
        begin(Doing::Waiting);
    }
    return 0;
}

void Behaviour::wait(const Eyes& eyes) {
    if (legs_.obstacle() == EntityId::None) return begin(Doing::Walking);
    const Entity* obstacle = eyes.scene.entities.find_live(legs_.obstacle());
    if (!obstacle || seconds_at_it_ > longest_ride_seconds) return give_up();

    const Entity* mover = mover_of(eyes.scene, *obstacle);
    if (mover && mover->motion.moving_at(eyes.tick)) {
        obstacle_has_moved_ = true;
        return;
    }
    // It has come to rest and is still in the way, so another route may do.
    if (obstacle_has_moved_) return rest();
    if (seconds_at_it_ > longest_wait_seconds) {
        stubborn_.insert(obstacle->id);
        return give_up();
    }

    if (seconds_at_it_ < glance_seconds || std::exchange(has_looked_for_control_, true)) return;
    NavMesh* mesh = atlas_.mesh_for(eyes.scene, legs_.feet());
    if (!mesh) return;
    std::set<EntityId> avoided = stubborn_;
    avoided.insert(obstacle->id);
    mesh->explore(eyes.scene, legs_.feet(), avoided);
    if (std::optional<Outing> errand = choose_control(eyes, *mesh, *obstacle, tried_controls_)) {
        errand_ = errand->target;
        tried_controls_.insert(errand_);
        legs_.follow(std::move(errand->route));
        begin(Doing::Walking);
    }
}

std::uint32_t Behaviour::try_offers(interlock::Client& client, const Entity& target) {
    const Eyes eyes = eyes_of(client);
    const interlock::Entity handle = handle_in(client, target.id);
    Coverage::Thing& thing = coverage_.of(eyes.scene, target);
    const bool is_errand = errand_ != EntityId::None;
    rest();
    legs_.look_at(eyes, world_transform(eyes.scene, target, eyes.tick).at);
    legs_.step(client, 0);

    std::vector<interlock::Offer> offers = client.offers(handle);
    std::erase_if(offers, is_out_of_reach);
    const std::optional<Deed> planned = is_errand ? std::nullopt : planned_;
    const bool means_to_move =
        planned ? planned->kind != Deed::Kind::Use : offers.empty() || random_.chance(rummage_chance);
    if (is_container(target) && !is_errand && means_to_move) {
        thing.reached = true;
        finish_goal();
        const std::uint32_t request =
            planned ? make_planned_move(client, *planned) : rummage(client, handle, random_);
        if (request != 0 || planned) return request;
    }
    if (offers.empty()) return 0;
    if (!is_errand) finish_goal();

    const std::optional<interlock::Offer> offer = pick(std::move(offers), thing, planned);
    if (planned && (!offer || offer->why)) agenda_.give_up();
    if (!offer) return 0;
    Coverage::Action& action = thing.note(*offer);
    // It changes its mind only about what it has no more plans for.
    const bool in_earnest = is_errand || !action.succeeded || agenda_.next(eyes);
    hands_.emplace(*offer, in_earnest, random_);
    begin(Doing::Using);
    const std::uint32_t request =
        client.use(*offer, argument_of(planned ? planned->argument : Value{})).number;
    if (request != 0) actions_by_request_[request] = &action;
    return request;
}

/// What is planned comes first, then what is possible, and then what nobody has done yet.
std::optional<interlock::Offer> Behaviour::pick(std::vector<interlock::Offer> offers, Coverage::Thing& thing,
                                                const std::optional<Deed>& planned) {
    random_.shuffle(std::span{offers});
    const auto rank = [&](const interlock::Offer& offer) {
        const bool is_planned =
            planned && planned->choice.side == offer.side && planned->choice.action == offer.action;
        return std::tuple{!is_planned, bool{offer.why}, thing.note(offer).succeeded};
    };
    const interlock::Offer offer = std::ranges::min(offers, {}, rank);
    std::ignore = thing.note(offer);
    return !offer.why || feels_like_it(insist_chance) ? std::optional{offer} : std::nullopt;
}

}  // namespace ilk
