#pragma once

#include "server/session/hub_state.hpp"

namespace ilk {

/// Takes all that the transport has, and turns it into sessions and inputs for their rooms.
void drain_transport(HubState& hub, HubState::Attached& attached);

}  // namespace ilk
