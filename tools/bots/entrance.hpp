#pragma once

#include <ctime>

#include "protocol/enet/endpoint.hpp"
#include "protocol/seal/token.hpp"
#include "server/world/world.hpp"
#include "tools/bots/bots.hpp"

namespace ilk {

/// Where the server is, and what it takes to get in.
class Entrance {
public:
    explicit Entrance(const BotsOptions& options) : server_{resolve(options.connect)} {
        if (!options.key_file.empty())
            key_ = parse_keys(read_user_file(options.key_file), options.key_file).front();
    }

    [[nodiscard]] const Endpoint& server() const { return server_; }

    /// Empty if there is no key.
    [[nodiscard]] std::string token_for(const std::string& player, const std::string& room) const {
        constexpr std::uint64_t token_seconds = 300;
        const auto now = static_cast<std::uint64_t>(std::time(nullptr));
        return key_ ? mint_token(*key_, {player, room}, now + token_seconds) : "";
    }

private:
    Endpoint server_;
    std::optional<Key> key_;
};

}  // namespace ilk
