// Runs a match server as a daemon, independent of the process that started it.
#pragma once

#include "net/lobby.h"

// Returns the first multiple of the tick period after the monotonic time `time_seconds`. Servers
// tick at these times, so clients can predict them.
double get_next_tick_time(double time_seconds);

// Starts a server from a copy of `campaign`, under its match name. The caller must hold the lobby
// lock. Returns the server's address, or an empty address with `lobby->error_message` set.
[[nodiscard]] struct server_address start_server_process(struct lobby *lobby,
                                                         struct campaign *campaign);
