#include "level.hpp"

#include <algorithm>

namespace heist {

std::vector<Vec2> Block::corners() const {
    const Vec2 along = axis * half.x;
    const Vec2 across = axis.across() * half.y;
    return {centre - along - across, centre + along - across, centre + along + across,
            centre - along + across};
}

Vec2 Block::nearest_to(Vec2 point) const {
    const Vec2 offset = point - centre;
    return centre + axis * std::clamp(offset.dot(axis), -half.x, half.x) +
           axis.across() * std::clamp(offset.dot(axis.across()), -half.y, half.y);
}

float Block::distance_along(Vec2 from, Vec2 direction, float limit) const {
    float enters = 0;
    float leaves = limit;
    for (const auto& [normal, reach] : {std::pair{axis, half.x}, std::pair{axis.across(), half.y}}) {
        const float start = (from - centre).dot(normal);
        const float first = (-reach - start) / direction.dot(normal);
        const float second = (reach - start) / direction.dot(normal);
        enters = std::max(enters, std::min(first, second));
        leaves = std::min(leaves, std::max(first, second));
    }
    return enters < leaves ? enters : limit;
}

Block Thing::block() const {
    const float yaw = 2 * std::atan2(rotation.z, rotation.w);
    return {flat(at), flat(extent) * 0.5F, heading(yaw), at.z - extent.z / 2, at.z + extent.z / 2, entity};
}

Level::Level(const interlock::Client& client) {
    for (const interlock::Shape& solid : client.solids()) {
        if (!solid.hit) continue;
        const Vec2 half = (flat(solid.to) - flat(solid.from)) * 0.5F;
        blocks.push_back(
            {.centre = flat(solid.from) + half, .half = half, .bottom = solid.from.z, .top = solid.to.z});
    }
    for (const interlock::Entity entity : client.entities()) {
        const std::optional<interlock::EntityInfo> info = client.entity(entity);
        if (!info || info->removed) continue;
        const Thing& thing = things.emplace_back(Thing{*info, entity});
        if (thing.solid && !thing.has_body) blocks.push_back(thing.block());
    }
}

const Thing* Level::find(interlock::Entity entity) const {
    const auto found = std::ranges::find(things, entity, &Thing::entity);
    return found == things.end() ? nullptr : &*found;
}

const Thing* Level::find(std::string_view name) const {
    const auto found = std::ranges::find(things, name, &Thing::name);
    return found == things.end() ? nullptr : &*found;
}

}  // namespace heist
