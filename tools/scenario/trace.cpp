#include "tools/scenario/trace.hpp"

#include <algorithm>
#include <array>

#include "shared/base/overloaded.hpp"
#include "shared/entity/query/places.hpp"
#include "shared/entity/state/entity_class.hpp"
#include "tools/scenario/literal.hpp"

namespace ilk {
namespace {

Value use_type_value(const Value& number) {
    constexpr std::array<std::string_view, 4> names{"off", "on", "set", "toggle"};
    const auto index = static_cast<std::size_t>(std::get<std::int32_t>(number));
    return index < names.size() ? Value{std::string{names.at(index)}} : number;
}

}  // namespace

std::span<const TraceEvent> trace_events() {
    static const std::vector<TraceEvent> events{
        {"use_started", {"user", "entity"}},
        {"action_started", {"user", "entity"}},
        {"use_finished", {"user", "entity", "interrupted"}},
        {"verdict", {"user", "entity", "outcome", "reason", "accepted", "measured", "limit", "fail"}},
        {"used", {"entity", "use_type", "activator"}},
        {"output", {"entity", "name", "activator", "value"}},
        {"state", {"entity", "state", "predicted"}},
        {"item", {"player", "name", "total", "predicted"}},
        {"cue", {"entity", "name", "parameter", "predicted"}},
        {"final", {"entity", "state", "holder"}},
        {"place", {"entity", "holder", "slot", "index", "predicted"}},
        {"owner", {"entity", "owner"}},
        {"variable", {"entity", "name", "value", "predicted"}},
        {"tag", {"entity", "name", "value", "predicted"}},
        {"retracted", {"entity", "name"}},
        {"correction", {"player", "at", "reason"}},
        {"denied", {"player"}},
        {"connected", {"player"}},
        {"disconnected", {"player", "text"}},
        {"problem", {"text"}},
        {"print", {"text"}},
    };
    return events;
}

std::optional<Value> TraceLine::field(std::string_view name) const {
    if (name == "machine") return machine;
    if (name == "event") return std::string{event->name};
    const auto found = std::ranges::find(event->fields, name);
    if (found == event->fields.end()) return std::nullopt;
    return values[static_cast<std::size_t>(found - event->fields.begin())];
}

std::string TraceLine::json() const {
    std::string text = R"({"t":)" + seconds_literal(t) + R"(,"machine":)" + literal(machine) +
                       R"(,"event":)" + literal(std::string{event->name});
    for (std::size_t index = 0; index < values.size(); ++index) {
        text += ",\"" + std::string{event->fields[index]} + "\":" + literal(values[index]);
    }
    return text + '}';
}

void Tracer::turn_to(const Harness& run) {
    now_ = run.now();
    machine_ = server_machine_name;
    view_ = &run.scene();
}

void Tracer::turn_to(double now, const Participant& who) {
    now_ = now;
    machine_ = who.spec.name;
    view_ = &who.client->shown();
}

void Tracer::note(const Entity& entity) {
    known_[entity.id] = {trace_name(entity), !entity.state_name().empty() && !entity.is_template};
}

void Tracer::add(std::string_view event, std::vector<Value> values) {
    lines_.push_back(
        {now_, machine_, &*std::ranges::find(trace_events(), event, &TraceEvent::name), std::move(values)});
}

std::string Tracer::named(EntityId id) const {
    if (const Entity* entity = view_->entities.find(id)) return trace_name(*entity);
    const auto found = known_.find(id);
    return found == known_.end() ? "" : found->second.name;
}

Value Tracer::shown(const Value& value) const {
    return type_of(value) == ValueType::Entity ? named(std::get<EntityId>(value)) : value;
}

void Tracer::room_opened(const Harness& run) {
    known_.clear();
    for (const EntityId id : run.scene().entities.all()) {
        note(*run.scene().entities.find(id));
    }
    for (const Participant& who : run.players()) {
        if (!who.spec.on_server) continue;
        for (const auto& [item, count] : who.spec.items) {
            first_items_.emplace(who.spec.name, item);
        }
    }
}

void Tracer::room_stepped(const Harness& run, std::span<const RoomInput> /*inputs*/,
                          std::span<const RoomEvent> events) {
    turn_to(run);
    for (const auto& [id, before] : view_->entities.changes()) {
        const Entity& entity = *view_->entities.find(id);
        note(entity);
        if (before && before->body.owner != entity.body.owner)
            add("owner", {named(id), named(entity.body.owner)});
    }
    const Overloaded add_line{
        [&](const UsePhase& phase) { add_phase(phase); },
        [&](const Verdict& verdict) { add_verdict(verdict); },
        [&](const Notice& notice) { add_notice(notice); },
        [&](const Correction& moved) {
            add("correction", {named(moved.player), world_feet(*view_, moved.pose, view_->now),
                               std::string{name_of(moved.why.reason)}});
        },
        [](const auto& /*other*/) {},
    };
    for (const RoomEvent& event : events) {
        std::visit(add_line, event);
    }
}

void Tracer::add_phase(const UsePhase& phase) {
    if (phase.phase == Phase::Moving) {
        add("use_started", {named(phase.user), named(phase.entity)});
    } else if (phase.phase == Phase::Ending) {
        add("use_finished", {named(phase.user), named(phase.entity), phase.interrupted});
    } else if (phase.action != no_action) {
        add("action_started", {named(phase.user), named(phase.entity)});
    }
}

void Tracer::add_verdict(const Verdict& verdict) {
    const Refusal& why = verdict.why;
    add("verdict", {named(verdict.user), named(verdict.entity), std::string{name_of(verdict.outcome)},
                    std::string{name_of(why.reason)}, verdict.accepted, why.measured, why.limit, why.fail});
}

void Tracer::add_notice(const Notice& notice) {
    const std::string entity = named(notice.entity);
    switch (notice.kind) {
        case Notice::Kind::Used:
            add("used", {entity, use_type_value(notice.value), named(notice.activator)});
            break;
        case Notice::Kind::Output:
            add("output", {entity, notice.name, named(notice.activator), shown(notice.value)});
            break;
        case Notice::Kind::State:
            add("state", {entity, notice.name, false});
            break;
        case Notice::Kind::Item:
            if (first_items_.erase({entity, notice.name}) == 0)
                add("item", {entity, notice.name, notice.value, false});
            break;
        case Notice::Kind::Place:
            add("place", {entity, named(notice.activator), notice.name, notice.value, false});
            break;
        case Notice::Kind::Print:
            add("print", {notice.name});
            break;
        case Notice::Kind::Problem:
            add("problem", {entity.empty() ? notice.name : entity + ": " + notice.name});
            break;
        default:
            break;
    }
}

void Tracer::step_failed(const Harness& run, const Step& step, std::string_view cause) {
    add_failure(run.now(), step, cause);
}

void Tracer::add_failure(double now, const Step& step, std::string_view cause) {
    now_ = now;
    machine_ = step.is_by_server() ? server_machine_name : step.player;
    add("problem", {"the " + std::string{info_of(step.type).name} + " step at " + seconds_literal(step.t) +
                    " s: " + std::string{cause}});
}

void Tracer::client_heard(const Harness& run, const Participant& who, const ClientEvent& event) {
    add_event(run.now(), who, event);
}

void Tracer::add_heard(double now, const Participant& who, const ClientEvent& event) {
    const EntityStore& entities = who.client->shown().entities;
    if (const Entity* entity = entities.find(event.entity)) note(*entity);
    add_event(now, who, event);
}

void Tracer::add_event(double now, const Participant& who, const ClientEvent& event) {
    // What a player sees while the scene is set is no part of the story.
    if (!who.spec.joins_at && who.frames == 0) return;
    turn_to(now, who);
    const std::string entity = named(event.entity);
    using enum ClientEvent::Kind;
    switch (event.kind) {
        case Connected:
            add("connected", {machine_});
            break;
        case Disconnected:
            add("disconnected", {machine_, event.name});
            break;
        case State:
            add("state", {entity, event.name, event.predicted});
            break;
        case Variable:
            add("variable", {entity, event.name, shown(event.value), event.predicted});
            break;
        case Tag:
            add("tag", {entity, event.name, event.value, event.predicted});
            break;
        case Place:
            // The ids of a world that has been left now mean other entities.
            if (event.generation == who.client->generation())
                add("place", {entity, named(event.user), event.name, event.value, event.predicted});
            break;
        case Owner:
            add("owner", {entity, named(event.user)});
            break;
        case Item:
            add("item", {machine_, event.name, event.value, event.predicted});
            break;
        case Cue:
            add("cue", {entity, event.name, shown(event.value), event.predicted});
            break;
        case UseStarted:
            add("use_started", {named(event.user), entity});
            break;
        case ActionStarted:
            add("action_started", {named(event.user), entity});
            break;
        case UseFinished:
            add("use_finished", {named(event.user), entity, event.interrupted});
            break;
        case Verdict:
            add_verdict({event.user, event.request, event.entity, event.outcome, event.why, event.accepted});
            break;
        case Retracted:
            add("retracted", {entity, event.name});
            break;
        case Correction:
            add("correction", {machine_, event.value, std::string{name_of(event.why.reason)}});
            break;
        case Denied:
            add("denied", {machine_});
            break;
        default:
            break;
    }
}

/// A machine forgets some removed entities, and never hears of others. For it they are removed all the same.
void Tracer::add_finals(const Scene& truth) {
    for (const auto& [id, known] : known_) {
        const Entity* entity = view_->entities.find(id);
        // A player has no state, and so a line only if she has a seat.
        if (!(known.has_state || (entity && is_held(*entity))) || (!entity && truth.entities.find_live(id)))
            continue;
        add("final", {named(id), std::string{entity ? entity->state_name() : "removed"},
                      entity ? named(where_is(*entity).holder) : ""});
    }
}

void Tracer::add_finals_of(double now, const Participant& who, const Scene& world) {
    turn_to(now, who);
    for (const Scene* scene : {&world, view_}) {
        for (const EntityId id : scene->entities.all()) {
            note(*scene->entities.find(id));
        }
    }
    // With a view range, what she does not see may still be there.
    add_finals(world.settings().view_range > 0 ? world : *view_);
}

void Tracer::run_ended(const Harness& run) {
    turn_to(run);
    add_finals(run.scene());
    for (const Participant& who : run.players()) {
        if (!who.connected()) continue;
        turn_to(run.now(), who);
        add_finals(run.scene());
    }
}

}  // namespace ilk
