#pragma once

#include <memory>

#include "protocol/transport/transport.hpp"

namespace ilk {

/// Both ends of a link within one thread, for a listen server's own player. What one end flushes, the other
/// can poll at once. Nothing is lost and nothing times out; destroying an end closes the link.
struct MemoryPair {
    std::unique_ptr<Transport> server;
    std::unique_ptr<ClientTransport> client;
};

[[nodiscard]] MemoryPair make_memory_pair();

}  // namespace ilk
