#pragma once

#include <iosfwd>
#include <string>

namespace ilk {

struct ReplayOptions {
    std::string file;
    bool verify = false;
    bool to_scenario = false;
};

/// Prints a recording's timeline, or with `verify` runs it again and names the first difference, or with
/// `to_scenario` prints it as a scenario file.
int run_replay(const ReplayOptions& options);
int replay(const ReplayOptions& options, std::ostream& out);

}  // namespace ilk
