#include "server/admin/console/console.hpp"

#include <iomanip>
#include <sstream>

#include "protocol/enet/endpoint.hpp"
#include "server/admin/console/console_commands.hpp"
#include "server/admin/http/request_body.hpp"
#include "server/admin/views/room_json.hpp"

namespace ilk {
namespace {

using Words = std::vector<std::string>;

Words quoted_words_of(std::string_view line) {
    std::istringstream stream{std::string{line}};
    Words words;
    for (std::string word; stream >> std::ws && !stream.eof(); words.push_back(word)) {
        if (!(stream >> std::quoted(word)))
            throw HttpError{http_status::bad_request, "a quote is not closed"};
    }
    return words;
}

std::string usage_of(const ConsoleCommand& command) {
    std::string usage{command.name};
    for (const ConsoleArgument& argument : command.arguments) {
        usage += ' ' + (argument.optional ? '[' + argument.label + ']' : argument.label);
    }
    return usage;
}

std::string help_text() {
    std::vector<Words> rows;
    for (const ConsoleCommand& command : console_commands()) {
        rows.push_back({usage_of(command), std::string{command.help}});
    }
    rows.push_back({"as PLAYER COMMAND", "Give a command with that player as its activator"});
    return columns_text(rows);
}

const ConsoleCommand& command_named(const std::string& name) {
    for (const ConsoleCommand& command : console_commands()) {
        if (same_name(name, command.name)) return command;
    }
    throw HttpError{http_status::bad_request,
                    "there is no command " + in_quotes(name) + "; `help` lists them"};
}

/// One number, or a list of several. Anything else stays text, for the route to refuse by name.
Json numbers_in(const std::string& typed) {
    std::string spaced = typed;
    std::ranges::replace(spaced, ',', ' ');
    std::istringstream stream{spaced};
    Json numbers = Json::array();
    for (double number = 0; stream >> std::ws && !stream.eof(); numbers.push_back(number)) {
        if (!(stream >> number)) return typed;
    }
    if (numbers.empty()) return typed;
    if (numbers.size() > 1) return numbers;
    // An amount may be too large for a float to hold exactly.
    return Json::accept(typed) ? Json::parse(typed) : numbers.front();
}

void fill(Json& arguments, const ConsoleArgument& argument, const std::string& word) {
    using Kind = CommandKey::Kind;
    const std::string key{argument.key};
    const bool stays_text = argument.kind == Kind::Entity || argument.kind == Kind::Text ||
                            argument.kind == Kind::Name || argument.kind == Kind::Parameter;
    if (argument.kind == Kind::Rotation && word.empty()) return;
    if (argument.kind == Kind::Point) {
        arguments[key].push_back(numbers_in(word));
    } else if (argument.kind == Kind::Any) {
        arguments[key] = value_json(text_value(word));
    } else if (!stays_text) {
        arguments[key] = numbers_in(word);
    } else if (!word.empty()) {
        arguments[key] = word;
    }
}

Json arguments_of(const ConsoleCommand& command, Words words) {
    std::vector<const ConsoleArgument*> of_word;
    std::size_t needed = 0;
    for (const ConsoleArgument& argument : command.arguments) {
        of_word.insert(of_word.end(), argument.kind == CommandKey::Kind::Point ? 3 : 1, &argument);
        if (!argument.optional) needed = of_word.size();
    }
    // Nobody quotes a reason.
    while (words.size() > of_word.size() && !of_word.empty() && of_word.back()->label == "REASON") {
        words[words.size() - 2] += ' ' + words.back();
        words.pop_back();
    }
    if (words.size() > of_word.size() || words.size() < needed)
        throw HttpError{http_status::bad_request, "usage: " + usage_of(command)};

    Json arguments = Json::object();
    for (std::size_t index = 0; index < words.size(); ++index) {
        fill(arguments, *of_word[index], words[index]);
    }
    for (const auto& [key, text] : command.fixed) {
        arguments[key] = text;
    }
    return arguments;
}

/// One line's call of the routes. It keeps the request's query, which names a recording's tick.
class ConsoleLine {
public:
    ConsoleLine(const std::vector<Route>& routes, const HttpRequest& request, std::string room)
        : routes_(routes), request_(request), room_(std::move(room)) {}

    [[nodiscard]] std::string run(Words words) const {
        std::string activator;
        if (words.size() > 2 && same_name(words[0], "as")) {
            activator = words[1];
            words.erase(words.begin(), words.begin() + 2);
        }
        if (words.empty()) return "";
        if (same_name(words[0], "help")) return help_text();

        const ConsoleCommand& command = command_named(words[0]);
        Json arguments = arguments_of(command, {words.begin() + 1, words.end()});
        if (!activator.empty()) arguments.emplace("player", activator);
        if (command.route != "/v1/reload" && command.route != "/v1/drain") arguments["room"] = room_;

        const std::string text = command.print(call(command.route, arguments));
        return command.name == "status" ? text + "\nplayers:\n" + run({"players"}) : text;
    }

private:
    [[nodiscard]] Json call(std::string_view path, const Json& arguments) const {
        const auto route = std::ranges::find(routes_, path, &Route::path);
        if (route == routes_.end()) throw HttpError{http_status::conflict, "a recording cannot be changed"};
        HttpRequest request{request_.query, json_text(arguments)};
        if (route->method == "GET") {
            for (const auto& [key, value] : arguments.get_ref<const Json::object_t&>()) {
                request.query[key] = value.get<std::string>();
            }
        }
        return Json::parse(route->answer(request).body);
    }

    const std::vector<Route>& routes_;
    const HttpRequest& request_;
    std::string room_;
};

}  // namespace

void add_console_route(std::vector<Route>& routes) {
    routes.push_back({"POST", "/v1/console", [others = routes](const HttpRequest& request) {
                          const RequestBody body{request, {"room", "line"}};
                          const ConsoleLine line{others, request, body.text("room")};
                          return json_reply(
                              {{"output", line.run(quoted_words_of(body.required_text("line")))}});
                      }});
}

ConsoleAnswer send_console_line(const std::string& origin, const std::string& token, const std::string& room,
                                const std::string& line) {
    constexpr int longer_than_a_reload = 70;
    Json body;
    body["room"] = room;
    body["line"] = line;
    const HttpReply reply =
        call_http({origin, "POST", "/v1/console", json_text(body), token, longer_than_a_reload});
    const Json answer = Json::parse(reply.body, nullptr, false);
    const char* key = reply.status == http_status::ok ? "output" : "error";
    if (!answer.contains(key)) throw NetworkError{origin + " is not an Interlock server's admin port"};
    return {reply.status, answer.at(key).get<std::string>()};
}

}  // namespace ilk
