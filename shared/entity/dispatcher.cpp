#include "shared/entity/dispatcher.hpp"

#include <algorithm>

#include "shared/entity/entity_class.hpp"
#include "shared/entity/targets.hpp"
#include "shared/entity/touch.hpp"

namespace ilk {
namespace {

int generations_above(const Scene& scene, EntityId id) {
    int count = 0;
    for (const Entity* link = scene.entities.find(id); link && count <= max_parent_depth; ++count) {
        link = scene.entities.find(link->parent);
    }
    return count;
}

int generations_below(const Scene& scene, EntityId id) {
    int most = 0;
    for (const EntityId child : scene.entities.children_of(id)) {
        most = std::max(most, 1 + generations_below(scene, child));
    }
    return most;
}

}  // namespace

/// One visit to an entity's code. Whatever happens to the cause inside stays inside.
class Dispatcher::Call {
public:
    explicit Call(Dispatcher& dispatcher) : dispatcher_(dispatcher), outer_cause_(dispatcher.cause_) {
        ++dispatcher_.depth_;
    }
    Call(const Call&) = delete;
    Call& operator=(const Call&) = delete;
    ~Call() {
        --dispatcher_.depth_;
        dispatcher_.cause_ = outer_cause_;
    }

    [[nodiscard]] bool may_enter(const Entity& entity) {
        if (dispatcher_.depth_ > max_call_depth) {
            dispatcher_.problem(entity.id, "entities call each other in a circle");
            return false;
        }
        return !entity.secret || dispatcher_.leave_prediction();
    }

private:
    Dispatcher& dispatcher_;
    Cause outer_cause_;
};

void Dispatcher::begin(const Cause& cause) {
    cause_ = cause;
    chain_ = 0;
}

bool Dispatcher::leave_prediction() {
    cause_ = {};
    return !predicting();
}

Cause Dispatcher::cause_after_wait() const {
    constexpr std::uint8_t most_waits = 32;
    if (!cause_ || cause_.waits >= most_waits) return {};
    Cause later = cause_;
    ++later.waits;
    return later;
}

bool Dispatcher::use(EntityId target, const UseCall& call) {
    Call visit{*this};
    const Entity* handler = scene_.entities.find(target);
    if (!handler || (handler->removed && !call.release)) return false;
    for (int climbed = 0; handler->use_function.empty() && climbed < max_parent_depth; ++climbed) {
        const Entity* parent = scene_.entities.find_live(handler->parent);
        if (!parent || is_player(*parent)) break;
        handler = parent;
    }
    if (!visit.may_enter(*handler)) return false;

    note({Notice::Kind::Used, handler->id, {}, static_cast<std::int32_t>(call.type), call.activator});
    if (handler->use_function.empty()) return true;

    const UseFunction* function = find_use_function(*handler->type, handler->use_function);
    if (!function) {
        problem(handler->id, "it has no use function '" + handler->use_function + "'");
        return false;
    }
    return function->run({*this, scene_.entities.edit(handler->id)}, call);
}

std::optional<Value> Dispatcher::converted(const Signal& signal, ValueType wanted) const {
    if (type_of(signal.value) == ValueType::Entity && wanted == ValueType::Text) {
        const Entity* entity = scene_.entities.find(std::get<EntityId>(signal.value));
        return entity ? entity->name : std::string{};
    }
    if (type_of(signal.value) == ValueType::Text && wanted == ValueType::Entity) {
        const auto& name = std::get<std::string>(signal.value);
        const Entity* entity = find_target(scene_, name, signal.activator, signal.caller);
        return entity ? entity->id : EntityId::None;
    }
    return convert(signal.value, wanted);
}

bool Dispatcher::send(EntityId target, std::string_view input, const Signal& signal) {
    Call visit{*this};
    const Entity* entity = scene_.entities.find_live(target);
    if (!entity || !visit.may_enter(*entity)) return false;

    const InputHandler* handler = find_input(*entity->type, input);
    if (!handler) {
        if (!is_cue(*entity, input)) {
            problem(target, "it has no input '" + std::string{input} + "'");
            return false;
        }
        note({Notice::Kind::Cue, target, std::string{input}, signal.value, signal.activator});
        return true;
    }

    std::optional<Value> value = converted(signal, handler->takes);
    if (!value) {
        problem(target, "its input '" + std::string{input} + "' cannot take a value of that type");
        return false;
    }
    Signal typed = signal;
    typed.value = std::move(*value);
    handler->run({*this, scene_.entities.edit(target)}, typed);
    return true;
}

bool Dispatcher::spend(std::string_view target, std::string_view input) {
    if (chain_ == 0) chain_ = ++scene_.agenda.last_chain;
    int& spent = spent_[chain_];
    if (spent > chain_budget) return false;
    if (++spent <= chain_budget) return true;

    std::erase_if(scene_.agenda.inputs, [&](const auto& entry) { return entry.second.chain == chain_; });
    problem(EntityId::None, "dropped a loop through " + std::string{target} + '.' + std::string{input});
    return false;
}

void Dispatcher::queue(std::string target, std::string input, const Signal& signal, float delay) {
    if (!spend(target, input)) return;
    if (scene_.agenda.inputs.size() >= max_queued_inputs) {
        problem(signal.caller, "the input queue is full; dropped " + target + '.' + input);
        return;
    }
    const Tick due = scene_.now + scene_.settings().ticks_covering(delay);
    const Cause cause = due > scene_.now ? cause_after_wait() : cause_;
    if (predicting() && !cause) return;

    // Maps put inputs in order with delays that differ by less than a tick.
    const float exact = delay * static_cast<float>(scene_.settings().tick_rate);
    const float early = std::max(static_cast<float>(due - scene_.now) - std::max(exact, 0.0F), 0.0F);
    auto& inputs = scene_.agenda.inputs;
    auto after = inputs.upper_bound(due);
    while (after != inputs.begin() && std::prev(after)->first == due &&
           std::prev(after)->second.early < early) {
        --after;
    }
    inputs.emplace_hint(after, due,
                        QueuedInput{due, std::move(target), std::move(input), signal, cause, chain_, early});
}

void Dispatcher::fire(EntityId entity, std::string_view output, EntityId activator, const Value& value,
                      EntityId caller) {
    Call visit{*this};
    const Entity* source = scene_.entities.find(entity);
    if (!source || !visit.may_enter(*source)) return;
    note({Notice::Kind::Output, entity, std::string{output}, value, activator});

    bool any_counted = false;
    for (const Connection& connection : source->connections) {
        if (!same_name(connection.output, output)) continue;
        any_counted = any_counted || connection.times > 0;

        const Call link{*this};
        if (!connection.predicted && !leave_prediction()) continue;
        const Signal signal{.value = connection.parameter.empty() ? value : Value{connection.parameter},
                            .activator = activator,
                            .caller = caller == EntityId::None ? entity : caller,
                            .use_type = connection.use_type,
                            .use_value = connection.use_value};
        queue(connection.target, connection.input, signal, connection.delay);
    }
    if (!any_counted) return;

    std::vector<Connection>& connections = scene_.entities.edit(entity).connections;
    const auto fired = [&](const Connection& connection) { return same_name(connection.output, output); };
    std::erase_if(connections,
                  [&](const Connection& connection) { return fired(connection) && connection.times == 1; });
    for (Connection& connection : connections) {
        if (fired(connection) && connection.times > 0) --connection.times;
    }
}

void Dispatcher::deliver(const QueuedInput& queued) {
    cause_ = queued.cause;
    chain_ = queued.chain;
    const auto targets = find_targets(scene_, queued.target, queued.signal.activator, queued.signal.caller);
    if (targets.empty()) {
        problem(queued.signal.caller, "nothing is called '" + queued.target + "' to take " + queued.input);
    }
    for (const EntityId target : targets) {
        if (!spend(queued.target, queued.input)) return;
        send(target, queued.input, queued.signal);
    }
}

void Dispatcher::set_timer(Entity& entity, Tick due) {
    if (entity.removed) due = never;
    scene_.agenda.timers.erase({entity.wake_at, entity.id});
    entity.wake_at = due;
    entity.cause = due == never ? Cause{} : cause_after_wait();
    const bool runs_here = entity.cause || !predicting();
    if (due != never && runs_here) scene_.agenda.timers.emplace(due, entity.id);
}

void Dispatcher::run_due() {
    Agenda& agenda = scene_.agenda;
    while (!agenda.timers.empty() && agenda.timers.begin()->first <= scene_.now) {
        const EntityId id = agenda.timers.extract(agenda.timers.begin()).value().second;
        if (!scene_.entities.find_live(id)) continue;
        Entity& entity = scene_.entities.edit(id);
        begin(entity.cause);
        set_timer(entity, never);
        if (entity.type->wake) entity.type->wake({*this, entity});
    }
    while (!agenda.inputs.empty() && agenda.inputs.begin()->first <= scene_.now) {
        const auto next = agenda.inputs.extract(agenda.inputs.begin());
        deliver(next.mapped());
    }
    begin();
    spent_.clear();
}

void Dispatcher::spawn(EntityId entity) {
    const EntityClass& type = *scene_.entities.find(entity)->type;
    if (!type.spawn) return;
    type.spawn({*this, scene_.entities.edit(entity)});
    scene_.entities.reindex(entity);
}

void Dispatcher::remove(EntityId entity) {
    if (!scene_.entities.find_live(entity)) return;
    Entity& doomed = scene_.entities.edit(entity);
    doomed.removed = true;
    set_timer(doomed, never);
    end_touches(*this, entity);
    if (doomed.type->remove) doomed.type->remove({*this, doomed});
    if (!doomed.state_name().empty()) note({Notice::Kind::State, entity, std::string{doomed.state_name()}});

    for (const EntityId child : scene_.entities.children_of(entity)) {
        if (scene_.entities.find(child)->type->loose) {
            send(child, "ClearParent", {});
        } else {
            remove(child);
        }
    }
}

bool Dispatcher::set_parent(EntityId entity, EntityId parent) {
    if (descends_from(scene_, parent, entity)) return false;
    if (generations_above(scene_, parent) + generations_below(scene_, entity) > max_parent_depth)
        return false;
    Entity& child = scene_.entities.edit(entity);
    if (const Entity* old_parent = scene_.entities.find(child.parent)) {
        child.placement = world_transform(scene_, *old_parent, scene_.now) * child.placement;
    }
    if (const Entity* new_parent = scene_.entities.find(parent)) {
        child.placement = world_transform(scene_, *new_parent, scene_.now).inverse() * child.placement;
    }
    child.parent = parent;
    scene_.entities.reindex(entity);
    return true;
}

void Dispatcher::place(EntityId entity, const Vec3& point) {
    Entity& moved = scene_.entities.edit(entity);
    Vec3 shift = point - world_transform(scene_, moved, scene_.now).at;
    if (const Entity* parent = scene_.entities.find(moved.parent)) {
        shift = glm::conjugate(world_transform(scene_, *parent, scene_.now).rotation) * shift;
    }
    moved.placement.at += shift;
    scene_.entities.reindex(entity);
    touch_entities(*this, entity);
}

bool Dispatcher::set_entry(EntityId entity, Table Entity::* table, std::string_view name,
                           const Value& value) {
    const Entity* owner = scene_.entities.find(entity);
    if (!owner) return false;
    const Table& entries = owner->*table;
    const auto found = entries.find(name);
    if (type_of(value) == ValueType::None) {
        if (found != entries.end()) (scene_.entities.edit(entity).*table).erase(std::string{name});
        return true;
    }
    if (found != entries.end() && found->second == value) return true;

    const auto* text = std::get_if<std::string>(&value);
    if (name.size() > max_entry_bytes || (text && text->size() > max_entry_bytes)) {
        problem(entity, "a name or a text is longer than " + std::to_string(max_entry_bytes) + " bytes");
        return false;
    }
    if (found == entries.end() && entries.size() >= max_table_entries) {
        problem(entity, "it has no room for '" + std::string{name} + "' beside " +
                            std::to_string(max_table_entries) + " others");
        return false;
    }
    (scene_.entities.edit(entity).*table).insert_or_assign(std::string{name}, value);
    return true;
}

void Dispatcher::give(EntityId player, std::string_view item, std::int32_t amount) {
    constexpr std::int64_t most_of_an_item = 1'000'000'000;
    const Entity* holder = scene_.entities.find_live(player);
    // A client is sent no items but its own player's.
    if (!holder || (predicting() && player != cause_.user)) return;
    const std::int64_t before = holder->item_count(item);
    const auto total =
        static_cast<std::int32_t>(std::clamp<std::int64_t>(before + amount, 0, most_of_an_item));
    if (total == before) return;

    const auto held = holder->items.find(item);
    const std::string name{held == holder->items.end() ? item : held->first};
    if (set_entry(player, &Entity::items, name, total == 0 ? Value{} : Value{total})) {
        note({Notice::Kind::Item, player, name, total});
    }
}

void Dispatcher::note(Notice notice) {
    notice.cause = cause_;
    notices_.push_back(std::move(notice));
}

void Dispatcher::problem(EntityId entity, std::string text) {
    note({Notice::Kind::Problem, entity, std::move(text)});
}

}  // namespace ilk
