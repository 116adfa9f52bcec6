#include "server/world/toml_node.hpp"

#include <toml++/toml.h>

#include <algorithm>
#include <cmath>
#include <set>
#include <sstream>

#include "server/world/source_files.hpp"

namespace ilk {
namespace {

const toml::node& as_toml(const void* node) {
    return *static_cast<const toml::node*>(node);
}

std::string range_text(NumberRange range) {
    std::ostringstream text;
    text.precision(10);
    text << " from " << range.least << " to " << range.most;
    return text.str();
}

}  // namespace

struct TomlNode::Document {
    std::string file;
    toml::table root;
    bool is_property = false;
};

TomlNode::TomlNode(std::shared_ptr<const Document> document, const void* node, std::string key)
    : document_(std::move(document)), node_(node), key_(std::move(key)) {}

TomlNode TomlNode::parse(std::string_view text, std::string file, TomlCounts* counts) {
    TomlCounts own;
    survey_toml(text, file, counts ? *counts : own);
    return parse_surveyed(text, std::move(file), false);
}

TomlNode TomlNode::parse_property(std::string_view text, const std::string& file) {
    text.remove_prefix(std::min(text.find_first_not_of(" \t\r\n"), text.size()));
    TomlCounts counts;
    survey_toml(text, file, counts);
    const auto parse_value = [&](const std::string& value) {
        return parse_surveyed("interlock = " + value, file, true).at("interlock");
    };
    if (text.starts_with('{')) return parse_value(std::string{text});
    try {
        return parse_surveyed(text, file, true);
    } catch (const FileError&) {
        if (text.find('\n') != std::string_view::npos) throw;
        if (text.find('=') == std::string_view::npos) {
            throw FileError{{file},
                            "the property 'interlock' must be text such as class = \"door\", and is " +
                                in_quotes(text.substr(0, 60))};
        }
        return parse_value('{' + std::string{text} + '}');
    }
}

TomlNode TomlNode::parse_surveyed(std::string_view text, std::string file, bool is_property) {
    auto document = std::make_shared<Document>(Document{.file = std::move(file), .is_property = is_property});
    try {
        document->root = toml::parse(text);
    } catch (const toml::parse_error& error) {
        const int line = std::max(1, static_cast<int>(error.source().begin.line));
        const std::string doubt = is_property || has_extension(document->file, ".toml")
                                      ? ""
                                      : "; this does not seem to be TOML, and only a .glb, .gltf, .vmf or "
                                        ".ent file is read as a map";
        const bool is_bare_word = error.description().ends_with("could not determine value type");
        throw FileError{
            {document->file, line},
            std::string{error.description()} + (is_bare_word ? "; text goes in quotes" : "") + doubt};
    }
    const toml::node* root = &document->root;
    return {std::move(document), root, {}};
}

FilePlace TomlNode::place() const {
    return {document_->file, std::max(1, static_cast<int>(as_toml(node_).source().begin.line))};
}

void TomlNode::fail(const std::string& cause) const {
    throw FileError{place(), cause};
}

void TomlNode::fail_as_not(std::string_view wanted) const {
    std::ostringstream found;
    as_toml(node_).visit([&](const auto& node) { found << node; });
    fail(in_quotes(key_) + " must be " + std::string{wanted} + ", not " +
         (is_table()  ? "a table"
          : is_text() ? "the text " + in_quotes(text())
                      : in_quotes(found.str())));
}

void TomlNode::allow_only(std::span<const std::string_view> keys) const {
    std::set<std::string, NameOrder> seen;
    for (const TomlNode& member : members()) {
        const auto is_it = [&](std::string_view key) { return same_name(key, member.key()); };
        if (std::ranges::none_of(keys, is_it)) member.fail(unknown_name("key", member.key(), keys));
        if (!seen.insert(member.key()).second) member.fail(in_quotes(member.key()) + " is given twice");
    }
}

void TomlNode::allow_only(std::initializer_list<std::string_view> keys) const {
    allow_only(std::span{keys.begin(), keys.size()});
}

std::optional<TomlNode> TomlNode::find(std::string_view key) const {
    if (!is_table()) fail_as_not("a table");
    for (const auto& [name, node] : *as_toml(node_).as_table()) {
        if (same_name(name.str(), key)) return TomlNode{document_, &node, std::string{name.str()}};
    }
    return std::nullopt;
}

TomlNode TomlNode::at(std::string_view key) const {
    std::optional<TomlNode> found = find(key);
    if (found) return std::move(*found);
    const std::string which = key_.ends_with('s') ? "this entry of " : "this ";
    fail((key_.empty() ? "the file" : which + in_quotes(key_)) + " needs " + in_quotes(key));
}

std::vector<TomlNode> TomlNode::members() const {
    if (!is_table()) fail_as_not("a table");
    std::vector<TomlNode> found;
    for (const auto& [name, node] : *as_toml(node_).as_table()) {
        found.push_back({document_, &node, std::string{name.str()}});
    }
    std::ranges::stable_sort(found, [](const TomlNode& left, const TomlNode& right) {
        return as_toml(left.node_).source().begin < as_toml(right.node_).source().begin;
    });
    return found;
}

std::vector<TomlNode> TomlNode::list(std::string_view key) const {
    const std::optional<TomlNode> node = find(key);
    return node ? node->items() : std::vector<TomlNode>{};
}

bool TomlNode::flag_or(std::string_view key, bool otherwise) const {
    const std::optional<TomlNode> node = find(key);
    return node ? node->flag() : otherwise;
}

float TomlNode::number_or(std::string_view key, float otherwise, NumberRange range) const {
    const std::optional<TomlNode> node = find(key);
    return node ? static_cast<float>(node->number(range)) : otherwise;
}

std::int32_t TomlNode::integer_or(std::string_view key, std::int32_t otherwise, NumberRange range) const {
    const std::optional<TomlNode> node = find(key);
    return node ? static_cast<std::int32_t>(node->integer(range)) : otherwise;
}

std::string TomlNode::text_or(std::string_view key, std::string otherwise) const {
    const std::optional<TomlNode> node = find(key);
    return node ? node->text() : std::move(otherwise);
}

Vec3 TomlNode::vector_or(std::string_view key, const Vec3& otherwise) const {
    const std::optional<TomlNode> node = find(key);
    return node ? node->vector() : otherwise;
}

bool TomlNode::is_table() const {
    return as_toml(node_).is_table();
}

bool TomlNode::is_list() const {
    return as_toml(node_).is_array();
}

bool TomlNode::is_text() const {
    return as_toml(node_).is_string();
}

std::vector<TomlNode> TomlNode::items() const {
    if (!is_list()) return {*this};
    std::vector<TomlNode> found;
    for (const toml::node& item : *as_toml(node_).as_array()) {
        found.push_back({document_, &item, key_});
    }
    return found;
}

bool TomlNode::flag() const {
    if (document_->is_property && as_toml(node_).is_integer()) return integer({0, 1}) == 1;
    if (!as_toml(node_).is_boolean()) fail_as_not("true or false");
    return as_toml(node_).as_boolean()->get();
}

double TomlNode::number(NumberRange range) const {
    const toml::node& node = as_toml(node_);
    if (!node.is_number()) fail_as_not("a number");
    const double found =
        node.is_integer() ? static_cast<double>(node.as_integer()->get()) : node.as_floating_point()->get();
    if (std::isnan(found) || found < range.least || found > range.most) {
        fail_as_not("a number" + range_text(range));
    }
    return found;
}

std::int64_t TomlNode::integer(NumberRange range) const {
    constexpr double most_exact = 0x1p53;
    const double found = number(range);
    if (const auto* whole = as_toml(node_).as_integer()) return whole->get();
    if (found != std::trunc(found) || std::abs(found) > most_exact) fail_as_not("a whole number");
    return static_cast<std::int64_t>(found);
}

std::string TomlNode::text() const {
    if (!is_text()) fail_as_not("text in quotes");
    return as_toml(node_).as_string()->get();
}

Vec3 TomlNode::vector() const {
    const std::vector<TomlNode> parts = items();
    if (parts.size() != 3) fail_as_not("three numbers, such as [1, 0, 2]");
    constexpr NumberRange inside{-world_radius, world_radius};
    return {parts[0].number(inside), parts[1].number(inside), parts[2].number(inside)};
}

Value TomlNode::rotation() const {
    if (!is_list()) return static_cast<float>(number());
    const std::vector<TomlNode> parts = items();
    if (parts.size() != 4) return vector();
    const auto part = [&](std::size_t index) { return static_cast<float>(parts[index].number({-1, 1})); };
    return Quat{part(3), part(0), part(1), part(2)};
}

std::size_t TomlNode::choice(std::span<const std::string_view> names) const {
    const std::string name = text();
    const auto found =
        std::ranges::find_if(names, [&](std::string_view one) { return same_name(one, name); });
    if (found == names.end()) fail(unknown_name(key_, name, names));
    return static_cast<std::size_t>(found - names.begin());
}

Value TomlNode::value() const {
    const toml::node& node = as_toml(node_);
    constexpr NumberRange of_32_bits{INT32_MIN, INT32_MAX};
    if (node.is_boolean()) return flag();
    if (node.is_integer()) return static_cast<std::int32_t>(integer(of_32_bits));
    if (node.is_number()) return static_cast<float>(number());
    if (is_list()) return vector();
    if (!is_text()) fail_as_not("true, false, a number, text or three numbers");
    return text();
}

Value TomlNode::value_or_spelling() const {
    const toml::node& node = as_toml(node_);
    const auto is_modest = [](const toml::node& one, double most) {
        return one.is_number() && std::abs(one.value_or(HUGE_VAL)) <= most;
    };
    const auto is_coordinate = [&](const toml::node& part) { return is_modest(part, world_radius); };
    const toml::array* parts = node.as_array();
    const bool is_vector =
        parts && parts->size() == 3 && std::all_of(parts->begin(), parts->end(), is_coordinate);
    if (node.is_boolean() || is_text() || is_vector || is_modest(node, NumberRange{}.most)) return value();
    if (is_list() || is_table()) return {};

    std::ostringstream spelling;
    node.visit([&](const auto& typed) { spelling << typed; });
    return spelling.str();
}

}  // namespace ilk
