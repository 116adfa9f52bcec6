#include "tools/navigation/tile_building.hpp"

#include <recastnavigation/DetourNavMeshBuilder.h>
#include <recastnavigation/Recast.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "tools/navigation/footing.hpp"

namespace ilk {
namespace {

constexpr int border_cells = clearance_cells + 3;
constexpr int field_cells = tile_cells + 2 * border_cells;
constexpr float least_floor_normal = 0.7F;

/// The part of an upright column that lies in a block.
struct Span {
    float bottom = 0;
    float top = 0;
    bool is_floor = true;
};

/// The column reaches `half` each way, so that no wall is thin enough to fall between two.
std::optional<Span> span_in(const Hull& block, float x, float z, float half) {
    Span span{block.bounds.min.y, block.bounds.max.y};
    for (const auto& [normal, distance] : block.planes) {
        const float room =
            distance - normal.x * x - normal.z * z + half * (std::abs(normal.x) + std::abs(normal.z));
        if (std::abs(normal.y) < 1e-4F) {
            if (room < 0) return std::nullopt;
        } else if (normal.y < 0) {
            span.bottom = std::max(span.bottom, room / normal.y);
        } else if (room / normal.y < span.top) {
            span.top = room / normal.y;
            span.is_floor = normal.y >= least_floor_normal;
        }
    }
    return span.bottom <= span.top ? std::optional{span} : std::nullopt;
}

/// Recast takes triangles, and would find floors inside thick blocks. A convex block is simply filled
/// instead.
void fill(rcContext& context, rcHeightfield& field, const Hull& block) {
    const Vec3 origin{field.bmin[0], field.bmin[1], field.bmin[2]};
    const auto cell_of = [&](const Vec3& point) { return glm::floor((point - origin) / field.cs); };
    const glm::ivec3 first{glm::clamp(cell_of(block.bounds.min), 0.0F, float{field_cells})};
    const glm::ivec3 last{glm::clamp(cell_of(block.bounds.max), -1.0F, float{field_cells - 1})};
    const auto level_of = [&](float height) {
        return static_cast<unsigned short>(
            std::clamp<long>(std::lround((height - origin.y) / field.ch), 0, RC_SPAN_MAX_HEIGHT - 1));
    };
    const auto middle = [&](int cell, float start) {
        return start + (static_cast<float>(cell) + 0.5F) * field.cs;
    };

    for (int z = first.z; z <= last.z; ++z) {
        for (int x = first.x; x <= last.x; ++x) {
            const auto span = span_in(block, middle(x, origin.x), middle(z, origin.z), field.cs / 2);
            if (!span) continue;
            const unsigned short bottom = level_of(span->bottom);
            const auto top = std::max<unsigned short>(level_of(span->top), bottom + 1);
            rcAddSpan(&context, field, x, z, bottom, top, span->is_floor ? RC_WALKABLE_AREA : RC_NULL_AREA,
                      1);
        }
    }
}

/// Either side of a triangle may be its top.
void rasterise(rcContext& context, rcHeightfield& field, const PlacedMesh& mesh, const Box& tile) {
    for_each_triangle(mesh, tile, [&](const Triangle& triangle) {
        const auto& [a, b, c] = triangle;
        const Vec3 normal = glm::cross(b - a, c - a);
        const bool is_floor = std::abs(normal.y) > least_floor_normal * glm::length(normal);
        rcRasterizeTriangle(&context, &a.x, &b.x, &c.x, is_floor ? RC_WALKABLE_AREA : RC_NULL_AREA, field, 1);
    });
}

/// Ways from one polygon to another that are not walked, in the arrays that Detour takes.
struct Links {
    std::vector<Vec3> ends;
    std::vector<unsigned char> directions;
    std::vector<unsigned> ids;
};

Links rides_of(const Survey& survey) {
    Links links;
    for (const Lift& lift : survey.lifts) {
        for (const std::size_t deck : {lift.from, lift.to}) {
            const Box& bounds = survey.gates[deck].bounds;
            links.ends.emplace_back(bounds.centre().x, bounds.max.y, bounds.centre().z);
        }
        links.directions.push_back(DT_OFFMESH_CON_BIDIR);
        links.ids.push_back(static_cast<unsigned>(links.ids.size() + 1));
    }
    return links;
}

/// Where somebody would land who walked off an edge, if the drop is too deep to be a step and is not deadly.
std::optional<Vec3> landing_beyond(const TileGrid& grid, const Vec3& edge, const Vec3& outwards) {
    constexpr float deepest_drop_metres = 8;
    const Vec3 knee = edge + Vec3{0, climb_metres, 0};
    const Vec3 beyond = knee + outwards * (grid.cell * (2 * clearance_cells + 3));
    if (grid.first_hit({knee, beyond})) return std::nullopt;
    const Sweep down{beyond, beyond - Vec3{0, deepest_drop_metres, 0}};
    const std::optional<float> hit = grid.first_hit(down);
    if (!hit || edge.y - down.point(*hit).y < climb_metres - 2 * grid.cell_height) return std::nullopt;
    return down.point(*hit);
}

/// One for each stretch of the edge that is open: a ledge may be a gap in a long wall.
void add_drops_along(Links& links, const TileGrid& grid, const Vec3& from, const Vec3& along) {
    constexpr float spacing_metres = 0.6F;
    const int count = static_cast<int>(std::ceil(glm::length(along) / spacing_metres));
    std::vector<std::pair<Vec3, Vec3>> stretch;
    for (int index = 0; index <= count; ++index) {
        const Vec3 edge = from + along * ((static_cast<float>(index) + 0.5F) / static_cast<float>(count));
        const auto landing = index < count
                                 ? landing_beyond(grid, edge, unit_or({-along.z, 0, along.x}, Vec3{0}))
                                 : std::nullopt;
        if (!stretch.empty() &&
            (!landing || std::abs(landing->y - stretch.back().second.y) >= climb_metres)) {
            const auto& [top, bottom] = stretch[stretch.size() / 2];
            links.ends.insert(links.ends.end(), {top, bottom});
            links.directions.push_back(0);
            links.ids.push_back(0);
            stretch.clear();
        }
        if (landing) stretch.emplace_back(edge, *landing);
    }
}

void add_drops(Links& links, const TileGrid& grid, const rcPolyMesh& mesh) {
    constexpr float shortest_edge_metres = 0.4F;
    const auto point = [&](std::size_t vertex) {
        const unsigned short* cells = &mesh.verts[3 * vertex];
        return Vec3{mesh.bmin[0], mesh.bmin[1], mesh.bmin[2]} +
               Vec3{cells[0], cells[1], cells[2]} * Vec3{mesh.cs, mesh.ch, mesh.cs};
    };
    constexpr std::size_t most_corners = DT_VERTS_PER_POLYGON;
    for (std::size_t polygon = 0; std::cmp_less(polygon, mesh.npolys); ++polygon) {
        const unsigned short* corners = &mesh.polys[2 * most_corners * polygon];
        const unsigned short* neighbours = corners + most_corners;
        const auto count =
            static_cast<std::size_t>(std::find(corners, neighbours, RC_MESH_NULL_IDX) - corners);
        for (std::size_t corner = 0; corner < count; ++corner) {
            const Vec3 from = point(corners[corner]);
            const Vec3 along = point(corners[(corner + 1) % count]) - from;
            if (neighbours[corner] != RC_MESH_NULL_IDX || glm::length(along) < shortest_edge_metres) continue;
            add_drops_along(links, grid, from, along);
        }
    }
}

TileBytes pack_tile(const TileGrid& grid, TilePlace place, rcPolyMesh& polygons, const Links& links) {
    std::fill_n(polygons.flags, polygons.npolys, 1);
    const std::size_t link_count = links.ids.size();
    const std::vector<float> radii(link_count, 0.5F);
    const std::vector<unsigned short> flags(link_count, 1);
    const std::vector<unsigned char> areas(link_count, RC_WALKABLE_AREA);

    dtNavMeshCreateParams params{
        .verts = polygons.verts,
        .vertCount = polygons.nverts,
        .polys = polygons.polys,
        .polyFlags = polygons.flags,
        .polyAreas = polygons.areas,
        .polyCount = polygons.npolys,
        .nvp = polygons.nvp,
        .offMeshConVerts = link_count > 0 ? &links.ends[0].x : nullptr,
        .offMeshConRad = radii.data(),
        .offMeshConFlags = flags.data(),
        .offMeshConAreas = areas.data(),
        .offMeshConDir = links.directions.data(),
        .offMeshConUserID = links.ids.data(),
        .offMeshConCount = static_cast<int>(link_count),
        .tileX = place.first,
        .tileY = place.second,
        .walkableHeight = headroom_metres,
        .walkableRadius = grid.cell * clearance_cells,
        .walkableClimb = climb_metres,
        .cs = grid.cell,
        .ch = grid.cell_height,
        .buildBvTree = true,
    };
    std::ranges::copy(polygons.bmin, params.bmin);
    std::ranges::copy(polygons.bmax, params.bmax);
    unsigned char* data = nullptr;
    int size = 0;
    if (!dtCreateNavMeshData(&params, &data, &size)) return {};
    TileBytes bytes(data, data + size);
    dtFree(data);
    return bytes;
}

}  // namespace

unsigned char area_of_gate(std::size_t gate) {
    return static_cast<unsigned char>(1 + gate % (RC_WALKABLE_AREA - 1));
}

Box ground_of(const Barrier& gate) {
    constexpr float margin = 0.3F;
    Box ground = gate.bounds.grown({margin, 0, margin});
    if (gate.kind == Barrier::Kind::Deck) {
        ground.min.y = gate.bounds.max.y - margin;
        ground.max.y = gate.bounds.max.y + margin;
    } else {
        ground.min.y -= headroom_metres;
        ground.max.y -= margin;
    }
    return ground;
}

TileGrid grid_for(const Survey& survey) {
    std::optional<Box> bounds;
    const auto take_in = [&](const Box& box) { bounds = bounds.value_or(box).joined(box); };
    for (const Solid& block : survey.blocks) {
        take_in(block.hull.bounds);
    }
    std::ranges::for_each(survey.room_for_furniture, take_in);

    TileGrid grid{.bounds = bounds.value_or(Box{})};
    grid.cell_height =
        std::max(grid.cell_height, (grid.bounds.max.y - grid.bounds.min.y) / RC_SPAN_MAX_HEIGHT);
    const auto add = [&](const Solid& block) {
        return grid.cover(block.hull.bounds, [&](TilePlace, auto& blocks) { blocks.push_back(&block); });
    };
    const auto make_room = [&](const Box& box) { return grid.cover(box, [](TilePlace, auto&) {}); };
    while (!std::ranges::all_of(survey.blocks, add) ||
           !std::ranges::all_of(survey.room_for_furniture, make_room)) {
        grid.tiles.clear();
        grid.cell *= 1.2F;
    }
    return grid;
}

TileBytes build_tile(const Survey& survey, const TileGrid& grid, TilePlace place,
                     std::span<const Furnishing* const> furniture) {
    const Vec3 border{grid.cell * border_cells, 0, grid.cell * border_cells};
    const Vec3 low = grid.bounds.min + Vec3{place.first, 0, place.second} * grid.tile_size() - border;
    const Vec3 high{low.x + grid.cell * field_cells, grid.bounds.max.y + 1, low.z + grid.cell * field_cells};
    const int headroom = grid.cells_up(headroom_metres);
    const int climb = grid.cells_up(climb_metres) - 1;

    rcContext context{false};
    const auto field = owned(rcAllocHeightfield(), rcFreeHeightField);
    if (!rcCreateHeightfield(&context, *field, field_cells, field_cells, &low.x, &high.x, grid.cell,
                             grid.cell_height))
        return {};
    for (const Solid* block : grid.tiles.at(place)) {
        if (block->triangles) {
            rasterise(context, *field, *block->triangles, {low, high});
        } else {
            fill(context, *field, block->hull);
        }
    }
    rcFilterLowHangingWalkableObstacles(&context, climb, *field);
    rcFilterWalkableLowHeightSpans(&context, headroom, *field);

    const auto ground = owned(rcAllocCompactHeightfield(), rcFreeCompactHeightfield);
    if (!rcBuildCompactHeightfield(&context, headroom, climb, *field, *ground)) return {};
    rcErodeWalkableArea(&context, clearance_cells, *ground);
    for (std::size_t gate = 0; gate < survey.gates.size(); ++gate) {
        const Box marked = ground_of(survey.gates[gate]);
        if (marked.touches({low, high}))
            rcMarkBoxArea(&context, &marked.min.x, &marked.max.x, area_of_gate(gate), *ground);
    }

    // A small region within a large one keeps its own area.
    std::vector<const Furnishing*> marks{furniture.begin(), furniture.end()};
    std::ranges::stable_sort(marks, std::greater{},
                             [](const Furnishing* piece) { return glm::length(piece->bounds.half()); });
    for (const Furnishing* piece : marks) {
        if (piece->area != 0)
            rcMarkBoxArea(&context, &piece->bounds.min.x, &piece->bounds.max.x, piece->area, *ground);
    }

    constexpr float edge_error_cells = 1;
    constexpr int longest_edge_cells = 40;
    constexpr int merged_region_cells = 400;
    const auto contours = owned(rcAllocContourSet(), rcFreeContourSet);
    const auto polygons = owned(rcAllocPolyMesh(), rcFreePolyMesh);
    const bool built = rcBuildDistanceField(&context, *ground) &&
                       rcBuildRegions(&context, *ground, border_cells, 0, merged_region_cells) &&
                       rcBuildContours(&context, *ground, edge_error_cells, longest_edge_cells, *contours) &&
                       rcBuildPolyMesh(&context, *contours, DT_VERTS_PER_POLYGON, *polygons);
    if (!built) return {};
    Links links = rides_of(survey);
    add_drops(links, grid, *polygons);
    return pack_tile(grid, place, *polygons, links);
}

}  // namespace ilk
