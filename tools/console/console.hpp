#pragma once

#include <string>
#include <vector>

namespace ilk {

inline constexpr std::string_view usual_admin_link = "http://127.0.0.1:7778";

struct ConsoleOptions {
    /// HOST:PORT, or the link that the server printed, with or without its token.
    std::string admin{usual_admin_link};
    std::string admin_token;
    std::string room = "main";
    std::vector<std::string> command;  ///< If empty, lines come from standard input.
};

int run_console(const ConsoleOptions& options);

struct HealthOptions {
    std::string admin{usual_admin_link};
};

int run_health(const HealthOptions& options);

}  // namespace ilk
