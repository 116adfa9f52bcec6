#include "server/admin/routes/command_request.hpp"

#include <algorithm>
#include <array>

#include "server/room/command_table.hpp"
#include "server/session/hub_options.hpp"

namespace ilk {
namespace {

using Member = CommandKey::Member;

constexpr float longest_delay = 24 * 3600;
constexpr std::array members{Member::Target, Member::Name,  Member::Detail,   Member::Payload,
                             Member::At,     Member::Delay, Member::Rotation, Member::Group};

std::vector<std::string_view> keys_of_any_verb() {
    std::vector<std::string_view> keys{"room", "verb", "player"};
    for (const Member member : members) {
        keys.push_back(name_of(member));
    }
    for (const CommandRow& row : command_rows()) {
        for (const CommandKey& key : row.keys) {
            if (std::ranges::find(keys, key.name) == keys.end()) keys.push_back(key.name);
        }
    }
    return keys;
}

const CommandRow& row_in(const RequestBody& body) {
    std::vector<std::string_view> verbs;
    std::ranges::transform(command_rows(), std::back_inserter(verbs), &CommandRow::name);
    return command_rows()[body.choice("verb", verbs)];
}

std::string_view key_for(Member member, const CommandRow& row, const RequestBody& body) {
    // The member `name` is a spawn's template, and the key `name` is what the copy is called.
    if (row.verb == Verb::Spawn && member == Member::Detail && !body.has("template")) return name_of(member);
    const auto key = std::ranges::find(row.keys, member, &CommandKey::member);
    return key != row.keys.end() && body.has(key->name) ? key->name : name_of(member);
}

}  // namespace

CommandRequest read_command_request(const HttpRequest& request) {
    const RequestBody body{request, keys_of_any_verb()};
    const CommandRow& row = row_in(body);
    const auto key = [&](Member member) { return std::string{key_for(member, row, body)}; };

    std::vector<std::string_view> keys_read{"room", "verb", "player"};
    for (const Member member : members) {
        keys_read.push_back(key_for(member, row, body));
    }
    body.allow_only(keys_read, "this " + std::string{row.name});

    // Whoever means only to turn a thing must not send it to the origin.
    if (row.verb == Verb::Teleport && body.has("rotation") && !body.has(key(Member::At))) {
        throw HttpError{http_status::bad_request, "'at' is missing"};
    }
    return {body.text("room", default_room),
            {.verb = row.verb,
             .player = body.ref("player"),
             .target = body.ref(key(Member::Target)),
             .name = body.text(key(Member::Name)),
             .detail = body.text(key(Member::Detail)),
             .value = body.value(key(Member::Payload)),
             .at = body.point(key(Member::At)),
             .delay = body.number("delay", 0, 0, longest_delay),
             .rotation = body.rotation("rotation"),
             .group = body.text("group")}};
}

}  // namespace ilk
