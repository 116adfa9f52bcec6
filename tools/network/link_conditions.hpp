#pragma once

#include "shared/base/random.hpp"

namespace ilk {

/// What happens to each packet, in each direction. The last three are probabilities.
struct LinkConditions {
    double rtt_ms = 0;
    double jitter_ms = 0;  ///< A packet takes half of `rtt_ms`, and up to this much more.
    double loss = 0;
    double duplication = 0;  ///< A second copy travels, with a delay and a fate of its own.
    double reordering = 0;   ///< The packet is held for up to 100 ms more, so later ones pass it.

    /// Calls `arrive` with the delay, in seconds, of each copy of one packet that gets through.
    template <class Arrive>
    void carry(Random& random, Arrive arrive) const {
        const int copies = random.unit() < duplication ? 2 : 1;
        for (int copy = 0; copy < copies; ++copy) {
            if (random.unit() < loss) continue;
            double delay_ms = rtt_ms / 2 + jitter_ms * random.unit();
            if (random.unit() < reordering) delay_ms += 100.0 * random.unit();
            arrive(delay_ms / 1000);
        }
    }
};

}  // namespace ilk
