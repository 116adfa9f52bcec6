#include "shared/entity/wiring/dispatcher.hpp"

#include <algorithm>

#include "shared/entity/query/targets.hpp"
#include "shared/entity/state/carryable.hpp"
#include "shared/entity/state/prefab.hpp"
#include "shared/entity/wiring/actor.hpp"

namespace ilk {

namespace {

constexpr std::size_t connections_per_look = 4;

/// A map's light, sound or text answers a use, and only the game knows how.
bool wants_uses(const Entity& entity) {
    const auto is_use = [](const std::string& cue) { return matches_name(cue, "Use"); };
    return entity.type->passes_inputs && std::ranges::any_of(entity.blueprint->cues, is_use);
}

}  // namespace

/// One visit to an entity's code. Whatever happens to the cause inside stays inside.
class Dispatcher::Call {
public:
    explicit Call(Dispatcher& dispatcher)
        : dispatcher_(dispatcher), outer_cause_(dispatcher.cause_), outer_lineage_(dispatcher.lineage_) {
        ++dispatcher_.depth_;
    }
    Call(const Call&) = delete;
    Call& operator=(const Call&) = delete;
    ~Call() {
        --dispatcher_.depth_;
        dispatcher_.cause_ = outer_cause_;
        dispatcher_.lineage_ = std::move(outer_lineage_);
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
    Lineage outer_lineage_;
};

void Dispatcher::begin(const Cause& cause) {
    cause_ = cause;
    chain_ = 0;
    script_error_.clear();
    lineage_.reset();
    unlogged_use_ = !cause.is_touch() && cause.waits == 0 ? cause : Cause{};
}

Lineage Dispatcher::log_link(ChainLink::Kind kind, EntityId entity, std::string_view name) {
    if (!scene_.chain_log) return nullptr;
    if (!lineage_ && unlogged_use_ && kind != ChainLink::Kind::Use)
        lineage_ = log_link(ChainLink::Kind::Use, unlogged_use_.user, {});
    const Entity* doer = scene_.entities.find(entity);
    return scene_.chain_log->add({.kind = kind,
                                  .tick = scene_.now,
                                  .entity = entity,
                                  .label = doer ? entity_label(*doer) : "",
                                  .name = std::string{name},
                                  .request = kind == ChainLink::Kind::Use ? unlogged_use_.request : 0,
                                  .before = lineage_});
}

void Dispatcher::trace(ChainLink::Kind kind, EntityId entity, std::string_view name) {
    lineage_ = log_link(kind, entity, name);
}

bool Dispatcher::leave_prediction() {
    cause_ = {};
    return !predicting();
}

bool Dispatcher::use(EntityId target, const UseCall& call) {
    Call visit{*this};
    const Entity* handler = scene_.entities.find(target);
    if (!handler || (handler->removed && !call.release)) return false;
    for (int climbed = 0; handler->use_function.empty() && climbed < max_parent_depth; ++climbed) {
        const Entity* parent = is_held(*handler) ? nullptr : scene_.entities.find_live(handler->parent);
        if (!parent || !takes_uses_of_children(*parent)) break;
        handler = parent;
    }
    if (!visit.may_enter(*handler)) return false;

    trace(ChainLink::Kind::Used, handler->id);
    note({Notice::Kind::Used, handler->id, {}, static_cast<std::int32_t>(call.type), call.activator});
    if (handler->use_function.empty()) {
        if (wants_uses(*handler)) note({Notice::Kind::Cue, handler->id, "Use", {}, call.activator});
        return true;
    }

    const UseFunction* function = find_use_function(*handler->type, handler->use_function);
    if (!function && !is_in_script(handler->id, {})) {
        const Signal signal{call.value, call.activator, call.caller, call.type};
        return call_script({handler->use_function, handler->id, {}, signal});
    }
    if (!function && handler->type->use_functions.empty()) return true;
    if (!function) function = &handler->type->use_functions.front();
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
    trace(ChainLink::Kind::Input, target, input);

    const auto scripted = entity->handlers.find(input);
    if (scripted != entity->handlers.end() && !is_in_script(target, input)) {
        return call_script({text_of(scripted->second), target, scripted->first, signal});
    }

    const InputHandler* handler = find_input(*entity, input);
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
    return handler->run({*this, scene_.entities.edit(target)}, typed);
}

void Dispatcher::fire(EntityId entity, std::string_view output, EntityId activator, const Value& value,
                      EntityId caller) {
    Call visit{*this};
    const Entity* source = scene_.entities.find(entity);
    if (!source || !visit.may_enter(*source)) return;
    note({Notice::Kind::Output, entity, std::string{output}, value, activator});

    if (!source->connections.empty()) trace(ChainLink::Kind::Output, entity, output);
    scene_.entities.count_looks(source->connections.size() / connections_per_look);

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

void Dispatcher::note(Notice notice) {
    if (notice.kind == Notice::Kind::State) log_link(ChainLink::Kind::State, notice.entity, notice.name);
    notice.cause = cause_;
    notices_.push_back(std::move(notice));
}

void Dispatcher::problem(EntityId entity, std::string text) {
    note({Notice::Kind::Problem, entity, std::move(text)});
}

}  // namespace ilk
