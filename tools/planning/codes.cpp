#include "tools/planning/codes.hpp"

#include <algorithm>

#include "protocol/messages.hpp"

namespace ilk {
namespace {

constexpr std::size_t most_codes = 16;
/// On anything but a player, a shorter value is more likely a count than a code.
constexpr std::size_t shortest_shown_code = 3;

void learn_one(Codes& codes, const Value& value) {
    const bool can_be_typed = type_of(value) >= ValueType::Int && type_of(value) <= ValueType::Text;
    if (!can_be_typed || text_of(value).empty() || std::ranges::count(codes, value) > 0) return;
    if (codes.size() == most_codes) codes.erase(codes.begin());
    codes.push_back(value);
}

/// Its numbers, and its last word. A script may want a number as text.
void learn_sentence(Codes& codes, std::string_view text) {
    constexpr std::size_t fewest_words = 3;
    const auto words = words_of(text, " .,:;!?'\"()\n");
    if (words.size() >= fewest_words) learn_one(codes, std::string{words.back()});
    for (const std::string_view word : words) {
        if (word.find_first_of("0123456789") == std::string_view::npos) continue;
        learn_one(codes, text_value(word));
        learn_one(codes, std::string{word});
    }
}

void learn(Codes& codes, const Value& value) {
    if (text_of(value).size() > max_value_bytes) return;
    learn_one(codes, value);
    if (const auto* text = std::get_if<std::string>(&value)) learn_sentence(codes, *text);
}

void learn_variables(Codes& codes, const Entity& entity, const Table& known) {
    for (const auto& [name, value] : entity.variables) {
        const auto before = known.find(name);
        const bool is_new = before == known.end() || before->second != value;
        if (is_new && (is_player(entity) || text_of(value).size() >= shortest_shown_code))
            learn(codes, value);
    }
}

void read_what_is_on(Codes& codes, const Entity& note) {
    learn_variables(codes, note, {});
    for (const auto& [key, value] : note.blueprint->data) {
        if (text_of(value).size() >= shortest_shown_code) learn(codes, value);
    }
    for (const Side& side : note.blueprint->sides) {
        for (const Action& action : side.actions) {
            learn_sentence(codes, action.prompt);
        }
    }
}

}  // namespace

void learn_own_codes(Codes& codes, const Entity& player) {
    learn_variables(codes, player, {});
}

void learn_codes(Codes& codes, const Room& room, const Influence& influence) {
    const EntityStore& entities = room.scene().entities;
    // What a keypad knows is the answer, and no hint.
    const auto shown = [&](EntityId id) {
        const Entity* entity = entities.find(id);
        return entity && !entity->secret && !influence.bearing_of(*entity).takes_argument ? entity : nullptr;
    };
    for (const auto& [id, before] : entities.changes()) {
        const Entity* entity = shown(id);
        if (entity && (before || is_player(*entity)))
            learn_variables(codes, *entity, before ? before->variables : Table{});
    }
    for (const RoomEvent& event : room.events()) {
        const auto* notice = std::get_if<Notice>(&event);
        const Entity* cued =
            notice && notice->kind == Notice::Kind::Cue ? entities.find(notice->entity) : nullptr;
        if (cued && !cued->secret) learn(codes, notice->value);
        const auto* verdict = std::get_if<Verdict>(&event);
        const Entity* used =
            verdict && verdict->outcome == Outcome::Committed ? shown(verdict->entity) : nullptr;
        if (used && !is_player(*used)) read_what_is_on(codes, *used);
    }
}

}  // namespace ilk
