#include "server/world/hammer/conversion.hpp"

#include <algorithm>
#include <array>

#include "server/world/hammer/import.hpp"
#include "shared/entity/state/entity_class.hpp"

namespace ilk::hammer {
namespace {

Transform pose_in_game(const MapEntity& entity) {
    Transform pose = entity.pose();
    bool has_origin = entity.keys.contains("origin");
    for (const Brush& brush : entity.brushes) {
        if (brush.substance != Substance::Origin) continue;
        pose.at = brush.shape.bounds().centre();
        has_origin = true;
    }
    // With no origin its angles would swing it about the middle of the map, which no author means.
    return has_origin || entity.brushes.empty() ? pose : Transform{};
}

/// Gives it the box that holds its brushes. They are drawn unturned, and the game turns them about the
/// origin.
void shape_from_brushes(const Conversion& entity, std::vector<const Brush*> brushes) {
    Box bounds = brushes.front()->shape.bounds();
    for (const Brush* brush : brushes) {
        bounds = bounds.joined(brush->shape.bounds());
    }
    Entity& ours = entity.to.entity;
    ours.size = bounds.max - bounds.min;
    ours.placement = entity.pose * Transform{.at = bounds.centre() - entity.pose.at};

    const auto is_air = [](const Brush* brush) { return brush->substance == Substance::Air; };
    const auto is_opaque = [](const Brush* brush) { return brush->substance == Substance::Opaque; };
    constexpr float unrendered = 10;
    ours.solid = !std::ranges::all_of(brushes, is_air);
    ours.opaque = std::ranges::any_of(brushes, is_opaque) && entity.from.number("rendermode") != unrendered;
    if (ours.solid && !ours.type->intangible) std::erase_if(brushes, is_air);

    std::vector<Hull>& hulls = entity.to.blueprint.hulls;
    for (const Brush* brush : brushes) {
        hulls.push_back(brush->shape.hull({.at = -bounds.centre()}));
    }
    if (hulls.size() == 1 && hulls.front() == Hull{ours.box()}) hulls.clear();
}

void give_shape(const Conversion& entity, const ClassMapping& mapping) {
    std::vector<const Brush*> brushes;
    for (const Brush& brush : entity.from.brushes) {
        if (brush.substance != Substance::Origin) brushes.push_back(&brush);
    }
    if (!brushes.empty()) {
        shape_from_brushes(entity, std::move(brushes));
        return;
    }

    const bool is_bare_point = entity.to.entity.type == &prop_class() && entity.from.text("model").empty();
    const Box guess = is_bare_point ? Box{} : mapping.unknown_shape;
    entity.to.entity.size = guess.max - guess.min;
    entity.to.entity.placement = entity.pose * Transform{.at = guess.centre()};
    // A guess must not wall anyone in.
    entity.make_passable();
}

/// The parameter of `AddOutput` starts with a key or an output.
Connection in_our_spelling(Connection connection) {
    constexpr std::array<std::pair<std::string_view, std::string_view>, 11> spellings{{
        {"targetname", "name"},
        {"origin", "at"},
        {"RefireTime", "seconds"},
        {"CompareValue", "compare_to"},
        {"InitialValue", "value"},
        {"OnPlayerPickup", "OnPickedUp"},
        {"OnPhysGunPickup", "OnPickedUp"},
        {"OnPhysGunDrop", "OnDropped"},
        {"OnButtonReset", "OnOut"},
        {"TeamNum", "team"},
        {"teamnumber", "team"},
    }};
    if (!same_name(connection.input, "AddOutput")) return connection;
    const std::string key = connection.parameter.substr(0, connection.parameter.find(' '));
    for (const auto& [in_hammer, ours] : spellings) {
        if (same_name(key, in_hammer)) connection.parameter.replace(0, key.size(), ours);
    }
    return connection;
}

}  // namespace

void Conversion::set(std::string_view key, const Value& value) const {
    const Field* field = find_field(*to.entity.type, key);
    if (!field) throw std::logic_error{std::string{to.entity.type->name} + " has no key " + std::string{key}};

    if (field->type == ValueType::Entity) {
        to.links.push_back({field, text_of(value), from.place, true});
    } else if (field->choices.empty()) {
        field->set(to.entity, convert(value, field->type).value_or(Value{}));
    } else {
        const auto choice = std::ranges::find(field->choices, text_of(value));
        field->set(to.entity, static_cast<std::int32_t>(choice - field->choices.begin()));
    }
}

void Conversion::rename_output(std::string_view in_hammer, std::string_view ours) const {
    for (Connection& connection : to.entity.connections) {
        if (same_name(connection.output, in_hammer)) connection.output = ours;
    }
}

void Conversion::make_passable() const {
    to.entity.solid = false;
    to.entity.opaque = false;
}

DraftEntity convert_entity(const MapEntity& entity) {
    const ClassMapping& mapping = mapping_for(entity);
    DraftEntity drafted{.entity = make_entity(*find_class(mapping.ours), hammer_metre),
                        .blueprint = {.cues = {"*"}},
                        .origin = {.place = entity.place, .is_from_map = true},
                        .map_connections = entity.connections.size()};
    drafted.entity.name = entity.text("targetname").substr(0, max_authored_name_bytes);
    drafted.entity.class_alias = entity.text("classname").substr(0, max_authored_name_bytes);
    for (const auto& [key, value] : entity.keys) {
        drafted.blueprint.data.emplace(std::string{key}, value);
    }
    for (const MapConnection& one : entity.connections) {
        add_connection(drafted, in_our_spelling(one.connection), one.place);
    }
    // What follows a comma is a point on the parent's model.
    const std::string parent = entity.text("parentname");
    if (!parent.empty())
        drafted.links.push_back({nullptr, parent.substr(0, parent.find(',')), entity.place, true});

    if (entity.is_set("TeamNum") && !entity.is("filter_*"))
        drafted.entity.variables["team"] = truncated(entity.number("TeamNum"));

    const Conversion conversion{entity, drafted, pose_in_game(entity)};
    give_shape(conversion, mapping);
    mapping.read_keys(conversion);
    return drafted;
}

}  // namespace ilk::hammer
