#pragma once

#include "protocol/enet/enet_server.hpp"
#include "protocol/seal/sealed_server.hpp"
#include "server/session/hub.hpp"

namespace ilk {

/// The server as the admin port sees it. All but `post` is for the tick thread alone.
struct AdminHost {
    Hub& hub;
    const EnetServer& socket;
    const SealedServer* seal = nullptr;
    const std::vector<Key>& keys;

    /// Runs a job on the tick thread, between two ticks.
    std::function<void(std::function<void()>)> post;
    /// Reads the world again, and later says what is wrong with it, or nothing.
    std::function<void(std::function<void(const std::string& fault)>)> reload;
    std::function<void()> drain;
    std::function<std::vector<std::string>()> world_names;
    /// Why the last reload failed, if it did.
    std::function<std::string()> world_fault;
};

}  // namespace ilk
