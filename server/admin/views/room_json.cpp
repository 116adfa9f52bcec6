#include "server/admin/views/room_json.hpp"

#include <charconv>

#include "server/admin/history/condition_text.hpp"
#include "server/store/timeline.hpp"
#include "shared/base/overloaded.hpp"
#include "shared/entity/query/places.hpp"
#include "shared/entity/query/usable.hpp"
#include "shared/entity/state/entity_class.hpp"

namespace ilk {
namespace {

std::string_view step_kind_name(StepKind kind) {
    constexpr std::array<std::string_view, 6> names{"instant", "timed", "hold", "continuous", "game", "walk"};
    return names.at(static_cast<std::size_t>(kind));
}

Json table_json(const Table& table) {
    Json json = Json::object();
    for (const auto& [name, value] : table) {
        json[name] = value_json(value);
    }
    return json;
}

Json conditions_json(const std::vector<Condition>& conditions) {
    Json json = Json::array();
    for (const Condition& condition : conditions) {
        json.push_back(condition_text(condition));
    }
    return json;
}

Json side_json(const Side& side) {
    Json actions = Json::array();
    for (const Action& action : side.actions) {
        Json& json = actions.emplace_back();
        json["name"] = action.name;
        json["kind"] = step_kind_name(action.step.kind);
        json["seconds"] = number_json(action.step.seconds);
        json["requires"] = conditions_json(action.conditions);
    }
    Json json;
    json["name"] = side.name;
    json["capacity"] = side.capacity;
    json["requires"] = conditions_json(side.conditions);
    json["actions"] = std::move(actions);
    return json;
}

Json slots_json(const Scene& scene, const Entity& holder) {
    Json slots = Json::array();
    const std::vector<const Entity*> contents = contents_of(scene, holder);
    for (const SlotDef& slot : slots_of(holder)) {
        Json& json = slots.emplace_back();
        json["name"] = slot.name;
        json["count"] = slot.count;
        json["hidden"] = slot.hidden;
        json["accepts"] = slot.accepts;
        json["contents"] = Json::array();
        for (const Entity* held : contents) {
            if (where_is(*held).slot != slot.name) continue;
            Json& thing = json["contents"].emplace_back();
            thing["index"] = held->slot_index;
            thing["id"] = held->id;
            thing["name"] = entity_label(scene, held->id);
            thing["amount"] = amount_of(*held);
        }
    }
    return slots;
}

Json fields_json(const Entity& entity) {
    Json json = Json::object();
    for (const Field& field : entity.type->fields) {
        json[std::string{field.name}] = value_json(property_of(entity, field.name).value_or(Value{}));
    }
    return json;
}

Json phase_json(std::string_view name, const PhaseSpan& span, Tick ended) {
    const auto tick_json = [](Tick tick) { return tick == never ? Json{} : Json(tick); };
    Json json;
    json["phase"] = name;
    json["kind"] = span.kind ? Json(step_kind_name(*span.kind)) : Json{};
    json["began"] = span.began;
    json["held_from"] = tick_json(span.held_from);
    json["ended"] = tick_json(ended);
    if (span.user_leads && span.server_leads) {
        json["led_by"] = "both";
    } else {
        json["led_by"] = span.user_leads ? "user" : "server";
    }
    return json;
}

Json course_json(const Scene& scene, const UseCourse& course, Tick ended) {
    Json phases = Json::array();
    if (course.moving.began != never) {
        phases.push_back(phase_json("moving", course.moving, std::min(course.acting.began, ended)));
    }
    if (course.acting.began != never) phases.push_back(phase_json("acting", course.acting, ended));

    const Entity* entity = scene.entities.find(course.entity);
    const std::span<const Side> sides = entity ? entity->blueprint->sides : std::span<const Side>{};
    const Side* side = !phases.empty() && course.side < sides.size() ? &sides[course.side] : nullptr;

    Json json;
    json["player"] = entity_label(scene, course.user);
    json["player_id"] = course.user;
    json["request"] = course.request;
    json["entity"] = entity_label(scene, course.entity);
    json["entity_id"] = course.entity;
    json["side"] = side ? side->name : "";
    json["action"] = side && course.action < side->actions.size() ? side->actions[course.action].name : "";
    json["phases"] = std::move(phases);
    return json;
}

Json sight_json(const EndedUse& use) {
    if (!use.sight) return {};
    const auto [eye, target] = *use.sight;
    const Refusal& why = use.verdict.why;
    Json json;
    json["eye"] = point_json(eye);
    json["target"] = point_json(target);
    json["blocked_at"] = why.reason == Reason::Blocked
                             ? point_json(eye + unit_or(target - eye, Vec3{0}) * why.measured)
                             : Json{};
    return json;
}

Json link_json(const LinkStats& link) {
    Json json;
    json["round_trip_ms"] = link.round_trip_ms;
    json["loss"] = number_json(link.loss);
    return json;
}

}  // namespace

Json number_json(float number) {
    std::array<char, sizeof "-1.23456789e-38"> digits{};
    double shortest = 0;
    std::from_chars(digits.data(), std::to_chars(digits.begin(), digits.end(), number).ptr, shortest);
    return shortest;
}

Json point_json(const Vec3& point) {
    return Json::array({number_json(point.x), number_json(point.y), number_json(point.z)});
}

Json value_json(const Value& value) {
    const Overloaded convert{
        [](std::monostate) { return Json{}; },
        [](float number) { return number_json(number); },
        [](WideFloat wide) { return Json(wide.number); },
        [](const Vec3& point) { return point_json(point); },
        [&](const Quat&) { return Json(text_of(value)); },
        [](const auto& plain) { return Json(plain); },
    };
    return std::visit(convert, value);
}

Json connection_json(const Connection& connection) {
    Json json;
    json["on"] = connection.output;
    json["target"] = connection.target;
    json["input"] = connection.input;
    json["parameter"] = connection.parameter;
    json["delay"] = number_json(connection.delay);
    json["times"] = connection.times;
    return json;
}

Json entity_json(const RoomView& room, const Entity& entity) {
    const Scene& scene = room.scene;
    const auto origin = room.world->origins.find(pattern_of(entity));
    Json json;
    json["id"] = entity.id;
    json["name"] = entity.name;
    json["class"] = entity.type->name;
    json["state"] = entity.state_name();
    json["at"] = point_json(world_transform(scene, entity, scene.now).at);
    json["source"] = origin == room.world->origins.end() ? "" : origin->second.place.text();
    json["fields"] = fields_json(entity);
    json["data"] = table_json(entity.blueprint->data);
    json["variables"] = table_json(entity.variables);
    json["tags"] = table_json(entity.tags);
    json["items"] = table_json(entity.items);
    json["holder_id"] = where_is(entity).holder;
    json["holder"] = is_held(entity) ? entity_label(scene, entity.parent) : "";
    json["owner"] = entity.body.owner == EntityId::None ? "" : entity_label(scene, entity.body.owner);
    json["slots"] = slots_json(scene, entity);

    json["sides"] = json["outputs"] = json["inputs"] = Json::array();
    for (const Side& side : sides_of(scene, entity)) {
        json["sides"].push_back(side_json(side));
    }
    for (const Connection& connection : entity.connections) {
        json["outputs"].push_back(connection_json(connection));
    }
    for (const std::span<const InputHandler> inputs : inputs_of(entity)) {
        if (inputs.data() == base_inputs().data()) continue;
        for (const InputHandler& input : inputs) {
            json["inputs"].push_back(input.name);
        }
    }
    return json;
}

Json players_json(const RoomView& room) {
    std::map<EntityId, LinkStats> links;
    for (const SessionInfo& session : room.sessions) {
        if (session.link) links[session.player] = *session.link;
    }

    Json players = Json::array();
    for (const auto& [id, player] : room.players) {
        const Entity& body = *room.scene.entities.find(id);
        const Pose* pose = player.track.pose();
        Json& json = players.emplace_back();
        json["id"] = id;
        json["name"] = body.name;
        json["on_server"] = player.on_server;
        json["at"] = pose ? point_json(world_feet(room.scene, *pose, room.scene.now)) : Json{};
        json["view"] = pose ? point_json(pose->view) : Json{};
        json["items"] = table_json(body.items);
        json["tags"] = table_json(body.tags);
        json["link"] = links.contains(id) ? link_json(links[id]) : Json{};
    }
    return players;
}

Json running_use_json(const RoomView& room, const UseCourse& course) {
    return course_json(room.scene, course, never);
}

Json verdict_json(const RoomView& room, const EndedUse& use) {
    const Verdict& verdict = use.verdict;
    Json json = course_json(room.scene, use.course, use.ended);
    json["player"] = use.user_name;
    json["entity"] = use.entity_name;
    json["tick"] = use.ended;
    json["outcome"] = name_of(verdict.outcome);
    json["accepted"] = verdict.accepted;
    json["reason"] = name_of(verdict.why.reason);
    json["measured"] = number_json(verdict.why.measured);
    json["limit"] = number_json(verdict.why.limit);
    json["fail"] = verdict.why.fail;
    json["explanation"] = use.explanation;
    json["source"] = use.condition_pattern == EntityId::None
                         ? ""
                         : origin_of(*room.world, use.condition_pattern, verdict.why.condition).text();
    json["sight"] = sight_json(use);
    return json;
}

Json running_uses_json(const RoomView& room) {
    Json uses = Json::array();
    for (const UseCourse& course : room.journal.running()) {
        uses.push_back(running_use_json(room, course));
    }
    return uses;
}

Json verdicts_json(const RoomView& room) {
    Json verdicts = Json::array();
    for (std::size_t age = 0; age < room.journal.ended().size(); ++age) {
        verdicts.push_back(verdict_json(room, room.journal.ended().latest(age)));
    }
    return verdicts;
}

}  // namespace ilk
