#include "tools/planning/travelling.hpp"

#include <algorithm>

#include "shared/entity/wiring/touch.hpp"
#include "tools/planning/deed_text.hpp"
#include "tools/planning/routing.hpp"
#include "tools/planning/walking.hpp"

namespace ilk {
namespace {

constexpr int most_doors_on_one_way = 256;

}  // namespace

void Traveller::note_walk() {
    if (play_.feet_of(player_) == last_logged_feet_) return;
    const Deed walked{.kind = Deed::Kind::Go, .player = deed_.player, .point = play_.feet_of(player_)};
    play_.log.deeds.push_back({walked, set_out_at_, deed_text(play_, walked)});
}

bool Traveller::approach() {
    std::optional<Itinerary> route = Router{planner_, play_, player_}.route_for(deed_);
    if (!route) route = Router{planner_, play_, player_, doors_of(planner_, scene())}.route_for(deed_);
    if (!route || route->waypoints.empty()) return false;
    walk(planner_, play_, player_, *route);
    note_walk();
    return true;
}

/// A target that moves, such as a guard, may have gone on by the time that she gets there.
bool Traveller::has_lost_the_target() const {
    const Entity* entity = scene().entities.find_live(deed_.target);
    if (!entity || !moves_between(scene(), *entity, scene().now, scene().now + 1)) return false;
    if (deed_.kind == Deed::Kind::Touch) return !is_touching(scene(), play_.body_of(player_), *entity);
    return deed_.kind != Deed::Kind::Wait && deed_.kind != Deed::Kind::Throw &&
           !has_in_reach(play_, player_, *entity);
}

bool Traveller::get_there() {
    bool opens_doors = deed_.manner == Deed::Manner::OpeningDoors;
    int setbacks = 0;
    for (int tries = 0; tries < most_doors_on_one_way && setbacks < 3 && !play_.is_over(); ++tries) {
        const std::optional<Itinerary> route = Router{planner_, play_, player_}.route_for(deed_);
        if (!route && !(opens_doors && open_next_door())) return false;
        if (!route) continue;
        set_out_at_ = play_.seconds();
        const std::uint32_t epoch = play_.session_of(player_).track.epoch;
        const bool has_arrived = walk(planner_, play_, player_, *route);
        if (has_arrived && !has_lost_the_target()) return true;
        ++setbacks;
        if (play_.session_of(player_).track.epoch != epoch) return false;
        // One has shut in her face.
        opens_doors = opens_doors || !has_arrived;
    }
    return false;
}

bool Traveller::open_next_door() {
    if (!doors_ahead_.empty() && open(doors_ahead_.front())) return true;
    const std::set<EntityId> hopeful = hopeful_doors(planner_, play_, player_);
    const std::optional<Itinerary> route = Router{planner_, play_, player_, hopeful}.route_for(deed_);
    if (!route) return false;
    way_through_doors_ = *route;
    doors_ahead_ = in_the_way_of(planner_, scene(), resting_feet(play_, player_), *route);
    std::erase_if(doors_ahead_, [&](EntityId id) { return !hopeful.contains(id); });
    // The route also goes through the leaf of a door that stands open.
    const auto is_open = [&](EntityId id) { return scene().entities.find(id)->state_name() == "open"; };
    if (!std::ranges::all_of(doors_ahead_, is_open)) std::erase_if(doors_ahead_, is_open);
    return !doors_ahead_.empty() && open(doors_ahead_.front());
}

/// False if there is nothing to try. What it tries may not be enough.
bool Traveller::open(EntityId id) {
    std::erase(doors_ahead_, id);
    const std::optional<Itinerary> route = std::exchange(way_through_doors_, {});
    const Entity* door = scene().entities.find_live(id);
    if (!door) return false;
    const Transform shut = world_transform(scene(), *door, once_at_rest);
    const auto has_given_way = [&] {
        const Entity* now = scene().entities.find_live(id);
        return !now || !now->solid || world_transform(scene(), *now, once_at_rest) != shut;
    };
    const auto may_yet = [&] {
        return is_stirring(planner_, countdowns_of(planner_, play_), *scene().entities.find(id));
    };
    const std::optional<Deed> errand = nearest_way_to_move(*door);
    if (errand) {
        tried_.insert(errand->target);
        const bool is_done = run_errand_(*errand);
        set_out_at_ = play_.seconds();
        last_logged_feet_ = play_.feet_of(player_);
        if (!is_done) return false;
        if (has_given_way()) return true;
    }
    doors_ahead_.clear();
    if (!may_yet() || !(errand || route)) return errand.has_value();
    if (!errand) walk(planner_, play_, player_, *route);
    for (float waited = 0; waited < patience_seconds && !play_.is_over(); waited += pause_seconds) {
        if (has_given_way() || !may_yet()) break;
        play_.wait(pause_seconds);
    }
    return errand || has_given_way();
}

std::optional<Deed> Traveller::nearest_way_to_move(const Entity& door) {
    const Router router{planner_, play_, player_};
    std::optional<Deed> best;
    float least = std::numeric_limits<float>::max();
    for (const Deed& way : ways_to_move(planner_, play_, player_, door)) {
        const std::optional<Itinerary> route =
            tried_.contains(way.target) ? std::nullopt : router.route_for(way);
        if (!route || route->cost >= least) continue;
        least = route->cost;
        best = way;
    }
    return best;
}

}  // namespace ilk
