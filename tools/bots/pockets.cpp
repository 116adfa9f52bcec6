#include "tools/bots/pockets.hpp"

#include <algorithm>

namespace ilk {
namespace {

constexpr float put_chance = 0.75F;
constexpr float split_chance = 0.3F;
/// Of naming a place, which may be taken, and not leaving that to the rule.
constexpr float swap_chance = 0.25F;

std::vector<interlock::PlaceInfo> places_for_things(const interlock::Client& client,
                                                    interlock::Entity holder) {
    std::vector<interlock::PlaceInfo> places = client.places(holder);
    std::erase_if(places,
                  [](const auto& place) { return !place.known || same_name(place.accepts, "player"); });
    return places;
}

interlock::Entity any_thing(std::vector<interlock::PlaceInfo> places, Random& random) {
    std::erase_if(places, [](const auto& place) { return place.thing == interlock::Entity::None; });
    return places.empty() ? interlock::Entity::None : places[random.below(places.size())].thing;
}

}  // namespace

std::uint32_t rummage(interlock::Client& client, interlock::Entity container, Random& random) {
    const auto own = places_for_things(client, client.player());
    const auto inside = places_for_things(client, container);
    const interlock::Entity mine = any_thing(own, random);
    const bool puts = mine != interlock::Entity::None && random.chance(put_chance);
    const interlock::Entity thing = puts ? mine : any_thing(inside, random);
    const auto& places = puts ? inside : own;
    const auto info = client.entity(thing);
    if (!info || places.empty()) return 0;

    interlock::Destination to{puts ? container : client.player()};
    if (random.chance(swap_chance)) {
        const interlock::PlaceInfo& place = places[random.below(places.size())];
        to.slot = place.slot;
        to.index = place.index;
    }
    return client.move(thing, to, random.chance(split_chance) ? info->amount / 2 : 0).number;
}

std::uint32_t fidget(interlock::Client& client, Random& random) {
    const std::vector<interlock::PlaceInfo> places = client.places(client.player());
    if (places.size() > 1 && random.chance(0.7F)) {
        const interlock::PlaceInfo& place = places[random.below(places.size())];
        return place.slot == places.front().slot ? client.select(place.index).number : 0;
    }
    const auto self = client.entity(client.player());
    if (client.held() == interlock::Entity::None || !self) return 0;
    if (random.chance(0.5F)) return client.put_down().number;
    const interlock::ClientInfo world = client.info();
    const Vec3 lob = (from_sdk(self->view) + from_sdk(world.up)) * (random.between(1, 4) * world.metre);
    return client.throw_held({lob.x, lob.y, lob.z}).number;
}

std::uint32_t make_planned_move(interlock::Client& client, const Deed& deed) {
    switch (deed.kind) {
        case Deed::Kind::Take:
            return client.move(handle_in(client, deed.thing), {client.player()}, deed.number).number;
        case Deed::Kind::Put:
            return client.move(handle_in(client, deed.thing), {handle_in(client, deed.target)}, deed.number)
                .number;
        case Deed::Kind::Select:
            return client.select(deed.number).number;
        case Deed::Kind::PutDown:
            return client.put_down().number;
        default:
            return 0;
    }
}

bool is_container(const Entity& entity) {
    return !is_player(entity) && !std::ranges::all_of(entity.blueprint->slots, &SlotDef::is_seat);
}

}  // namespace ilk
