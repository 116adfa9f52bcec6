#pragma once

#include "server/session/hub_state.hpp"

// Sessions beginning, changing links and ending.

namespace ilk {

/// Starts or resumes a session on the link, or turns the link away.
void receive_hello(HubState& hub, Link& link, const Hello& hello);

/// Puts the session in line for a welcome.
void await_welcome(HubState& hub, Session& session);

/// Ends the link's session, if it has one, and closes the link with a farewell.
void dismiss(HubState& hub, Link& link, const Farewell& farewell);
void end_session(Session& session, const Farewell& farewell);

/// For a link that is about to be forgotten. Its session may still be resumed.
void lose_link(HubState& hub, Link& link);

void expire_handshakes(HubState& hub);
void expire_sessions(HubState& hub, HostedRoom& room);

/// Gives their farewells to the sessions that have ended, and forgets them.
void see_off_ended_sessions(HubState& hub, HostedRoom& room);

}  // namespace ilk
