#include "shared/use/use_data.hpp"

#include "shared/use/execution.hpp"

namespace ilk {

void UseData::use(Execution& execution, UseHost& host, double now) {
    execution.start(host, now);
}

void UseData::interrupt(Execution& execution, UseHost& host, bool rejected) const {
    if (executed_ == execution.context().request) execution.interrupt(host, rejected);
}

}  // namespace ilk
