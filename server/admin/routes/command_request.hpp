#pragma once

#include "server/admin/http/request_body.hpp"

namespace ilk {

struct CommandRequest {
    std::string room;
    Command command;
};

/// A command under the keys that scenarios give it, or under the names of its members. Throws HttpError.
[[nodiscard]] CommandRequest read_command_request(const HttpRequest& request);

}  // namespace ilk
