#include "tools/planning/situation.hpp"

#include <algorithm>
#include <cmath>

#include "shared/base/digest.hpp"
#include "shared/entity/query/places.hpp"
#include "shared/entity/query/targets.hpp"
#include "tools/planning/walking.hpp"

namespace ilk {
namespace {

/// A countdown that is longer than this is a deadline: nobody times anything by it.
constexpr float deadline_seconds = 60;
constexpr int most_draws = 24;

template <class... Parts>
std::uint64_t hash_of(const Parts&... parts) {
    Digest digest;
    const Overloaded add{[&](std::uint64_t number) { digest.add_number(number); },
                         [&](const Value& value) { digest.add_value(value); }};
    (add(parts), ...);
    return digest.value();
}

std::uint64_t identity_of(const Entity& entity) {
    return is_player(entity) ? 0 : hash_of(Value{pattern_of(entity)});
}

/// Those that say how something came about, or where it is, and not what it is.
bool is_incidental(const Entity& entity, const Field& field, const Bearing& bearing) {
    static const std::set<std::string_view> names{
        "spawned",         "template",    "move_from",    "move_ticks", "cause_request",
        "cause_phase",     "cause_waits", "body_epoch",   "seat_exits", "flight_home",
        "flight_velocity", "flight_pull", "flight_ticks", "presence"};
    if (field.is_moment || field.type == ValueType::Entity || names.contains(field.name)) return true;
    if (field.name == "at" || field.name == "rotation") return entity.type->loose || is_player(entity);
    if (field.name == "state") return entity.motion.can_move() && entity.solid && !bearing.is_watched;
    return is_player(entity) && (field.name == "name" || field.name == "class_alias");
}

Value coarse(const Field& field, const Value& value) {
    const bool is_position = field.name == "move_to" || field.name == "position";
    return is_position ? Value{std::round(std::get<float>(value) * 10) + 0.0F} : value;
}

/// Calls `add` with the family, the value and the distance of each fact.
template <class Add>
void for_each_entry(const Planner& planner, const Table& now, const Table& before, std::uint64_t table,
                    Add add) {
    const auto add_entry = [&](const std::string& name, Value value) {
        const Demand* demand = planner.influence.demand_for(name);
        if (!demand) return;
        const auto first = before.find(name);
        const float plenty =
            demand->plenty + (first == before.end() ? 0 : number_in(first->second).value_or(0));
        if (number_in(value).value_or(0) > plenty) value = plenty;
        // A tag may say which thing gave it.
        add(hash_of(table, Value{name}), type_of(value) == ValueType::Entity ? Value{true} : value,
            demand->distance);
    };
    for (const auto& [name, value] : now) {
        const auto first = before.find(name);
        if (first == before.end() ? value != Value{0} : first->second != value) add_entry(name, value);
    }
    for (const auto& [name, value] : before) {
        if (!now.contains(name)) add_entry(name, 0);
    }
}

template <class Add>
void for_each_fact(const Planner& planner, const Scene& scene, const Entity& entity, Add add) {
    static const Entity newcomer = make_entity(player_class());
    const Entity* authored = planner.world.entities.find(entity.id);
    const Bearing& bearing = planner.influence.bearing_of(entity);
    if (authored == &entity || !bearing.distance || (!authored && entity.removed)) return;
    const int distance = *bearing.distance;
    if (entity.removed) return authored->removed ? void() : add(0, Value{}, distance);

    const Entity* pattern = authored ? authored : planner.world.entities.find(entity.made_from);
    const Entity& before = pattern ? *pattern : is_player(entity) ? newcomer : entity;
    if (!authored) add(1, Value{}, distance);
    for_each_field(*entity.type, [&](const Field& field) {
        if (field.same(entity, before) || field.name == "removed" || is_incidental(entity, field, bearing))
            return;
        add(hash_of(std::uint64_t{field.id}), coarse(field, field.get(entity)), distance);
    });
    const auto add_entry = [&](std::uint64_t family, const Value& value, int wanted_at) {
        add(family, value, is_player(entity) ? wanted_at + 1 : distance);
    };
    for_each_entry(planner, entity.variables, before.variables, 1, add_entry);
    for_each_entry(planner, entity.tags, before.tags, 2, add_entry);
    for_each_entry(planner, entity.items, before.items, 3, add_entry);

    for (const Table* table : {&entity.contacts, &entity.opened}) {
        for (const EntityId id : members_of(*table)) {
            const Entity* other = scene.entities.find_live(id);
            if (other && !entity.type->intangible && planner.influence.matters(*other))
                add(hash_of(std::uint64_t{table == &entity.opened}, identity_of(*other)), Value{}, distance);
        }
    }
    if (entity.connections != before.connections) {
        std::uint64_t wiring = entity.connections.size();
        for (const Connection& connection : entity.connections) {
            wiring =
                hash_of(wiring, Value{connection.target}, Value{connection.input}, Value{connection.times});
        }
        // A script or `AddOutput` may add the same connection again and again.
        add(2, Value{static_cast<std::int32_t>(wiring)}, distance);
    }
}

/// Gathers one room's facts, entity by entity.
class FactFinder {
public:
    FactFinder(Planner& planner, const Playthrough& play, Situation& result)
        : planner_{planner}, play_{play}, scene_{play.scene()}, result_{result} {}

    void add_all() {
        for (std::size_t player = 0; player < play_.crew().size(); ++player) {
            add_player(player);
        }
        for (const EntityId id : scene_.entities.all()) {
            const Entity& entity = *scene_.entities.find(id);
            if (!is_player(entity) && &entity != planner_.world.entities.find(id)) add_thing(entity);
        }
        for (const Value& code : play_.codes()) {
            result_.shape += note(0, hash_of(std::uint64_t{3}), code, background_distance / 2);
        }
        if (play_.goal().history() != 0)
            result_.shape += note(0, 4, static_cast<std::int32_t>(play_.goal().history()), 0);
        number_repeats();
    }

private:
    std::uint64_t note(std::uint64_t identity, std::uint64_t what, const Value& value, int distance) {
        const std::uint64_t family = hash_of(identity, what);
        result_.facts.push_back({hash_of(family, value), family, distance});
        return result_.facts.back().id;
    }

    std::uint64_t note_place(std::uint64_t identity, std::uint64_t place, int distance) {
        return note(identity, 5, static_cast<std::int32_t>(place), distance);
    }

    std::uint64_t note_own_facts(const Entity& entity) {
        // What is about to change again is less of an achievement.
        const bool is_passing = std::ranges::count(result_.countdowns, entity.id, &Countdown::entity) > 0;
        std::uint64_t sum = 0;
        for_each_fact(planner_, scene_, entity, [&](std::uint64_t what, const Value& value, int distance) {
            if (is_passing && !is_player(entity)) distance = std::min(distance + 2, background_distance);
            sum += note(identity_of(entity), what, value, distance);
            const bool counts =
                entity.type->name == "counter" || (!entity.variables.empty() && !entity.spawned);
            result_.facts.back().is_a_milestone = counts && !is_passing && type_of(value) != ValueType::None;
        });
        return sum;
    }

    void add_player(std::size_t player) {
        constexpr int distance = background_distance;
        const Entity& body = play_.body_of(player);
        const Entity* seat = holder_of(scene_, body);
        std::uint64_t sum = note_own_facts(body);
        sum += note_place(
            0, seat ? identity_of(*seat) : planner_.terrain.zone_at(resting_feet(play_, player)), distance);
        if (const std::optional<RunningUse>& use = play_.session_of(player).use) {
            const std::uint64_t what =
                hash_of(Value{use->plan.entity}, std::uint64_t{use->plan.action_index});
            sum += note(0, what, {}, distance);
        }
        signatures_[body.id] = hash_of(sum);
        result_.shape += hash_of(sum);
        for (const Entity* thing : contents_of(scene_, body)) {
            sum += hash_of(identity_of(*thing));
        }
        result_.players.push_back(sum);
    }

    void add_thing(const Entity& entity) {
        const std::optional<int>& distance = planner_.influence.bearing_of(entity).distance;
        if (!distance) return;
        std::uint64_t sum = note_own_facts(entity);
        const Entity* authored = planner_.world.entities.find(entity.id);
        const bool has_a_new_parent = !authored || entity.parent != authored->parent;
        const Entity* parent =
            has_a_new_parent && !entity.removed ? scene_.entities.find(entity.parent) : nullptr;
        if (parent) {
            sum += note_place(identity_of(entity), identity_of(*parent), *distance);
            if (is_player(*parent)) sum += signatures_[parent->id];
        } else if (entity.type->loose && !entity.removed && !is_held(entity)) {
            const ZoneId zone = planner_.terrain.zone_at(world_transform(scene_, entity, once_at_rest).at);
            sum += note_place(identity_of(entity), zone, *distance + 2);
        }
        if (sum != 0) result_.shape += hash_of(sum);
    }

    /// That two players have a key is another fact than that one has.
    void number_repeats() {
        std::vector<Fact>& facts = result_.facts;
        std::ranges::sort(facts, {}, &Fact::id);
        std::uint64_t repeated = 0;
        std::uint64_t times = 0;
        for (Fact& fact : facts) {
            times = std::exchange(repeated, fact.id) == fact.id ? times + 1 : 0;
            if (times > 0) fact.id = hash_of(fact.id, times);
        }
        std::ranges::sort(facts, {}, &Fact::id);
    }

    Planner& planner_;
    const Playthrough& play_;
    const Scene& scene_;
    Situation& result_;
    std::map<EntityId, std::uint64_t> signatures_;
};

Tick next_moment_of(const Entity& entity, Tick now) {
    Tick next = entity.motion.moving_at(now) ? entity.motion.start + entity.motion.duration : never;
    const auto consider = [&](const Value& value) {
        const Tick* tick = std::get_if<Tick>(&value);
        if (tick && *tick > now) next = std::min(next, *tick);
    };
    for_each_field(*entity.type, [&](const Field& field) {
        if (field.is_moment && field.name != "quiet_until") consider(field.get(entity));
    });
    for (const auto& [key, ready] : entity.cooldowns) {
        consider(ready);
    }
    return next;
}

void add_timing(const Planner& planner, const Playthrough& play, Situation& situation) {
    constexpr float cell_metres = 2;
    const Settings& settings = play.scene().settings();
    const Tick deadline = settings.nearest_ticks(deadline_seconds);
    situation.time_left = never;
    situation.time_to_deadlines = never;
    for (const Countdown& countdown : situation.countdowns) {
        Tick& least = countdown.left > deadline ? situation.time_to_deadlines : situation.time_left;
        least = std::min(least, countdown.left);
        if (!planner.ambient.contains(countdown.id)) situation.is_calm = false;
    }

    std::uint64_t key = situation.shape + hash_of(Value{std::min(play.draws(), most_draws)});
    for (const Countdown& countdown : situation.countdowns) {
        const Tick after_the_first = countdown.left > deadline ? -1 : countdown.left - situation.time_left;
        key += hash_of(countdown.id, Value{after_the_first < 0 ? -1 : after_the_first / settings.tick_rate});
    }
    // Against the clock, it matters where in its zone each player is.
    for (std::size_t player = 0; player < play.crew().size() && situation.time_left != never; ++player) {
        const Vec3 feet = resting_feet(play, player);
        key += hash_of(situation.players[player],
                       Value{glm::floor(feet / (cell_metres * settings.metre)) + 0.0F});
    }
    if (planner.scripts_read_the_clock)
        key += hash_of(Value{play.scene().now / settings.nearest_ticks(clock_step_seconds)});
    situation.key = key;
}

}  // namespace

std::vector<Countdown> countdowns_of(const Planner& planner, const Playthrough& play) {
    const Scene& scene = play.scene();
    std::vector<Countdown> countdowns;
    for (const EntityId id : scene.entities.all()) {
        const Entity* entity = scene.entities.find_live(id);
        const bool is_untouched =
            entity && entity == planner.world.entities.find(id) && entity->wake_at == never;
        if (!entity || is_untouched || !planner.influence.matters(*entity)) continue;
        const Tick next = next_moment_of(*entity, scene.now);
        if (next != never)
            countdowns.push_back({id, hash_of(identity_of(*entity), Value{entity->state}), next - scene.now});
    }
    for (const auto& [due, input] : scene.event_queue.inputs) {
        const Entity* target = find_target(scene, input.target, input.signal.activator, input.signal.caller);
        if (!target || !planner.influence.matters(*target)) continue;
        const bool is_only_a_cue = !handles_input(*target, input.input);
        if (is_only_a_cue && !planner.influence.has_arguments()) continue;
        countdowns.push_back(
            {target->id, hash_of(identity_of(*target), Value{input.input}), std::max(due - scene.now, 1)});
    }
    for (std::size_t player = 0; player < play.crew().size(); ++player) {
        const std::optional<RunningUse>& use = play.session_of(player).use;
        if (!use) continue;
        const Tick ends = use->began + least_ticks(use->execution.def(Slot::Action), scene.settings());
        countdowns.push_back({use->plan.entity, hash_of(Value{use->plan.entity}),
                              std::max(ends - scene.now, scene.settings().tick_rate / 2)});
    }
    return countdowns;
}

Situation situation_of(Planner& planner, const Playthrough& play) {
    if (play.is_over()) return {};
    planner.terrain.arrange(play.scene());
    Situation situation{.countdowns = countdowns_of(planner, play),
                        .zones = planner.terrain.zones().all().size()};
    FactFinder{planner, play, situation}.add_all();
    add_timing(planner, play, situation);
    return situation;
}

std::uint64_t digest_of(const Planner& planner, const Scene& scene, EntityId id) {
    std::uint64_t sum = 0;
    if (const Entity* entity = scene.entities.find(id)) {
        for_each_fact(planner, scene, *entity,
                      [&](std::uint64_t what, const Value& value, int) { sum += hash_of(what, value); });
    }
    return sum;
}

bool is_mute(const Planner& planner, const Entity& entity) {
    return (entity.type->name == "button" || entity.type->name == "relay") && !entity.solid &&
           !planner.influence.bearing_of(entity).is_watched;
}

void find_ambient(Planner& planner, Playthrough idle, float seconds) {
    constexpr float glance_seconds = 0.5F;
    // What the start sets off has had time to end.
    idle.wait(std::min(seconds / 2, 5.0F));
    for (float waited = 0; waited < seconds && !idle.is_over(); waited += glance_seconds) {
        const std::vector<Countdown> countdowns = countdowns_of(planner, idle);
        if (countdowns.empty()) return;
        for (const Countdown& countdown : countdowns) {
            planner.ambient.insert(countdown.id);
        }
        idle.wait(glance_seconds);
    }
}

}  // namespace ilk
