#pragma once

#include "server/session/hub_state.hpp"

namespace ilk {

/// Chooses the sessions to welcome on this tick, oldest first, and gives their rooms the joins.
/// A rush of joins is spread over several ticks.
void call_waiting_sessions(HubState& hub);

/// Tells the room's sessions of the step that it has just made.
void tell_sessions(HubState& hub, HostedRoom& room, std::span<const RoomEvent> events,
                   const Switches& switches_before);

/// Sends what may leave, and closes the links that are done.
void flush_transport(HubState& hub, HubState::Attached& attached);

}  // namespace ilk
