#include "client-sdk/core/view_clock.hpp"

#include <doctest/doctest.h>

namespace ilk::test {
namespace {

/// Plays frames at 60 a second, with a packet every other one. Says whether the clock ever went back.
bool goes_back(ViewClock& clock, Tick& server_tick, int frames) {
    bool went_back = false;
    for (int frame = 0; frame < frames; ++frame) {
        const double before = clock.now();
        clock.advance(1.0 / 60);
        if (frame % 2 == 1) clock.hear(++server_tick);
        went_back = went_back || clock.now() < before;
    }
    return went_back;
}

}  // namespace

TEST_CASE("when the link gets slower, the view's clock gives its lead back without going backwards") {
    ViewClock clock{100, 30};
    Tick server_tick = 94;

    CHECK_FALSE(goes_back(clock, server_tick, 120));
    CHECK(clock.now() - server_tick < 1);
}

TEST_CASE("after the server has stood still for seconds, the view's clock steps back to it") {
    ViewClock clock{100, 30};
    Tick server_tick = 100;
    clock.advance(5);

    CHECK(goes_back(clock, server_tick, 30));
    CHECK(clock.now() - server_tick < 1);
}

}  // namespace ilk::test
