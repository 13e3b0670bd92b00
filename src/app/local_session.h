// A session that this process simulates: a solo game, or the scene behind the title menu.
#pragma once

#include "app/session.h"
#include "cli/game_setup.h"

// Takes ownership of `setup.campaign`, and returns a session for session_close(). Close the
// previous session first, because it may hold the lease on `setup.save`.
[[nodiscard]] struct session *local_session_open(struct game_setup setup,
                                                 enum session_purpose purpose,
                                                 const struct options *options,
                                                 struct storage *storage);
