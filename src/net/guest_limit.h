// Limits the connections to a kiosk host, in total and for each guest.
#pragma once

#include "net/lobby.h"

// Returns the descriptor of a lease for this connection, which the caller closes. Returns -1 if the
// host has `max_connections`, or on an error, which also sets `lobby->error_message`. If `guest_id`
// has reached its own limit or the host's, its oldest connection is revoked and replaced.
[[nodiscard]] int acquire_guest_lease(struct lobby *lobby, uint64_t guest_id, int max_connections);
