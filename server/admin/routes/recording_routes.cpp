#include "server/admin/routes/recording_routes.hpp"

#include "server/admin/console/console.hpp"
#include "server/admin/http/json.hpp"
#include "server/admin/routes/inspector_routes.hpp"
#include "server/admin/views/timeline_json.hpp"

namespace ilk {
namespace {

Json recording_status(const Playback& playback) {
    const RecordingOutline& outline = playback.outline();
    Json json;
    json["version"] = INTERLOCK_VERSION;
    json["world"] = playback.world().source.main;
    json["tick_rate"] = playback.world().scene->settings().tick_rate;
    Json& recording = json["recording"];
    recording["room"] = outline.room;
    recording["first_tick"] = outline.first_tick;
    recording["last_tick"] = outline.last_tick;
    recording["caveat"] = outline.warnings.empty() ? "" : outline.warnings.front();
    return json;
}

Json source_json(const Playback& playback) {
    const RecordingOutline& outline = playback.outline();
    Json warnings = Json::array();
    for (const std::string& warning : outline.warnings) {
        warnings.push_back("About this recording: " + warning + '.');
    }
    const Json recording{{"serial", outline.serial},
                         {"first_tick", outline.first_tick},
                         {"last_tick", outline.last_tick},
                         {"tick_rate", playback.world().scene->settings().tick_rate}};
    return {
        {"rooms", Json::array({outline.room})}, {"warnings", std::move(warnings)}, {"recording", recording}};
}

Json refusal_marks(const Playback& playback) {
    Json marks = Json::array();
    for (const SharedUse& use : playback.outline().refusals) {
        marks.push_back({{"tick", use->ended}, {"key", key_of(*use)}, {"player", use->user_name}});
    }
    return marks;
}

}  // namespace

std::vector<Route> recording_routes(Playback& playback) {
    std::vector<Route> routes;
    const auto add = [&](const std::string& path, const Json& json) {
        routes.push_back({"GET", path, [reply = json_reply(json)](const HttpRequest&) { return reply; }});
    };
    Json room;
    room["name"] = playback.outline().room;
    room["tick"] = playback.outline().last_tick;
    room["players"] = playback.view(never)->players.size();
    add("/v1/status", recording_status(playback));
    add("/v1/rooms", Json::array({room}));
    add("/v1/inspector/refusals", refusal_marks(playback));
    add("/v1/inspector/source", source_json(playback));
    const ViewRoom view = [&playback](const HttpRequest& request) {
        return playback.view(number_parameter(request, "tick").value_or(never));
    };
    add_room_routes(routes, view);
    add_inspector_routes(routes, view);
    add_console_route(routes);
    return routes;
}

}  // namespace ilk
