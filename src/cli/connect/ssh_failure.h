// Identifies why ssh(1) failed. Its exit status is 255 for every cause, so only its messages
// differ.
#pragma once

#include "base/span.h"

constexpr int SSH_FAILURE_STATUS = 255;

// If the messages indicate several causes, the one with the greatest value applies.
enum ssh_failure {
    SSH_FAILURE_OTHER,         // "~.", a signal, a remote status of 255, or a configuration error
    SSH_FAILURE_SHARED_CLOSED, // a multiplexed session ended, by "~." or with its master
    SSH_FAILURE_UNREACHABLE,   // a network error before the session started
    SSH_FAILURE_DROPPED,       // a network error during the session
    SSH_FAILURE_REJECTED,      // an authentication failure or a host key error
};

// `messages` is the standard error of ssh. If `has_session_started`, it must exclude what preceded
// the session, such as a banner or a mistyped password.
enum ssh_failure classify_ssh_failure(struct span messages, bool has_session_started);
