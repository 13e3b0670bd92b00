// Tests of the classification of OpenSSH's messages.
#include "cli/connect/ssh_failure.h"
#include "support/suites.h"

static const struct {
    const char *messages;
    bool has_session_started;
    enum ssh_failure expected_failure;
} cases[] = {
    {"", true, SSH_FAILURE_OTHER},
    {"Connection to a closed.\r\n", true, SSH_FAILURE_OTHER},
    {"debug1: kex_exchange_identification: banner line 0: x\r\n", false, SSH_FAILURE_OTHER},
    {"Read from remote host a: Connection reset by peer\r\nConnection to a closed.\r\n", true,
     SSH_FAILURE_DROPPED},
    {"client_loop: send disconnect: Broken pipe\r\n", true, SSH_FAILURE_DROPPED},
    {"Received disconnect from a port 22:2: Timeout\r\nDisconnected from a port 22\r\n", true,
     SSH_FAILURE_DROPPED},
    {"ssh: Could not resolve hostname a: Temporary failure in name resolution\r\n", false,
     SSH_FAILURE_UNREACHABLE},
    {"kex_exchange_identification: Connection closed by remote host\r\n", false,
     SSH_FAILURE_UNREACHABLE},
    {"Received disconnect from a port 22:2: Too many authentication failures\r\nDisconnected from "
     "a port 22\r\n",
     false, SSH_FAILURE_REJECTED},
    {"ann@jump: Permission denied (publickey).\r\nConnection closed by UNKNOWN port 65535\r\n",
     false, SSH_FAILURE_REJECTED},
    {"ssh_dispatch_run_fatal: Connection to a port 22: incorrect signature\r\n", false,
     SSH_FAILURE_REJECTED},
};

START_TEST(test_messages_determine_failure)
{
    ck_assert_int_eq(
        classify_ssh_failure(make_span(cases[_i].messages), cases[_i].has_session_started),
        cases[_i].expected_failure);
}

TEST_SUITE(ssh_failure)
{
    tcase_add_loop_test(tests, test_messages_determine_failure, 0, COUNT_OF(cases));
}
