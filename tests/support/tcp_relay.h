// A process that forwards TCP connections between two loopback ports, and can fail on request.
#pragma once

#include <sys/types.h>

// Returns the process ID once `listen_port` accepts connections. The relay serves one connection
// at a time. SIGSTOP simulates a link that stops delivering packets.
[[nodiscard]] pid_t start_tcp_relay(int listen_port, int target_port);

// Kills the relay, which closes its connection and its port.
void stop_tcp_relay(pid_t process_id);

// Closes the connection to the client only, so that the server does not detect the failure.
void disconnect_relay_client(pid_t process_id);
