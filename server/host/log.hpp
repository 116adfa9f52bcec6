#pragma once

#include "server/host/server_options.hpp"

namespace ilk {

/// Lines go out from another thread, and are dropped if nobody reads them: a log must not stall the tick.
void start_log(const ServerOptions& options);

}  // namespace ilk
