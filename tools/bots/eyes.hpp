#pragma once

#include <interlock/client.hpp>

#include "client-sdk/abi/client_state.hpp"

namespace ilk {

/// The world as one bot's client shows it. A game has its own copy of the level to walk on and a bot has
/// none, so it reads shapes from inside the SDK. All that it does goes through the public API.
struct Eyes {
    const Scene& scene;
    double tick;
    EntityId self;
};

[[nodiscard]] inline Eyes eyes_of(const interlock::Client& client) {
    const Client* core = nullptr;
    abi::Clients::with(client.c(), [&](const abi::ClientState& state) {
        core = state.core.get();
        return ILK_OK;
    });
    return {core->shown(), core->tick(), core->player()};
}

[[nodiscard]] inline Vec3 from_sdk(const interlock::Vec3& vector) {
    return {vector.x, vector.y, vector.z};
}

[[nodiscard]] inline interlock::Entity handle_in(const interlock::Client& client, EntityId id) {
    return client.find_number(static_cast<std::uint32_t>(id));
}

[[nodiscard]] inline EntityId id_in(const interlock::Client& client, interlock::Entity entity) {
    const auto info = client.entity(entity);
    return info ? EntityId{info->number} : EntityId::None;
}

}  // namespace ilk
