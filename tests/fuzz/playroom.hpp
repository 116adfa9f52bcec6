#pragma once

#include "client-sdk/core/client.hpp"
#include "protocol/transport/memory_pair.hpp"
#include "server/session/hub.hpp"

namespace ilk::fuzz {

/// A small world with much to use, all within reach of the origin.
[[nodiscard]] std::string busy_world_text();
[[nodiscard]] std::shared_ptr<const World> busy_world();

/// With them, the same input always takes the same course.
[[nodiscard]] HubOptions repeatable_options();

/// Does as a game does with what a client tells. Gives why it found a packet malformed, or nothing.
std::string take_events(Client& client);
/// The same, and with what it shows. Aiming costs as much as a tick.
void draw_frame(Client& client);

/// A real hub with one honest client, who must never be sent what it cannot read.
class Playroom {
public:
    explicit Playroom(std::shared_ptr<const World> world);

    void tick();
    /// The honest client uses each of the first entities in turn.
    void use_everything();

    MemoryPair wire = make_memory_pair();
    Hub hub;
    Client honest{*wire.client, {.name = "ana"}};
    /// A forged save may hold what no client can take. That ends her session, and must harm nothing else.
    bool is_forged = false;

private:
    void handle_things();

    double seconds_ = 0;
};

}  // namespace ilk::fuzz
