#include "server/store/timeline.hpp"

#include <algorithm>

#include "server/room/command_table.hpp"
#include "shared/base/overloaded.hpp"
#include "shared/entity/state/entity_class.hpp"

namespace ilk {
namespace {

std::string in_brackets(const std::string& text) {
    return text.empty() ? "" : " (" + text + ')';
}

std::string refusal_text(const Refusal& why) {
    if (!why) return "";
    std::string text = ": " + std::string{name_of(why.reason)} + in_brackets(why.fail);
    if (why.measured != 0 || why.limit != 0)
        text += ", " + number_text(why.measured) + " against " + number_text(why.limit);
    return text;
}

std::string use_text(const Scene& scene, EntityId user, RequestNumber request, EntityId entity) {
    return entity_label(scene, user) + "'s use " + std::to_string(request) + " of " +
           entity_label(scene, entity);
}

std::string phase_text(const UsePhase& phase) {
    if (phase.phase == Phase::Moving) return " starts";
    if (phase.phase == Phase::Acting) return " acts";
    return phase.interrupted ? " breaks off" : " ends";
}

std::string verdict_text(const Verdict& verdict) {
    const bool was_declined = verdict.outcome == Outcome::Committed && !verdict.accepted;
    return " is " + std::string{name_of(verdict.outcome)} + refusal_text(verdict.why) +
           (was_declined ? ", but the entity did not accept it" : "");
}

std::string notice_text(const Scene& scene, const Notice& notice) {
    const std::string entity = entity_label(scene, notice.entity);
    const std::string by =
        notice.activator == EntityId::None ? "" : " by " + entity_label(scene, notice.activator);
    switch (notice.kind) {
        case Notice::Kind::Used:
            return entity + " is used" + by;
        case Notice::Kind::Output:
            return entity + " fires " + notice.name + in_brackets(text_of(notice.value)) +
                   (by.empty() ? "" : ", set off" + by);
        case Notice::Kind::State:
            return entity + " is " + notice.name;
        case Notice::Kind::Item:
            return entity + " has " + text_of(notice.value) + ' ' + notice.name;
        case Notice::Kind::Variable:
            return entity + "'s " + notice.name + " is set" + in_brackets(text_of(notice.value));
        case Notice::Kind::Tag:
            return entity + (notice.value == Value{true} ? " gets the tag " : " loses the tag ") +
                   notice.name;
        case Notice::Kind::Touch:
            return entity + " is touched" + by;
        case Notice::Kind::Untouch:
            return entity + " is left" + by;
        case Notice::Kind::Teleport:
            return entity + " is teleported";
        case Notice::Kind::Place:
            if (notice.activator == EntityId::None) return entity + " leaves its slot";
            return entity + " goes to " + entity_label(scene, notice.activator) + "'s " + notice.name + ' ' +
                   text_of(notice.value);
        case Notice::Kind::Cue:
            return entity + " gets the cue " + notice.name + in_brackets(text_of(notice.value));
        case Notice::Kind::Print:
            return entity + " prints " + notice.name;
        case Notice::Kind::Level:
            return "the room is to move on to the level " + notice.name;
        case Notice::Kind::Problem:
            break;
    }
    return (notice.entity == EntityId::None ? "problem: " : "problem with " + entity + ": ") + notice.name;
}

std::string command_text(const Scene& scene, const Command& command) {
    std::string text = "command " + std::string{name_of(command.verb)};
    const auto add = [&](const std::string& key, const std::string& value) {
        if (!value.empty()) text += ' ' + key + '=' + value;
    };
    const auto ref_text = [&](const Ref& ref) {
        return ref.id == EntityId::None ? ref.name : entity_label(scene, ref.id);
    };
    add("player", ref_text(command.player));
    add("target", ref_text(command.target));
    add("name", command.name);
    add("detail", command.detail);
    add("value", text_of(command.value));
    if (command.at != Vec3{0}) add("at", text_of(command.at));
    if (command.delay != 0) add("delay", number_text(command.delay));
    add("rotation", text_of(command.rotation));
    add("group", command.group);
    return text;
}

}  // namespace

std::string as_one_line(std::string text) {
    std::ranges::replace_if(text, [](unsigned char letter) { return letter < ' ' || letter == '\x7f'; }, '?');
    return text;
}

std::string entity_label(const Scene& scene, EntityId id) {
    const Entity* entity = scene.entities.find(id);
    return entity ? entity_label(*entity) : "entity #" + text_of(id);
}

std::string describe_event(const Scene& scene, const RoomEvent& event) {
    const Overloaded describe{
        [&](const Joined& joined) { return entity_label(scene, joined.player) + " joins"; },
        [&](const Left& left) {
            return entity_label(scene, left.player) + " leaves" + in_brackets(left.reason);
        },
        [&](const UsePhase& phase) {
            return use_text(scene, phase.user, phase.request, phase.entity) + phase_text(phase);
        },
        [&](const Verdict& verdict) {
            return use_text(scene, verdict.user, verdict.request, verdict.entity) + verdict_text(verdict);
        },
        [&](const Notice& notice) { return notice_text(scene, notice); },
        [&](const Correction& correction) {
            return entity_label(scene, correction.player) + " is put at " + text_of(correction.pose.feet) +
                   refusal_text(correction.why);
        },
        [&](const AimShown& shown) {
            return entity_label(scene, shown.player) + " is shown " + std::to_string(shown.shapes.size()) +
                   " aiming shapes";
        },
        [](const CommandResult& result) {
            return result.error.empty() ? "a command is carried out" : "a command fails: " + result.error;
        },
    };
    return as_one_line(std::visit(describe, event));
}

std::string describe_input(const Scene& scene, const RoomInput& input) {
    const Overloaded describe{
        [&](const Leave& leave) {
            return leave.may_return ? entity_label(scene, leave.player) + " loses its link" : "";
        },
        [&](const CommandInput& given) { return command_text(scene, given.command); },
        [&](const Stall& stall) {
            return "the server stood still for " + number_text(scene.settings().seconds_in(stall.ticks)) +
                   " s";
        },
        [](const Suspend& suspend) {
            return suspend.why.empty() ? "uses go on" : "uses are suspended: " + suspend.why;
        },
        [](const auto&) { return std::string{}; },
    };
    return as_one_line(std::visit(describe, input));
}

}  // namespace ilk
