#include "server/admin/routes/server_routes.hpp"

#include "server/admin/console/console.hpp"
#include "server/admin/http/request_body.hpp"
#include "server/admin/routes/command_request.hpp"
#include "server/admin/routes/live_inspector_routes.hpp"
#include "server/admin/routes/room_routes.hpp"
#include "server/store/timeline.hpp"
#include "server/world/world_folder.hpp"

namespace ilk {
namespace {

constexpr std::chrono::seconds patience_for_a_load{60};

HttpReply get_status(TickThread& tick_thread, const HttpRequest& /*request*/) {
    return json_reply(tick_thread.read<Json>([](const AdminHost& host) {
        const HubCounts counts = host.hub.counts();
        Json json;
        json["version"] = INTERLOCK_VERSION;
        json["world"] = host.hub.world().source.main;
        json["worlds"] = host.world_names();
        json["tick_rate"] = host.hub.world().scene->settings().tick_rate;
        json["address"] = host.socket.endpoint().text();
        json["draining"] = host.hub.draining();
        json["rooms"] = counts.rooms;
        json["sessions"] = counts.sessions;
        return json;
    }));
}

HttpReply get_rooms(TickThread& tick_thread, const HttpRequest& /*request*/) {
    struct Summary {
        std::string name;
        Tick tick = 0;
        std::size_t players = 0;
        std::string world;
    };
    const auto summaries = tick_thread.read<std::vector<Summary>>([](const AdminHost& host) {
        std::vector<Summary> found;
        for (const OpenRoom* room : host.hub.rooms()) {
            found.push_back({room->name, room->room.scene().now, room->room.state().players.size(),
                             name_of(*room->world)});
        }
        return found;
    });
    Json rooms = Json::array();
    for (const Summary& summary : summaries) {
        Json& json = rooms.emplace_back();
        json["name"] = summary.name;
        json["tick"] = summary.tick;
        json["players"] = summary.players;
        json["world"] = summary.world;
    }
    return json_reply(rooms);
}

HttpReply post_room(TickThread& tick_thread, LiveRooms& rooms, const HttpRequest& request) {
    const RequestBody body{request, {"room", "world"}};
    const std::string room = body.required_text("room");
    const std::string world = body.text("world");
    if (room.empty() || room.size() > max_name_bytes || as_one_line(room) != room) {
        throw HttpError{http_status::bad_request,
                        "'room' has from 1 to 255 bytes, and no control characters"};
    }
    const auto fault = tick_thread.read<std::string>(
        [room, world](const AdminHost& host) { return host.hub.reserve_room(room, world); });
    if (!fault.empty()) throw HttpError{http_status::unprocessable, fault};

    const std::string running = name_of(*rooms.now(room)->world);
    if (!world.empty() && !same_name(running, world_name(world))) {
        throw HttpError{http_status::conflict, "the room runs " + in_quotes(running) +
                                                   " already; the command change_level moves it on"};
    }
    return json_reply({{"name", room}, {"world", running}});
}

HttpReply give_command(TickThread& tick_thread, const std::string& room, const Command& command) {
    using Result = std::optional<CommandResult>;
    const auto give = [room, command](const AdminHost& host, const TickThread::Deliver<Result>& deliver) {
        // A designer tries the wiring before anybody has joined. Any other name is more likely a slip.
        if (!host.hub.has_room(room)) {
            if (room != default_room || host.hub.draining()) return deliver(std::nullopt);
            host.hub.keep_room(room);
        }
        host.hub.command(room, command, deliver);
    };
    const Result result = tick_thread.await<Result>(give, patience_for_a_save);
    if (!result) throw no_such_room(room);
    if (!result->error.empty()) throw HttpError{http_status::unprocessable, result->error};
    Json json = Json::object();
    if (result->entity != EntityId::None) json["entity_id"] = result->entity;
    return json_reply(json);
}

HttpReply post_command(TickThread& tick_thread, const HttpRequest& request) {
    const CommandRequest asked = read_command_request(request);
    return give_command(tick_thread, asked.room, asked.command);
}

HttpReply post_kick(TickThread& tick_thread, const HttpRequest& request) {
    const RequestBody body{request, {"room", "player", "reason"}};
    const Command kick{.verb = Verb::Kick, .player = body.ref("player"), .name = body.text("reason")};
    if (kick.player.empty()) throw HttpError{http_status::bad_request, "'player' is missing"};
    return give_command(tick_thread, body.text("room", default_room), kick);
}

HttpReply post_reload(TickThread& tick_thread, const HttpRequest& request) {
    const RequestBody no_keys{request, {}};
    const auto fault = tick_thread.await<std::string>(
        [](const AdminHost& host, const TickThread::Deliver<std::string>& deliver) { host.reload(deliver); },
        patience_for_a_load);
    if (!fault.empty()) throw HttpError{http_status::unprocessable, fault};
    return {"{}"};
}

HttpReply post_drain(TickThread& tick_thread, const HttpRequest& request) {
    const RequestBody no_keys{request, {}};
    return json_reply(tick_thread.read<Json>([](const AdminHost& host) {
        host.drain();
        return Json{{"sessions", host.hub.counts().sessions}};
    }));
}

HttpReply post_token(TickThread& tick_thread, const HttpRequest& request) {
    constexpr std::array<std::string_view, 2> roles{"player", "trusted"};
    constexpr float usual_life = 300;
    constexpr float longest_life = 366 * 24 * 3600;
    const RequestBody body{request, {"player", "room", "role", "expires_in", "world"}};
    const Grant grant{.player = body.required_text("player"),
                      .room = body.text("room", default_room),
                      .role = static_cast<Role>(body.choice("role", roles, roles.front())),
                      .world = body.text("world")};
    const auto fault = tick_thread.read<std::string>(
        [world = grant.world](const AdminHost& host) { return host.hub.choose_world(world).error; });
    if (!fault.empty()) throw HttpError{http_status::unprocessable, fault};
    const auto expires = static_cast<std::uint64_t>(std::time(nullptr)) +
                         static_cast<std::uint64_t>(body.number("expires_in", usual_life, 1, longest_life));

    const auto keys = tick_thread.read<std::vector<Key>>([](const AdminHost& host) { return host.keys; });
    if (keys.empty())
        throw HttpError{http_status::conflict, "the server has no --key-file, and takes no tokens"};
    try {
        Json json;
        json["token"] = mint_token(keys.front(), grant, expires);
        json["expires"] = expires;
        return json_reply(json);
    } catch (const SealError& error) {
        throw HttpError{http_status::bad_request, error.what()};
    }
}

void require_shown(const RoomView& room, const HttpRequest& request) {
    if (room.serial == request.parameter("serial")) return;
    throw HttpError{http_status::conflict,
                    "not sent: the room has begun again since the moment that the page shows"};
}

}  // namespace

void add_server_routes(std::vector<Route>& routes, TickThread& tick_thread, LiveRooms& rooms) {
    using Answer = HttpReply (*)(TickThread&, const HttpRequest&);
    const auto add = [&](const std::string& method, const std::string& path, Answer answer) {
        routes.push_back({method, path, std::bind_front(answer, std::ref(tick_thread))});
    };
    add("GET", "/v1/status", get_status);
    add("GET", "/v1/rooms", get_rooms);
    routes.push_back(
        {"POST", "/v1/rooms", std::bind_front(post_room, std::ref(tick_thread), std::ref(rooms))});
    add("POST", "/v1/commands", post_command);
    add("POST", "/v1/kick", post_kick);
    add("POST", "/v1/reload", post_reload);
    add("POST", "/v1/drain", post_drain);
    add("POST", "/v1/tokens", post_token);

    add_room_routes(routes,
                    [&rooms](const HttpRequest& request) { return rooms.now(request.parameter("room")); });
    add_live_inspector_routes(routes, tick_thread, rooms);
    add_console_route(routes);

    // The page's commands are meant for the room that it shows, whose ids another may have given to other
    // things.
    routes.push_back(
        {"POST", "/v1/inspector/console", [&rooms, console = routes.back()](const HttpRequest& request) {
             require_shown(*rooms.now(request.parameter("room")), request);
             return console.answer(request);
         }});
}

}  // namespace ilk
