#include "server/admin/routes/inspector_routes.hpp"

#include <charconv>
#include <cmath>

#include "server/admin/views/ground.hpp"
#include "server/admin/views/plan_json.hpp"
#include "server/admin/views/selection_json.hpp"
#include "server/admin/views/timeline_json.hpp"

namespace ilk {
namespace {

float length_parameter(const HttpRequest& request, const std::string& name) {
    const std::string text = request.parameter(name);
    float length = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), length);
    if (error != std::errc{} || end != text.data() + text.size() || !(std::abs(length) < 1e12F))
        throw HttpError{http_status::bad_request, "'" + name + "' must be a number"};
    return length;
}

Json get_ground(const RoomView& room, const HttpRequest& request) {
    constexpr float smallest_pixel = 1e-5F;
    const GroundArea area{.west = length_parameter(request, "west"),
                          .north = length_parameter(request, "north"),
                          .pixel = length_parameter(request, "pixel"),
                          .width = number_parameter(request, "width").value_or(0),
                          .height = number_parameter(request, "height").value_or(0),
                          .floor = length_parameter(request, "floor")};
    const auto [least, most] = std::minmax(area.width, area.height);
    if (least < 1 || most > max_ground_pixels_across || area.pixel < smallest_pixel) {
        throw HttpError{http_status::bad_request,
                        "a picture is from 1 to 4096 pixels across, each of at least 0.00001 units"};
    }
    return ground_json(room.scene, area);
}

Json get_frame(const RoomView& room, const HttpRequest& request) {
    const auto id = static_cast<EntityId>(number_parameter(request, "entity").value_or(0));
    const bool is_same_room = request.parameter("serial") == room.serial;
    Json json = frame_json(room);
    json["selected"] = selection_json(room, {id, request.parameter("name"), request.parameter("serial")});
    json["timeline"] = timeline_json(room, {.player = request.parameter("player"),
                                            .refusals_only = !request.parameter("refusals").empty(),
                                            .selected = is_same_room ? request.parameter("use") : ""});
    return json;
}

void add_built_in_files(std::vector<Route>& routes) {
    const std::map<std::string, std::string_view> files{
#include "server/admin_files.inc"
    };
    const std::map<std::string, std::string_view> types{{".html", "text/html; charset=utf-8"},
                                                        {".css", "text/css; charset=utf-8"},
                                                        {".js", "text/javascript; charset=utf-8"},
                                                        {".yaml", "application/yaml"}};
    for (const auto& [name, bytes] : files) {
        const std::string_view type = types.at(name.substr(name.rfind('.')));
        routes.push_back(
            {"GET", name == "inspector/index.html" ? "/" : '/' + name,
             [body = bytes, type](const HttpRequest&) { return HttpReply{std::string{body}, type}; }});
    }
}

}  // namespace

void add_inspector_routes(std::vector<Route>& routes, const ViewRoom& view) {
    add_looking_route(routes, view, "/v1/inspector/level",
                      [](const RoomView& room, const HttpRequest&) { return level_json(room); });
    add_looking_route(routes, view, "/v1/inspector/ground", get_ground);
    add_looking_route(routes, view, "/v1/inspector/frame", get_frame);
    add_built_in_files(routes);
}

}  // namespace ilk
