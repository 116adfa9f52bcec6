#include "server/admin/routes/room_routes.hpp"

#include <charconv>

#include "server/admin/views/room_json.hpp"
#include "shared/entity/query/targets.hpp"

namespace ilk {
namespace {

Json entities_json(const RoomView& room, const std::string& name) {
    const Scene& scene = room.scene;
    Json entities = Json::array();
    for (const EntityId id : name.empty() ? scene.entities.all() : find_targets(scene, name)) {
        const Entity* entity = scene.entities.find_live(id);
        if (entity && !entity->is_template) entities.push_back(entity_json(room, *entity));
    }
    return entities;
}

}  // namespace

std::optional<std::int32_t> number_parameter(const HttpRequest& request, const std::string& name) {
    const std::string text = request.parameter(name);
    if (text.empty()) return std::nullopt;
    std::int32_t number = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    if (error != std::errc{} || end != text.data() + text.size()) {
        throw HttpError{http_status::bad_request, "'" + name + "' must be a whole number"};
    }
    return number;
}

void add_looking_route(std::vector<Route>& routes, const ViewRoom& view, const std::string& path,
                       DescribeRoom describe) {
    routes.push_back({"GET", path, [view, describe](const HttpRequest& request) {
                          return json_reply(describe(*view(request), request));
                      }});
}

void add_room_routes(std::vector<Route>& routes, const ViewRoom& view) {
    const auto add = std::bind_front(add_looking_route, std::ref(routes), view);
    add("/v1/players", [](const RoomView& room, const HttpRequest&) { return players_json(room); });
    add("/v1/entities", [](const RoomView& room, const HttpRequest& request) {
        return entities_json(room, request.parameter("name"));
    });
    add("/v1/uses", [](const RoomView& room, const HttpRequest&) { return running_uses_json(room); });
    add("/v1/verdicts", [](const RoomView& room, const HttpRequest&) { return verdicts_json(room); });
}

}  // namespace ilk
