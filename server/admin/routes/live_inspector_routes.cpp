#include "server/admin/routes/live_inspector_routes.hpp"

#include "server/admin/routes/inspector_routes.hpp"
#include "server/admin/views/plan_json.hpp"

namespace ilk {
namespace {

std::vector<std::string> room_names(const AdminHost& host) {
    std::vector<std::string> names;
    for (const OpenRoom* room : host.hub.rooms()) {
        names.push_back(room->name);
    }
    return names;
}

HttpReply get_source(TickThread& tick_thread, const HttpRequest& /*request*/) {
    return json_reply(tick_thread.read<Json>([](const AdminHost& host) {
        Json warnings = Json::array();
        if (const std::string fault = host.world_fault(); !fault.empty())
            warnings.push_back("The world's files are broken, so the old world goes on. " + fault);
        if (const std::string& trouble = host.hub.storage_trouble(); !trouble.empty())
            warnings.push_back("The server cannot save, and refuses uses: " + trouble);
        if (host.hub.draining()) warnings.push_back("The server is draining.");
        return Json{{"rooms", room_names(host)}, {"warnings", std::move(warnings)}};
    }));
}

/// In every room but the page's own, which it searches itself.
HttpReply get_search(TickThread& tick_thread, LiveRooms& rooms, const HttpRequest& request) {
    constexpr std::size_t most_found = 50;
    Json found = Json::array();
    for (const std::string& name : tick_thread.read<std::vector<std::string>>(room_names)) {
        if (name == request.parameter("room") || found.size() > most_found) continue;
        try {
            for (Json& thing :
                 search_json(*rooms.now(name), request.parameter("text"), most_found + 1 - found.size())) {
                found.emplace_back(std::move(thing))["room"] = name;
            }
        } catch (const HttpError& error) {
            const bool has_closed = error.status() == http_status::not_found;
            if (!has_closed) throw;
        }
    }
    const bool is_cut_short = found.size() > most_found;
    if (is_cut_short) found.erase(most_found);
    return json_reply({{"found", std::move(found)}, {"cut_short", is_cut_short}});
}

HttpReply post_pause(LiveRooms& rooms, const HttpRequest& request) {
    const std::shared_ptr<const RoomView> held = rooms.hold(request.parameter("room"));
    return json_reply({{"serial", held->serial}, {"tick", held->scene.now}});
}

}  // namespace

void add_live_inspector_routes(std::vector<Route>& routes, TickThread& tick_thread, LiveRooms& rooms) {
    routes.push_back({"GET", "/v1/inspector/source", std::bind_front(get_source, std::ref(tick_thread))});
    routes.push_back(
        {"GET", "/v1/inspector/search", std::bind_front(get_search, std::ref(tick_thread), std::ref(rooms))});
    routes.push_back({"POST", "/v1/inspector/pause", std::bind_front(post_pause, std::ref(rooms))});
    add_inspector_routes(routes, [&rooms](const HttpRequest& request) {
        const std::optional<Tick> tick = number_parameter(request, "tick");
        return tick ? rooms.held(request.parameter("serial"), *tick) : rooms.now(request.parameter("room"));
    });
}

}  // namespace ilk
