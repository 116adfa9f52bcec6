#include "client-sdk/core/commands.hpp"

#include <utility>

namespace ilk {

std::uint32_t Commands::give(Command command) {
    command.ticket = ++last_ticket_;
    unsent_.push_back(std::move(command));
    return last_ticket_;
}

std::vector<Command> Commands::take_unsent() {
    for (const Command& command : unsent_) {
        sent_.insert(command.ticket);
    }
    return std::exchange(unsent_, {});
}

void Commands::hear(const CommandResult& result) {
    if (sent_.erase(result.ticket) == 0) return;
    events_.push({.kind = ClientEvent::Kind::Result,
                  .entity = result.entity,
                  .name = result.error,
                  .request = result.ticket});
}

void Commands::fail_those_sent(const std::string& error) {
    while (!sent_.empty()) {
        hear({.ticket = *sent_.begin(), .error = error});
    }
}

}  // namespace ilk
