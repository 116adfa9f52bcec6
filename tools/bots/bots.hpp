#pragma once

#include <string>

#include "tools/bots/summary.hpp"
#include "tools/network/link_conditions.hpp"

namespace ilk {

struct BotsOptions {
    std::string connect = "127.0.0.1:7777";
    int count = 16;
    double seconds = 10;
    std::string room = "main";
    int rooms = 1;  ///< With more than one they are ROOM-1, ROOM-2 and so on.
    std::string name = "bot";
    std::string key_file;  ///< The server's, to mint a token for each join.
    LinkConditions link;   ///< Anything but a perfect link goes through a relay.
    std::uint64_t seed = 1;
    bool stress = false;   ///< They make no plans.
    std::string scenario;  ///< A file to play, in place of their own choices.
    bool trace = false;
    bool json = false;
    bool quiet = false;
};

/// Plays in real time. Throws if no bot gets in.
[[nodiscard]] BotsSummary play_bots(const BotsOptions& options);

int run_bots(const BotsOptions& options);

}  // namespace ilk
