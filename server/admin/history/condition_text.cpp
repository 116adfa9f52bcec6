#include "server/admin/history/condition_text.hpp"

#include <array>

namespace ilk {
namespace {

std::string comparison_text(const Condition& condition) {
    constexpr std::array<std::string_view, 5> words{"", "below ", "at most ", "above ", "at least "};
    const bool is_number = type_of(condition.value) != ValueType::Text;
    return std::string{is_number ? words.at(static_cast<std::size_t>(condition.comparison)) : ""} +
           text_of(condition.value);
}

}  // namespace

std::string condition_text(const Condition& condition) {
    using Subject = Condition::Subject;
    const std::string to_be = condition.negated ? " not to be " : " to be ";
    const std::string to_have = condition.negated ? " not to have " : " to have ";
    const auto subject = [&](const std::string& otherwise) -> std::string {
        if (same_name(condition.entity, "!self")) return "the target";
        if (same_name(condition.entity, "!activator")) return "the player";
        std::string who = condition.entity.empty() ? otherwise : condition.entity;
        for (Condition inner : condition.where) {
            inner.entity = "those found";
            who += " (only " + condition_text(inner) + ')';
        }
        return who;
    };
    switch (condition.subject) {
        case Subject::Item:
            return subject("the player") + to_have + comparison_text(condition) + ' ' + condition.name;
        case Subject::Tag:
            return subject("the player") + to_have + "the tag " + condition.name;
        case Subject::State:
            return subject("the target") + to_be + text_of(condition.value);
        case Subject::Variable:
            return subject("the target") + "'s " + condition.name + to_be + comparison_text(condition);
        case Subject::Cooldown:
            return text_of(condition.value) + " s since its last use";
        case Subject::Holding:
            return subject("the player") + to_have + comparison_text(condition) + ' ' + condition.name +
                   " in hand";
        case Subject::HeldBy:
            return subject("the target") + to_be + "held by " + condition.name;
        case Subject::Script:
        case Subject::Hidden:
            break;
    }
    return "the script " + condition.name + " to agree";
}

}  // namespace ilk
