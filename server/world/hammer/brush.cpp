#include "server/world/hammer/brush.hpp"

#include <algorithm>
#include <array>

#include "server/world/hammer/displacement.hpp"

namespace ilk::hammer {
namespace {

/// Source's compiler stops at 128.
constexpr std::size_t max_brush_sides = 512;

bool mentions(std::string_view text, std::string_view word) {
    const auto same_letter = [](char left, char right) { return same_name({&left, 1}, {&right, 1}); };
    return !std::ranges::search(text, word, same_letter).empty();
}

/// What a tool material makes of the whole brush. Nothing for one that is drawn, or that leaves it to the
/// rest.
std::optional<Substance> substance_of_tool(std::string_view material) {
    struct Tool {
        std::string_view word;
        Substance substance;
    };
    // The first that matches counts.
    static constexpr std::array<Tool, 18> tools{{
        {"origin", Substance::Origin},
        {"npcclip", Substance::Air},
        {"grenadeclip", Substance::Air},
        {"droneclip", Substance::Air},
        {"controlclip", Substance::Air},
        {"clip", Substance::Clear},
        {"ladder", Substance::Air},
        {"invisible", Substance::Clear},
        {"blockbullets", Substance::Clear},
        {"trigger", Substance::Air},
        {"hint", Substance::Air},
        {"areaportal", Substance::Air},
        {"occluder", Substance::Air},
        {"fog", Substance::Air},
        {"blocklight", Substance::Air},
        {"block_los", Substance::Air},
        {"blocklos", Substance::Air},
        {"dotted", Substance::Air},
    }};
    if (!matches_name("tools*", material)) return std::nullopt;
    for (const Tool& tool : tools) {
        if (mentions(material, tool.word)) return tool.substance;
    }
    return std::nullopt;
}

Substance substance_of(std::span<const Block* const> sides) {
    bool any_drawn = false;
    bool any_wet = false;
    bool all_skipped = true;
    for (const Block* side : sides) {
        const std::string_view material = side->text("material");
        if (const auto substance = substance_of_tool(material)) return *substance;
        if (mentions(material, "toolsskip")) continue;
        all_skipped = false;
        if (mentions(material, "nodraw")) continue;
        const std::string_view name = material.substr(material.find_last_of("/\\") + 1);
        const bool is_wet = matches_name("liquids/*", material) || matches_name("water*", name) ||
                            matches_name("dev_water*", name) || matches_name("toxicslime*", name);
        (is_wet ? any_wet : any_drawn) = true;
    }
    return all_skipped || (any_wet && !any_drawn) ? Substance::Air : Substance::Opaque;
}

std::optional<Cut> cut_of(const Block& side, const std::string& file) {
    const std::vector<double> numbers = numbers_in(side.text("plane"));
    if (numbers.size() != 9) {
        throw FileError{{file, side.line},
                        "a side's plane must be three points, not " + in_quotes(side.text("plane"))};
    }
    const auto point = [&](std::size_t first) {
        return Point{numbers[first], numbers[first + 1], numbers[first + 2]};
    };
    return cut_through(point(0), point(3), point(6));
}

/// False if the block encloses nothing.
bool add_brush(std::vector<Brush>& brushes, const Block& solid, const std::string& file) {
    std::vector<const Block*> sides;
    std::vector<Cut> cuts;
    for (const Block& side : solid.blocks) {
        const std::optional<Cut> cut = same_name(side.name, "side") ? cut_of(side, file) : std::nullopt;
        if (!cut) continue;
        sides.push_back(&side);
        cuts.push_back(*cut);
    }
    if (cuts.size() > max_brush_sides) {
        throw FileError{{file, solid.line}, "a brush has more than the limit of 512 sides"};
    }

    const std::vector<Polygon> faces = faces_of(cuts);
    Polyhedron shape;
    for (std::size_t index = 0; index < faces.size(); ++index) {
        if (!faces[index].empty()) shape.cuts.push_back(cuts[index]);
        shape.corners.insert(shape.corners.end(), faces[index].begin(), faces[index].end());
    }
    const auto is_inside = [](const Point& corner) { return glm::length(corner) < world_radius; };
    if (shape.cuts.size() < 4 || !std::ranges::all_of(shape.corners, is_inside)) return false;

    // Of a brush with displacements, only those are there in the game.
    bool is_displaced = false;
    for (std::size_t index = 0; index < sides.size(); ++index) {
        const Block* info = sides[index]->inner("dispinfo");
        if (!info) continue;
        is_displaced = true;
        for (Polyhedron& slab : displaced_slabs(*info, faces[index], cuts[index].normal)) {
            brushes.push_back({std::move(slab), Substance::Opaque, solid.line});
        }
    }
    if (!is_displaced) brushes.push_back({std::move(shape), substance_of(sides), solid.line});
    return true;
}

}  // namespace

std::vector<Brush> read_brushes(const Block& owner, const std::string& file, std::vector<Warning>& warnings) {
    std::vector<Brush> brushes;
    for (const Block& solid : owner.blocks) {
        if (!same_name(solid.name, "solid")) continue;
        if (!add_brush(brushes, solid, file)) {
            warnings.push_back(
                {"bad_brush", {file, solid.line}, "this brush encloses nothing, and is left out"});
        }
        if (brushes.size() > max_world_solids) refuse_more({file, solid.line}, max_world_solids, "solids");
    }
    return brushes;
}

}  // namespace ilk::hammer
