#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace ilk {

struct TestOptions {
    std::vector<std::string> files;
    bool trace = false;
    std::optional<std::uint64_t> seed;
    std::uint64_t seeds = 1;
    bool invariants = false;
    std::string record;  ///< A folder for recordings, if not empty.
};

/// `interlock test`: 0 if every expectation holds, 1 if not, and 2 if a file is bad.
int run_test(const TestOptions& options);

}  // namespace ilk
