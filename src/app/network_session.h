// A session that replicates the world of a match server.
#pragma once

#include "app/session.h"
#include "cli/game_setup.h"
#include "net/lobby.h"

// Joins the match `setup.match_name`, or starts it from `setup.campaign`, which is freed in either
// case. Returns a session for session_close(), or nullptr with the cause in `error_message`.
[[nodiscard]] struct session *network_session_open(struct game_setup setup,
                                                   enum session_purpose purpose,
                                                   const struct options *options,
                                                   struct storage *storage, struct lobby *lobby,
                                                   char error_message[MESSAGE_SIZE]);
