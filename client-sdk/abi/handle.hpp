#pragma once

#include <memory>
#include <string>
#include <unordered_set>

#include "client-sdk/core/client.hpp"
#include "client-sdk/include/interlock/client.h"
#include "protocol/transport/carried.hpp"

/// What stands behind the ABI's handle.
struct ilk_client {  // NOLINT(readability-identifier-naming): the ABI's name
    static constexpr std::uint64_t live_mark = 0x696c6b2d636c6e74;

    std::uint64_t mark = live_mark;
    std::uint32_t stamp =
        0;  ///< With the world's generation, the upper half of this client's entity handles.
    ilk::CarriedClient* carried = nullptr;
    std::unique_ptr<ilk::ClientTransport> transport;
    std::unique_ptr<ilk::Client> core;
    std::unordered_set<std::string> lent_texts;  ///< Until the next update.
};

namespace ilk::abi {

/// Thrown inside an ABI function, and caught at its edge.
struct Failure {
    ilk_result result;
};

inline void require(bool holds, ilk_result otherwise) {
    if (!holds) throw Failure{otherwise};
}

/// Runs `body`, and lets no exception out.
template <class Body>
ilk_result guarded(Body body) noexcept {
    try {
        return body();
    } catch (const Failure& failure) {
        return failure.result;
    } catch (...) {
        return ILK_ERROR_INTERNAL;
    }
}

template <class Body>
ilk_result with_client(ilk_client* client, Body body) noexcept {
    if (!client || client->mark != ilk_client::live_mark) return ILK_ERROR_HANDLE;
    return guarded(body);
}

template <class Struct>
Struct& sized(Struct* given) {
    require(given != nullptr, ILK_ERROR_ARGUMENT);
    require(given->size == sizeof(Struct), ILK_ERROR_SIZE);
    return *given;
}

}  // namespace ilk::abi
