#include "server/script/pattern.hpp"

#include <algorithm>
#include <array>
#include <locale>

namespace ilk::lua {
namespace {

constexpr std::size_t max_captures = 32;
/// Each is a level of recursion.
constexpr int max_repeats = 200;

/// Whether `letter` is one of those that `%name` stands for. These go by ASCII, whatever the locale.
bool is_in_class(char name, char letter) {
    using Type = std::ctype<char>;
    constexpr std::string_view names = "acdglpsuwxACDGLPSUWX";
    constexpr std::array<Type::mask, names.size() / 2> masks{
        Type::alpha, Type::cntrl, Type::digit, Type::graph, Type::lower,
        Type::punct, Type::space, Type::upper, Type::alnum, Type::xdigit};
    const std::size_t index = names.find(name);
    if (index == std::string_view::npos) return name == letter;
    const bool is_one =
        (Type::classic_table()[static_cast<unsigned char>(letter)] & masks[index % masks.size()]) != 0;
    return is_one == (index < masks.size());
}

/// `members` is what stands between the brackets, after any `^`.
bool is_in_set(std::string_view members, char letter) {
    const auto code = [](char one) { return static_cast<unsigned char>(one); };
    for (std::size_t at = 0; at < members.size(); ++at) {
        if (members[at] == '%' && at + 1 < members.size()) {
            if (is_in_class(members[++at], letter)) return true;
        } else if (at + 2 < members.size() && members[at + 1] == '-') {
            if (code(members[at]) <= code(letter) && code(letter) <= code(members[at + 2])) return true;
            at += 2;
        } else if (members[at] == letter) {
            return true;
        }
    }
    return false;
}

std::string_view take_front(std::string_view& text, std::size_t count) {
    const std::string_view front = text.substr(0, count);
    text.remove_prefix(front.size());
    return front;
}

}  // namespace

Matcher::Matcher(lua_State* state, std::string_view text, std::string_view pattern)
    : state_(state), box_(Sandbox::of(state)), text_(text) {
    box_.spend(20 + 2 * std::ssize(pattern));
    int repeats = 0;
    while (!pattern.empty()) {
        items_.push_back(read_item(pattern));
        if (items_.back().repeat != 0) ++repeats;
    }
    if (!unclosed_.empty()) raise(state_, "the pattern has a '(' that is never closed");
    if (repeats > max_repeats || captures_.size() > max_captures) raise(state_, "the pattern is too complex");
}

std::string_view Matcher::read_letters(std::string_view& pattern) const {
    if (pattern == "%") raise(state_, "the pattern ends with '%'");
    if (pattern.front() != '[') return take_front(pattern, pattern.front() == '%' ? 2 : 1);

    // The first member may be a `]`.
    const std::size_t first = pattern.starts_with("[^") ? 2 : 1;
    for (std::size_t at = first; at < pattern.size(); ++at) {
        if (pattern[at] == ']' && at > first) return take_front(pattern, at + 1);
        if (pattern[at] == '%') ++at;
    }
    raise(state_, "the pattern has a '[' that is never closed");
}

Matcher::Item Matcher::read_bracket(std::string_view& pattern) {
    if (take_front(pattern, 1) == "(") {
        unclosed_.push_back(captures_.size());
        captures_.push_back({.is_position = pattern.starts_with(')')});
        return {.kind = Kind::Open, .capture = unclosed_.back()};
    }
    if (unclosed_.empty()) raise(state_, "the pattern has a ')' that closes nothing");
    const Item item{.kind = Kind::Close, .capture = unclosed_.back()};
    unclosed_.pop_back();
    return item;
}

Matcher::Item Matcher::read_item(std::string_view& pattern) {
    if (pattern.front() == '(' || pattern.front() == ')') return read_bracket(pattern);
    if (pattern == "$") return {Kind::End, take_front(pattern, 1)};

    Item item{.letters = read_letters(pattern)};
    if (item.letters == "%b") {
        if (pattern.size() < 2) raise(state_, "the pattern needs two letters after '%b'");
        return {Kind::Balanced, take_front(pattern, 2)};
    }
    if (item.letters == "%f") {
        if (!pattern.starts_with('[')) raise(state_, "the pattern needs '[' after '%f'");
        return {Kind::Frontier, read_letters(pattern)};
    }
    if (item.letters.front() == '%' && is_in_class('d', item.letters.back())) {
        const auto capture = static_cast<std::size_t>(item.letters.back() - '1');
        if (capture >= captures_.size() || std::ranges::count(unclosed_, capture) > 0) {
            raise(state_, "the pattern has no capture " + std::string{item.letters} + " to repeat");
        }
        return {.kind = Kind::SameAsCapture, .capture = capture};
    }
    if (pattern.substr(0, 1).find_first_of("?*+-") == 0) item.repeat = take_front(pattern, 1).front();
    return item;
}

bool Matcher::allows(const Item& item, char letter) const {
    const std::string_view letters = item.letters;
    box_.spend(1 + std::ssize(letters) / 2);
    if (letters.size() == 1) return letters.front() == '.' || letters.front() == letter;
    if (letters.front() == '%') return is_in_class(letters.back(), letter);
    const bool is_negated = letters[1] == '^';
    const std::size_t first = is_negated ? 2 : 1;
    return is_in_set(letters.substr(first, letters.size() - first - 1), letter) != is_negated;
}

bool Matcher::allows_at(const Item& item, std::size_t at) const {
    return at < text_.size() && allows(item, text_[at]);
}

std::optional<std::size_t> Matcher::pass_balanced(const Item& item, std::size_t at) const {
    if (!text_.substr(at).starts_with(item.letters.front())) return std::nullopt;
    int open = 1;
    while (++at < text_.size()) {
        box_.spend(1);
        if (text_[at] == item.letters.back()) {
            if (--open == 0) return at + 1;
        } else if (text_[at] == item.letters.front()) {
            ++open;
        }
    }
    return std::nullopt;
}

/// For an item that does not repeat: where the text goes on after it.
std::optional<std::size_t> Matcher::pass(const Item& item, std::size_t at) {
    const auto if_so = [](bool holds, std::size_t next) {
        return holds ? std::optional{next} : std::nullopt;
    };
    switch (item.kind) {
        case Kind::Letter:
            return if_so(allows_at(item, at), at + 1);
        case Kind::Open:
            return captures_[item.capture].begin = at;
        case Kind::Close:
            return captures_[item.capture].end = at;
        case Kind::Balanced:
            return pass_balanced(item, at);
        case Kind::Frontier:
            return if_so(!allows(item, at == 0 ? '\0' : text_[at - 1]) &&
                             allows(item, at == text_.size() ? '\0' : text_[at]),
                         at);
        case Kind::SameAsCapture: {
            const Capture& capture = captures_[item.capture];
            const std::string_view earlier = text_.substr(capture.begin, capture.end - capture.begin);
            box_.spend(std::ssize(earlier) / 16);
            return if_so(!capture.is_position && text_.substr(at).starts_with(earlier), at + earlier.size());
        }
        case Kind::End:
            return if_so(at == text_.size(), at);
    }
    return std::nullopt;
}

std::optional<std::size_t> Matcher::match_repeated(std::size_t index, std::size_t at) {
    const Item& item = items_[index];
    if (item.repeat == '-') {
        for (;; ++at) {
            if (const auto end = match_from(index + 1, at)) return end;
            if (!allows_at(item, at)) return std::nullopt;
        }
    }

    const std::size_t most = item.repeat == '?' ? 1 : text_.size();
    std::size_t count = 0;
    while (count < most && allows_at(item, at + count)) {
        ++count;
    }
    for (; count > 0; --count) {
        if (const auto end = match_from(index + 1, at + count)) return end;
    }
    return item.repeat == '+' ? std::nullopt : match_from(index + 1, at);
}

std::optional<std::size_t> Matcher::match_from(std::size_t index, std::size_t at) {
    for (; index < items_.size(); ++index) {
        box_.spend(1);
        if (items_[index].repeat != 0) return match_repeated(index, at);
        const std::optional<std::size_t> next = pass(items_[index], at);
        if (!next) return std::nullopt;
        at = *next;
    }
    return at;
}

}  // namespace ilk::lua
