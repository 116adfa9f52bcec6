#include "tools/planning/options.hpp"

#include <algorithm>

#include "shared/base/digest.hpp"
#include "shared/entity/query/concealment.hpp"
#include "shared/entity/query/conditions.hpp"
#include "shared/entity/query/fitting.hpp"
#include "shared/entity/query/places.hpp"
#include "shared/entity/query/usable.hpp"
#include "shared/entity/state/player.hpp"
#include "tools/planning/deed_text.hpp"
#include "tools/planning/routing.hpp"
#include "tools/planning/walking.hpp"

namespace ilk {
namespace {

using DeedKind = Deed::Kind;

// What is added to the cost of a deed that seldom helps.
constexpr float unlikely = 3;
constexpr float far_fetched = 6;

float cost_at(int distance) {
    return 1 + 0.8F * static_cast<float>(distance);
}

std::uint64_t kind_of(const Scene& scene, const Deed& deed) {
    Digest kind;
    kind.add_number(static_cast<std::uint64_t>(deed.kind));
    kind.add_number(deed.choice.side * 256U + deed.choice.action);
    kind.add_value(deed.argument);
    kind.add_vector(deed.point);
    for (const EntityId id : {deed.target, deed.thing}) {
        const Entity* entity = scene.entities.find(id);
        kind.add_value(entity && !is_player(*entity) ? pattern_of(*entity) : EntityId::None);
    }
    return kind.value();
}

/// Lists what one player could do, wherever that is, and then keeps what she has a way to.
class OptionFinder {
public:
    OptionFinder(Planner& planner, const Playthrough& play, const Situation& situation, std::size_t player)
        : planner_{planner},
          play_{play},
          scene_{play.scene()},
          situation_{situation},
          player_{player},
          self_{play.body_of(player)},
          held_{held_thing(scene_, self_.id)} {}

    void add_to(std::vector<Option>& options) {
        for (const EntityId id : scene_.entities.all()) {
            const Entity* entity = scene_.entities.find_live(id);
            if (entity && id != self_.id && planner_.influence.matters(*entity) &&
                !is_concealed(scene_, id, self_.id))
                wish_for(*entity);
        }
        wish_for_own_things();
        wish_to_go_elsewhere();

        keep_reachable(Router{planner_, play_, player_}, Deed::Manner::Plain, options);
        const std::set<EntityId> doors =
            wishes_.empty() ? std::set<EntityId>{} : hopeful_doors(planner_, play_, player_);
        if (!doors.empty())
            keep_reachable(Router{planner_, play_, player_, doors}, Deed::Manner::OpeningDoors, options);
    }

private:
    struct Wish {
        Deed deed;
        float cost = 0;
        Refusal refusal;
        bool is_hopeless = false;  ///< It is listed only to learn whether she gets there.
    };

    Wish& wish(Deed deed, float cost) {
        deed.player = static_cast<std::uint8_t>(player_);
        return wishes_.emplace_back(Wish{std::move(deed), cost});
    }

    void wish_for(const Entity& entity) {
        const float cost = cost_at(*planner_.influence.bearing_of(entity).distance);
        const Entity& owner = use_owner(scene_, entity);
        const std::span<const Side> sides =
            entity.has_shape() ? sides_of(scene_, owner) : std::span<const Side>{};
        for (std::size_t side = 0; side < sides.size(); ++side) {
            for (std::size_t action = 0; action < std::max<std::size_t>(sides[side].actions.size(), 1);
                 ++action) {
                wish_to_use(entity, {static_cast<std::uint8_t>(side), static_cast<std::uint8_t>(action)},
                            cost);
            }
        }

        const bool takes_things = property_of(entity, "objects") == Value{true};
        const bool is_inside = self_.contacts.contains(text_of(entity.id));
        if (held_ && takes_things && !is_inside) {
            wish({.kind = DeedKind::Touch, .target = entity.id, .thing = held_->id},
                 std::max(cost - 2, 0.1F));
        } else if (entity.type->touch && !is_inside && entity.type->heeds_touch(scene_, entity, self_)) {
            wish({.kind = DeedKind::Touch, .target = entity.id}, cost);
        }
        if (held_ && (takes_things || is_player(entity)))
            wish({.kind = DeedKind::Throw, .target = entity.id, .thing = held_->id}, cost + far_fetched);
        if (!entity.blueprint->slots.empty() && !is_player(entity)) wish_to_rummage(entity, cost);
        if (entity.is_body())
            planner_.doubt("nobody drives or pushes " + entity_text(entity) + ", which is a body");
    }

    /// Time may mend a state, a variable or a cooldown while she stands there.
    [[nodiscard]] bool may_come_to_hold(const UsePlan& plan, const Refusal& why) const {
        if (why.condition_owner != plan.entity || situation_.time_left == never) return false;
        using enum Condition::Subject;
        const Condition::Subject subject = condition_at(*plan.side, *why.condition).subject;
        return subject == State || subject == Variable || subject == Cooldown;
    }

    void wish_to_use(const Entity& entity, SideChoice choice, float cost) {
        const std::optional<UsePlan> plan = plan_use(scene_, self_.id, entity, choice.side, choice.action);
        if (!plan) return;
        const StepDef step = plan->action() ? plan->action()->step : StepDef{};
        if (step.kind == StepKind::Game && step.policy == NetPolicy::ServerOnly)
            return planner_.doubt("only the game's server can complete a use of " + entity_text(entity));

        const std::string action = plan->action() ? plan->action()->name : "";
        if (choice.side > 0 && plan->side->name.empty() && !plan->side->stand &&
            find_side(scene_, entity, "", action) != choice)
            return planner_.doubt("no step can choose a side of " + entity_text(entity) +
                                  " that has no name");

        Deed deed{.choice = choice, .target = entity.id};
        if (const Refusal why = check_conditions(scene_, *plan, ConditionTime::Admission).refusal) {
            Wish& refused = wish(deed, cost + far_fetched);
            refused.refusal = why;
            refused.is_hopeless = !may_come_to_hold(*plan, why);
            return;
        }
        const bool takes_argument =
            planner_.influence.bearing_of(*scene_.entities.find(plan->entity)).takes_argument;
        // What is free should be picked up before anything is paid, as there may be no way back.
        if (!prices_of(scene_, *plan).empty()) cost += 1;
        if (entity.type->name == "pickup") cost -= 1;
        // She opens a known door when it is in her way.
        if (entity.solid && planner_.findings[pattern_of(entity)].has_given_way) cost += 1;
        wish(deed, cost);
        for (const Value& code : takes_argument ? play_.codes() : Codes{}) {
            wish(deed, cost - 0.5F).deed.argument = code;
        }
        const bool has_company = play_.crew().size() > 1;
        deed.kind = DeedKind::Begin;
        if (step.kind == StepKind::Continuous ||
            (has_company && step.seconds > 0 && step.kind != StepKind::Game))
            wish(deed, cost + (has_company && step.kind == StepKind::Continuous ? 1 : unlikely));
    }

    void wish_to_rummage(const Entity& container, float cost) {
        if (std::ranges::all_of(container.blueprint->slots, &SlotDef::is_seat)) return;
        for (const Entity* thing : contents_of(scene_, container)) {
            if (is_player(*thing) || is_concealed(scene_, thing->id, self_.id)) continue;
            const Deed take{.kind = DeedKind::Take, .target = container.id, .thing = thing->id};
            wish(take, cost);
            if (amount_of(*thing) <= 1) continue;
            const bool is_too_much{plan_transfer(scene_, *thing, {self_.id, "", any_index}).refusal};
            if (is_too_much || play_.crew().size() > 1)
                wish(take, is_too_much ? cost : cost + unlikely).deed.number = 1;
        }
        for (const Entity* thing : contents_of(scene_, self_)) {
            if (is_player(*thing) || plan_transfer(scene_, *thing, {container.id, "", any_index}).refusal)
                continue;
            const Deed put{.kind = DeedKind::Put, .target = container.id, .thing = thing->id};
            wish(put, cost + 1);
            if (amount_of(*thing) > 1) wish(put, cost + unlikely).deed.number = 1;
        }
    }

    void wish_for_own_things() {
        const SlotDef& belt = slots_of(self_).front();
        std::map<std::int32_t, EntityId> places;
        for (const Entity* thing : contents_of(scene_, self_)) {
            if (same_name(thing->slot, belt.name)) places[thing->slot_index] = thing->id;
        }
        std::int32_t free_place = 0;
        while (places.contains(free_place)) {
            ++free_place;
        }
        if (held_ && free_place < belt.count) places[free_place] = EntityId::None;
        for (const auto& [index, thing] : places) {
            if (index != self_.as<PlayerFields>().selected)
                wish({.kind = DeedKind::Select, .thing = thing, .number = index},
                     thing == EntityId::None ? far_fetched : 2);
        }

        if (const Entity* load = load_to_put_down(scene_, self_))
            wish({.kind = DeedKind::PutDown, .thing = load->id}, self_.contacts.empty() ? 1 + unlikely : 1);
        for (std::size_t other = 0; other < play_.crew().size(); ++other) {
            if (lacks_an_item_of(self_, play_.body_of(other)))
                wish({.kind = DeedKind::CatchUp, .number = static_cast<std::int32_t>(other)}, 2);
        }
        if (is_held(self_)) wish({.kind = DeedKind::Dismount}, 2);
        if (play_.is_busy(player_)) wish({.kind = DeedKind::LetGo}, unlikely);
        // With nobody left, the room would begin anew.
        if (play_.crew().size() > 1 && situation_.is_calm) wish({.kind = DeedKind::Leave}, 1);
    }

    void wish_to_go_elsewhere() {
        planner_.terrain.arrange(scene_);
        const ZoneId own = planner_.terrain.zone_at(resting_feet(play_, player_));
        for (const Zone& zone : planner_.terrain.zones().all()) {
            if (zone.id != own && !zone.is_region)
                wish({.kind = DeedKind::Go, .point = zone.middle}, cost_at(background_distance));
        }
        // A door that is open for now makes one zone of two.
        if (situation_.time_left == never) return;
        for (const EntityId id : doors_of(planner_, scene_)) {
            if (is_stirring(planner_, situation_.countdowns, *scene_.entities.find(id)))
                wish_to_pass(*scene_.entities.find(id));
        }
    }

    /// To either side of where it stands as the world begins, and of where it will come to rest.
    void wish_to_pass(const Entity& door) {
        constexpr float beyond_metres = 1.2F;
        const Settings& settings = scene_.settings();
        const Entity* authored = planner_.world.entities.find(door.id);
        const Transform place = authored ? world_transform(planner_.world, *authored, 0)
                                         : world_transform(scene_, door, once_at_rest);
        Vec3 across{0};
        for (const Vec3& axis : {Vec3{1, 0, 0}, Vec3{0, 1, 0}, Vec3{0, 0, 1}}) {
            const Vec3 extent = place.rotation * (axis * door.size);
            const bool is_level = glm::length(level_part(extent, settings.up)) > 0.7F * glm::length(extent);
            if (is_level && (across == Vec3{0} || glm::length(extent) < glm::length(across))) across = extent;
        }
        const Vec3 offset = across / 2.0F + unit_or(across, Vec3{0}) * (beyond_metres * settings.metre);
        for (const Vec3& side : {place.at + offset, place.at - offset}) {
            const std::optional<Floor> floor = planner_.terrain.floor_at(scene_, side);
            if (floor && glm::distance(floor->feet, play_.feet_of(player_)) > settings.metre)
                wish({.kind = DeedKind::Go, .point = floor->feet}, cost_at(background_distance) + 1);
        }
    }

    void keep_reachable(const Router& router, Deed::Manner manner, std::vector<Option>& options) {
        constexpr float metres_a_point = 40;
        const bool is_plain = manner == Deed::Manner::Plain;
        std::erase_if(wishes_, [&](Wish& wish) {
            if (wish.is_hopeless && !is_plain) return true;
            const std::optional<Itinerary> route = router.route_for(wish.deed);
            if (!route) return false;
            const Entity* target = scene_.entities.find(wish.deed.target);
            // A door that is open now may have shut by the time that she gets to it.
            const bool is_sure = is_plain && (situation_.is_calm || route->waypoints.empty());
            if (target && is_sure && wish.deed.kind != DeedKind::Throw) {
                Findings& findings = planner_.findings[pattern_of(*target)];
                findings.was_reached = true;
                if (wish.refusal)
                    findings.note_refusal(wish.deed.choice, wish.refusal, use_owner(scene_, *target).id);
            }
            wish.deed.manner = manner;
            if (target && target->spawned && !is_player(*target)) wish.deed.pattern = target->made_from;
            const float cost = wish.cost + std::min(route->cost / metres_a_point, 1.0F) + (is_plain ? 0 : 1);
            if (!wish.is_hopeless)
                options.push_back({wish.deed, cost, kind_of(scene_, wish.deed), bool{wish.refusal}});
            return true;
        });
    }

    Planner& planner_;
    const Playthrough& play_;
    const Scene& scene_;
    const Situation& situation_;
    std::size_t player_;
    const Entity& self_;
    const Entity* held_;
    std::vector<Wish> wishes_;
};

void add_waits(const Planner& planner, const Playthrough& play, const Situation& situation,
               std::vector<Option>& options) {
    const Settings& settings = play.scene().settings();
    std::map<EntityId, const Countdown*> soonest;
    for (const Countdown& countdown : situation.countdowns) {
        const Countdown*& kept = soonest[countdown.entity];
        if (!kept || countdown.left < kept->left) kept = &countdown;
    }
    for (const auto& [id, countdown] : soonest) {
        const Deed deed{.kind = DeedKind::Wait, .target = id};
        const Entity& entity = *play.scene().entities.find(id);
        const int distance = planner.influence.bearing_of(entity).distance.value_or(0);
        const bool seldom_helps = planner.ambient.contains(countdown->id) || is_mute(planner, entity);
        const float cost =
            cost_at(distance) + (seldom_helps ? unlikely : 0) + settings.seconds_in(countdown->left) / 60;
        options.push_back({deed, cost, kind_of(play.scene(), deed)});
    }
    const Deed bide{.kind = DeedKind::Wait, .number = settings.nearest_ticks(clock_step_seconds)};
    if (planner.scripts_read_the_clock) options.push_back({bide, unlikely, kind_of(play.scene(), bide)});
}

/// Against the clock it matters where she stands, unless she has all along had time to go elsewhere.
bool has_an_earlier_twin(const Playthrough& play, const Situation& situation, std::size_t player) {
    for (std::size_t other = 0; other < player; ++other) {
        const bool are_idle = !play.crew()[player].has_acted && !play.crew()[other].has_acted;
        if (situation.players[other] == situation.players[player] && (situation.is_calm || are_idle))
            return true;
    }
    return false;
}

}  // namespace

bool lacks_an_item_of(const Entity& player, const Entity& other) {
    return std::ranges::any_of(other.items, [&](const auto& item) {
        return player.item_count(item.first) == 0 && other.item_count(item.first) > 0;
    });
}

std::vector<Option> options_in(Planner& planner, const Playthrough& play, const Situation& situation) {
    std::vector<Option> options;
    for (std::size_t player = 0; player < play.crew().size(); ++player) {
        if (has_an_earlier_twin(play, situation, player)) continue;
        const std::size_t first = options.size();
        OptionFinder{planner, play, situation, player}.add_to(options);
        // Few puzzles need many hands, and each more multiplies the states.
        const auto hands = std::ranges::count_if(play.crew(), &CrewMember::has_acted);
        for (Option& option : std::span{options}.subspan(first)) {
            if (!play.crew()[player].has_acted && hands > 1) option.cost += unlikely;
        }
    }
    add_waits(planner, play, situation, options);
    return options;
}

}  // namespace ilk
