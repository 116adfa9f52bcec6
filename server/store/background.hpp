#pragma once

#include <functional>
#include <string>

namespace ilk {

/// What a store needs of its host, to keep the disk away from the tick thread.
struct Background {
    /// Runs jobs on another thread, one at a time and in order. All must have run before the store is
    /// destroyed.
    std::function<void(std::function<void()>)> run;
    /// Tells the operator. It is called from either thread.
    std::function<void(const std::string&)> warn;
};

}  // namespace ilk
