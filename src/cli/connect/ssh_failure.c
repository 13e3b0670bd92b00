#include "cli/connect/ssh_failure.h"

#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"

// Each pattern matches a whole line. The texts are those of OpenSSH's clientloop.c, packet.c,
// kex.c, mux.c, sshconnect.c and sshconnect2.c. "Connection to HOST closed." follows any session.
static const struct {
    const char *pattern;
    enum ssh_failure failure;
} message_table[] = {
    {"Shared connection to * closed.", SSH_FAILURE_SHARED_CLOSED},

    {"ssh: connect to host *", SSH_FAILURE_UNREACHABLE},
    {"ssh: Could not resolve hostname *", SSH_FAILURE_UNREACHABLE},
    {"*_exchange_identification: *", SSH_FAILURE_UNREACHABLE},
    {"banner exchange: *", SSH_FAILURE_UNREACHABLE},
    {"Connection timed out during banner exchange", SSH_FAILURE_UNREACHABLE},
    {"Connection closed by *", SSH_FAILURE_UNREACHABLE},
    {"Connection reset by *", SSH_FAILURE_UNREACHABLE},
    {"Connection to * timed out", SSH_FAILURE_UNREACHABLE},
    {"Disconnected from *", SSH_FAILURE_UNREACHABLE},
    {"ssh_dispatch_run_fatal: *", SSH_FAILURE_UNREACHABLE},
    {"*packet_write_*: *", SSH_FAILURE_UNREACHABLE},

    {"Connection to * closed by remote host.", SSH_FAILURE_DROPPED},
    {"Read from remote host *", SSH_FAILURE_DROPPED},
    {"Timeout, server * not responding.", SSH_FAILURE_DROPPED},
    {"client_loop: *", SSH_FAILURE_DROPPED},

    // With ProxyJump, a network error follows these.
    {"*Permission denied (*", SSH_FAILURE_REJECTED},
    {"Permission denied, please try again.", SSH_FAILURE_REJECTED},
    {"Received disconnect from *", SSH_FAILURE_REJECTED},
    {"Host key verification failed.", SSH_FAILURE_REJECTED},
    {"ssh_dispatch_run_fatal: *signature*", SSH_FAILURE_REJECTED},
    {"Unable to negotiate with *", SSH_FAILURE_REJECTED},
};

enum ssh_failure classify_ssh_failure(struct span messages, bool has_session_started)
{
    enum ssh_failure failure = SSH_FAILURE_OTHER;
    while (!span_is_empty(messages)) {
        char *line = span_copy_string(span_trim(consume_line(&messages)));
        for (int i = 0; i < COUNT_OF(message_table) && strncmp(line, "debug", strlen("debug")) != 0;
             i++) {
            const enum ssh_failure candidate = message_table[i].failure;
            if (candidate > failure &&
                !(has_session_started && candidate == SSH_FAILURE_REJECTED) &&
                fnmatch(message_table[i].pattern, line, 0) == 0)
                failure = candidate;
        }
        free(line);
    }
    return has_session_started && failure == SSH_FAILURE_UNREACHABLE ? SSH_FAILURE_DROPPED
                                                                     : failure;
}
