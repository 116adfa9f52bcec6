#include "server/session/interest.hpp"

#include <algorithm>
#include <set>
#include <unordered_set>

#include "server/session/relations.hpp"
#include "shared/base/overloaded.hpp"

namespace ilk {
namespace {

/// How far a player may be from its spot.
float slack_of(const Settings& settings) {
    return settings.view_range / 8;
}

/// Both the viewer and the viewed may be off their spots.
Vec3 reach_of(const Settings& settings) {
    return Vec3{settings.view_range + 2 * slack_of(settings)};
}

/// What a player can get to and use before news of its next spot comes back.
Vec3 use_reach_of(const Settings& settings) {
    constexpr float round_trip_seconds = 0.5F;
    return Vec3{std::max(settings.use_range, settings.approach_range) + settings.eye_height +
                slack_of(settings) + settings.top_speed * round_trip_seconds};
}

bool holds(const std::vector<EntityId>& ordered, EntityId id) {
    return std::ranges::binary_search(ordered, id);
}

void insert_in_order(std::vector<EntityId>& ordered, EntityId id) {
    ordered.insert(std::ranges::lower_bound(ordered, id), id);
}

bool is_forgotten(const Entity& entity) {
    return entity.removed && entity.spawned;
}

bool is_displaced(const Entity& before, const Entity& after) {
    return before.removed || before.parent != after.parent || before.placement != after.placement ||
           before.motion.envelope(before.box()) != after.motion.envelope(after.box());
}

void survey_soon(Sight& sight, const Scene& scene) {
    sight.survey_due = std::min(sight.survey_due, sight.surveyed + scene.settings().tick_rate);
}

/// Follows wiring outward from `ids`, nearest links first, and adds what it comes to.
void follow_wiring(const Scene& scene, std::vector<EntityId>& ids) {
    const std::size_t most = ids.size() + max_wired_in_view;
    std::unordered_set<EntityId> seen{ids.begin(), ids.end()};
    std::vector<EntityId> wired;
    for (std::size_t next = 0; next < ids.size() && ids.size() < most; ++next) {
        wired.clear();
        add_wired(scene, *scene.entities.find(ids[next]), wired);
        for (const EntityId id : wired) {
            if (ids.size() < most && scene.entities.find_live(id) && seen.insert(id).second)
                ids.push_back(id);
        }
    }
}

}  // namespace

const Sight* Interest::sight_of(EntityId player) const {
    const auto found = sights_.find(player);
    return found == sights_.end() ? nullptr : &found->second;
}

std::span<Sight* const> Interest::knowers_of(EntityId id) const {
    const std::vector<Sight*>* found = knowers_.find(id);
    return found ? *found : std::span<Sight* const>{};
}

std::optional<Box> Interest::place_of(const Scene& scene, EntityId id) const {
    const Entity* entity = scene.entities.find(id);
    if (!entity) return std::nullopt;
    const auto spot = spots_.find(carrier_of(scene, *entity));
    if (spot == spots_.end()) return scene.entities.bounds_of(*entity);
    return Box{spot->second.feet, spot->second.feet};
}

void Interest::add_users(EntityId used, std::vector<EntityId>& ids) const {
    if (const std::vector<EntityId>* users = users_.find(used))
        std::ranges::copy(*users, std::back_inserter(ids));
}

void Interest::add_needs(const Room& room, const Entity& entity, std::vector<EntityId>& ids) const {
    add_supports(room, entity, ids);
    add_users(entity.id, ids);
}

void Interest::note_users(const UsePhase& phase) {
    if (phase.phase == Phase::Moving) insert_in_order(users_[phase.entity], phase.user);
    if (phase.phase != Phase::Ending) return;
    std::vector<EntityId>& users = users_[phase.entity];
    std::erase(users, phase.user);
    if (users.empty()) users_.erase(phase.entity);
}

void Interest::follow(const Room& room, std::span<const RoomEvent> events) {
    const Scene& scene = room.scene();
    if (!players_by_spot_) players_by_spot_.emplace(scene.settings().view_range);
    drop_removed();
    route(scene, events);

    for (const auto& [id, player] : room.state().players) {
        if (!player.spectator || player.on_server) follow_player(room, player);
    }
    for (const RoomEvent& event : events) {
        if (const auto* phase = std::get_if<UsePhase>(&event)) follow_use(room, *phase);
    }
    for (const auto& [id, before] : scene.entities.changes()) {
        follow_change(room, before ? &*before : nullptr, *scene.entities.find(id));
    }
    // Last, so that nothing leaves a sight and enters it again within one step.
    for (auto& [player, sight] : sights_) {
        if (sight.survey_due <= scene.now) survey(room, sight);
    }
}

void Interest::drop_removed() {
    for (const EntityId id : removed_) {
        close(id);
        spots_.erase(id);
        players_by_spot_->erase(static_cast<std::uint32_t>(id));
        for (Sight* sight : knowers_of(id)) {
            std::erase(sight->known, id);
            std::erase(sight->players, id);
        }
        knowers_.erase(id);
    }
    removed_.clear();
}

/// By what each sight knew before the step. Whatever it learns afterwards is described as it now stands.
void Interest::route(const Scene& scene, std::span<const RoomEvent> events) {
    for (auto& [player, sight] : sights_) {
        sight.changed.clear();
        sight.events.clear();
        sight.entered.clear();
        sight.left.clear();
    }
    for (const auto& [id, before] : scene.entities.changes()) {
        for (Sight* sight : knowers_of(id)) {
            sight->changed.push_back(id);
        }
    }

    std::size_t place = 0;
    const auto tell = [&](Sight& sight) {
        if (sight.events.empty() || sight.events.back() != place) sight.events.push_back(place);
    };
    const auto tell_knowers = [&](EntityId id) {
        std::ranges::for_each(knowers_of(id), [&](Sight* sight) { tell(*sight); });
    };
    const auto tell_player = [&](EntityId player) {
        if (const auto found = sights_.find(player); found != sights_.end()) tell(found->second);
    };
    const Overloaded send_on{
        [&](const UsePhase& phase) {
            tell_knowers(phase.user);
            tell_knowers(phase.entity);
            note_users(phase);
        },
        [&](const Notice& notice) {
            if (notice.kind == Notice::Kind::Cue) tell_knowers(notice.entity);
            if (notice.kind == Notice::Kind::Item) tell_player(notice.entity);
            if (notice.kind == Notice::Kind::State) tell_player(notice.cause.user);
        },
        [&](const Correction& correction) { tell_player(correction.player); },
        [&](const AimShown& shown) { tell_player(shown.player); },
        [](const auto&) {},
    };
    for (; place < events.size(); ++place) {
        std::visit(send_on, events[place]);
    }
}

void Interest::follow_player(const Room& room, const Player& player) {
    const Scene& scene = room.scene();
    const Pose* pose = player.track.pose();
    const Spot now = pose ? Spot{world_feet(scene, *pose, scene.now), pose->ground} : Spot{};
    const auto [entry, is_new] = spots_.try_emplace(player.id);
    Spot& spot = entry->second;
    if (std::exchange(spot.ground, now.ground) != now.ground) show_to_knowers_of(room, player.id, now.ground);

    const Vec3 away = glm::abs(now.feet - spot.feet);
    if (!is_new && std::max({away.x, away.y, away.z}) <= slack_of(scene.settings())) return;
    spot.feet = now.feet;
    players_by_spot_->put(static_cast<std::uint32_t>(player.id), {spot.feet, spot.feet});
    if (const auto own = sights_.find(player.id); own != sights_.end()) own->second.survey_due = scene.now;
    show_to_those_near(room, player.id);
    tidy_where_far(scene, player.id);
}

void Interest::follow_use(const Room& room, const UsePhase& phase) {
    if (phase.phase == Phase::Moving) {
        show_to_knowers_of(room, phase.user, phase.entity);
        show_to_knowers_of(room, phase.entity, phase.user);
    } else if (phase.phase == Phase::Ending) {
        tidy_where_far(room.scene(), phase.user);
        tidy_where_far(room.scene(), phase.entity);
    }
}

void Interest::follow_change(const Room& room, const Entity* before, const Entity& after) {
    const Scene& scene = room.scene();
    if (is_forgotten(after)) removed_.push_back(after.id);
    if (after.removed) {
        std::ranges::for_each(knowers_of(after.id), [](Sight* sight) { sight->surroundings.doubt(); });
        return;
    }

    const bool has_moved = !before || is_displaced(*before, after);
    if (has_moved && !is_player(after)) {
        show_to_knowers_of(room, after.id, after.parent);
        if (carrier_of(scene, after) != EntityId::None) show_to_knowers_of(room, after.parent, after.id);
        std::vector<EntityId> family{after.id};
        for (std::size_t next = 0; next < family.size(); ++next) {
            show_to_those_near(room, family[next]);
            std::ranges::copy(scene.entities.children_of(family[next]), std::back_inserter(family));
        }
    }
    if (!has_moved && before->connections == after.connections) return;
    for (Sight* sight : knowers_of(after.id)) {
        if (has_moved) sight->surroundings.doubt();
        survey_soon(*sight, scene);
    }
}

void Interest::show_to_those_near(const Room& room, EntityId id) {
    const std::optional<Box> place = place_of(room.scene(), id);
    if (!place) return;
    BoxIndex::Keys viewers;
    players_by_spot_->find(place->grown(reach_of(room.scene().settings())), viewers);
    for (const std::uint32_t viewer : viewers) {
        if (const auto found = sights_.find(EntityId{viewer}); found != sights_.end())
            learn(room, found->second, id);
    }
}

void Interest::show_to_knowers_of(const Room& room, EntityId known, EntityId shown) {
    // These sights know `known` already, so learning leaves this list as it is.
    for (Sight* sight : knowers_of(known)) {
        learn(room, *sight, shown);
    }
}

void Interest::tidy_where_far(const Scene& scene, EntityId id) {
    const std::optional<Box> place = place_of(scene, id);
    for (Sight* sight : knowers_of(id)) {
        if (!place || !place->touches(sight->surroundings.region())) survey_soon(*sight, scene);
    }
}

void Interest::learn(const Room& room, Sight& sight, EntityId id) {
    if (id == EntityId::None || holds(sight.known, id)) return;
    for (std::vector<EntityId> needed{id}; !needed.empty();) {
        const Entity* entity = room.scene().entities.find(needed.back());
        needed.pop_back();
        if (!entity || entity->is_template || holds(sight.known, entity->id)) continue;
        insert_in_order(sight.known, entity->id);
        if (is_player(*entity)) insert_in_order(sight.players, entity->id);
        knowers_[entity->id].push_back(&sight);
        sight.entered.push_back(entity->id);
        add_needs(room, *entity, needed);
    }
}

void Interest::stop_watching(Sight& sight, EntityId id) {
    std::vector<Sight*>& knowers = knowers_[id];
    std::erase(knowers, &sight);
    if (knowers.empty()) knowers_.erase(id);
}

/// In order.
std::vector<EntityId> Interest::wanted_by(const Room& room, const Sight& sight) const {
    const Scene& scene = room.scene();
    const Box& region = sight.surroundings.region();

    const NearbyIds in_reach =
        scene.entities.near(Box::around(region.centre(), use_reach_of(scene.settings())));
    std::vector<EntityId> needed{sight.player};
    std::ranges::copy_if(in_reach, std::back_inserter(needed), [&](EntityId id) {
        const EntityId carrier = carrier_of(scene, *scene.entities.find(id));
        return carrier == EntityId::None || carrier == sight.player;
    });
    follow_wiring(scene, needed);

    BoxIndex::Keys players;
    players_by_spot_->find(region, players);
    for (const std::uint32_t player : players) {
        needed.push_back(EntityId{player});
    }
    std::vector<EntityId> in_range;
    in_range.reserve(sight.surroundings.landmarks().size());
    for (const Surroundings::Landmark& landmark : sight.surroundings.landmarks()) {
        in_range.push_back(landmark.id);
        if (landmark.parent != EntityId::None) needed.push_back(landmark.parent);
        add_users(landmark.id, needed);
    }

    std::set<EntityId> others;
    while (!needed.empty()) {
        const EntityId id = needed.back();
        needed.pop_back();
        const Entity* entity = holds(in_range, id) ? nullptr : scene.entities.find(id);
        if (entity && others.insert(id).second) add_needs(room, *entity, needed);
    }
    std::vector<EntityId> wanted;
    std::ranges::merge(in_range, others, std::back_inserter(wanted));
    return wanted;
}

void Interest::survey(const Room& room, Sight& sight) {
    const Scene& scene = room.scene();
    sight.surroundings.move_to(scene.entities,
                               Box::around(spots_.at(sight.player).feet, reach_of(scene.settings())));
    sight.surveyed = scene.now;
    sight.survey_due = never;

    const std::vector<EntityId> wanted = wanted_by(room, sight);
    std::vector<EntityId> unknown;
    std::ranges::set_difference(wanted, sight.known, std::back_inserter(unknown));
    for (const EntityId id : unknown) {
        learn(room, sight, id);
    }

    std::ranges::set_difference(sight.known, wanted, std::back_inserter(sight.left));
    std::erase_if(sight.left, [&](EntityId id) { return holds(removed_, id); });
    for (const EntityId id : sight.left) {
        stop_watching(sight, id);
    }
    const auto has_left = [&](EntityId id) { return holds(sight.left, id); };
    std::erase_if(sight.known, has_left);
    std::erase_if(sight.players, has_left);
}

const Sight& Interest::open(const Room& room, EntityId player) {
    close(player);
    Sight& sight = sights_[player];
    sight.player = player;
    survey(room, sight);
    return sight;
}

void Interest::close(EntityId player) {
    const auto found = sights_.find(player);
    if (found == sights_.end()) return;
    for (const EntityId id : found->second.known) {
        stop_watching(found->second, id);
    }
    sights_.erase(found);
}

}  // namespace ilk
