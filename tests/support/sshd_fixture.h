// Runs an OpenSSH server on a loopback port, with a configuration from the manual page.
#pragma once

#include "support/pty_session.h"

enum server_config { SERVER_CONFIG_OPEN, SERVER_CONFIG_FRIENDS, SERVER_CONFIG_PUBLIC };

int find_unused_port(void);

// Creates the key pairs "host" and "guest" in the working directory, and returns once the server
// listens. The caller releases the result with pty_free().
[[nodiscard]] struct pty_session *start_sshd(enum server_config config, int port);
