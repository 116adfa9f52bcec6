#include "tests/fuzz/playroom.hpp"

#include "shared/entity/query/targets.hpp"
#include "shared/entity/state/carryable.hpp"
#include "tests/fuzz/target.hpp"

namespace ilk::fuzz {

std::string busy_world_text() {
    return read_user_file(INTERLOCK_SOURCE_DIR "/tests/fuzz/busy.toml");
}

std::shared_ptr<const World> busy_world() {
    static const auto world = std::make_shared<const World>(load_world_text(busy_world_text()));
    return world;
}

HubOptions repeatable_options() {
    return {.seed = 1, .random = [keys = Random{}]() mutable { return keys.next(); }};
}

std::string take_events(Client& client) {
    std::string complaint;
    while (const std::optional<ClientEvent> event = client.poll()) {
        if (event->kind == ClientEvent::Kind::Disconnected && event->farewell == Farewell::Kind::Malformed) {
            complaint = event->name;
        }
        const Entity* entity = client.shown().entities.find(event->entity);
        if (entity) std::ignore = world_transform(client.shown(), *entity, client.tick());
    }
    return complaint;
}

void draw_frame(Client& client) {
    take_events(client);
    std::ignore = client.offers(client.aimed());
    std::ignore = client.uses();
}

Playroom::Playroom(std::shared_ptr<const World> world) : hub{std::move(world), repeatable_options()} {
    hub.attach(*wire.server);
    tick();
    tick();
    honest.set_pose({});
}

void Playroom::tick() {
    seconds_ += hub.world().scene->settings().seconds_in(1);
    honest.update(seconds_);
    const std::string complaint = take_events(honest);
    require(complaint.empty() || is_forged,
            "the server sends an honest client only what it can read: " + complaint);
    hub.tick();
}

void Playroom::use_everything() {
    constexpr std::uint32_t most = 12;
    const std::size_t count = hub.world().scene->entities.size();
    for (std::uint32_t id = 1; id <= count && id <= most; ++id) {
        honest.use(EntityId{id});
        tick();
        hub.command(default_room,
                    {.verb = Verb::CallUse, .player = {honest.player()}, .target = {EntityId{id}}});
    }
    tick();
    tick();
    handle_things();
    draw_frame(honest);
}

/// Moves of every kind, in a world that has the cart for them.
void Playroom::handle_things() {
    const Scene& world = *hub.world().scene;
    const Entity* nails = find_target(world, "nails");
    if (!nails || !is_held(*nails)) return;
    honest.use(nails->parent);
    honest.move({.thing = nails->id, .to = {honest.player(), {}, any_index}, .amount = 4});
    honest.move({.kind = Move::Kind::Own, .thing = nails->parent});
    tick();
    tick();
    honest.move({.kind = Move::Kind::Throw, .vector = Vec3{2}});
    honest.use(nails->parent, {.action = 1});
    honest.set_body_pose(nails->parent, {});
    honest.move({.kind = Move::Kind::Dismount});
    tick();
    tick();
}

}  // namespace ilk::fuzz
