#pragma once

#include <iosfwd>
#include <string>
#include <vector>

namespace ilk {

struct ReplayOptions {
    std::string file;
    bool verify = false;
    bool to_scenario = false;
};

/// Prints a recording's timeline, or with `verify` runs it again and names the first difference, or with
/// `to_scenario` prints it as a scenario file.
int replay(const ReplayOptions& options, std::ostream& out);

struct ReplayCommand {
    std::vector<std::string> files;
    ReplayOptions each;
};

/// Replays every file, and gives the worst exit code.
int run_replay(const ReplayCommand& command);

}  // namespace ilk
