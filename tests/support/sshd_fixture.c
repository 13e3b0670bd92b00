#include "support/sshd_fixture.h"

#include <arpa/inet.h>
#include <netinet/in.h>
#include <sys/socket.h>
#include <unistd.h>

#include "support/suites.h"

int find_unused_port(void)
{
    struct sockaddr_in address = {.sin_family = AF_INET, .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    socklen_t size = sizeof address;
    const int listener = socket(AF_INET, SOCK_STREAM, 0);
    REQUIRE(listener >= 0 && bind(listener, (struct sockaddr *)&address, size) == 0 &&
            getsockname(listener, (struct sockaddr *)&address, &size) == 0);
    close(listener);
    return ntohs(address.sin_port);
}

// Extracts the sshd configuration `config` from the manual page, and substitutes this account and
// this executable. The base configuration is permissive, so each restriction comes from the manual.
static void write_server_config(enum server_config config, int port)
{
    static const char *const config_commands[] = {
        "print_example 'open recipe' >>sshd_config; cp guest.pub keys",
        "print_example 'friends recipe' >>sshd_config; print_example 'friends keys' >keys",
        "print_example 'public recipe' >>sshd_config; sed -i 's/ --player ann//' game"};
    const char *output = nullptr;
    const int status = run_shell(
        &output,
        "set -e; mkdir -p /run/sshd 2>/dev/null || true\n"
        "ssh-keygen -qt ed25519 -N '' -f host; ssh-keygen -qt ed25519 -N '' -f guest\n"
        "cat >game <<END\n#!/bin/sh\nexport TMPDIR=$PWD XDG_STATE_HOME=$PWD XDG_CONFIG_HOME=$PWD\n"
        "exec $RAYKEEP \"\\$@\" --player ann\nEND\nchmod +x game\n"
        "print_example() { sed -n \"/^..\\\" $1/,/^.Ed/p\" \"$SOURCE/man/raykeep.6\" | grep -v "
        "'^[.]' |\n"
        "  sed \"s,/usr/local/bin/raykeep,$PWD/game,; s/User play/User $(id -un)/; "
        "s,ssh-ed25519 AAAA...,$(cat guest.pub),\"; }\n"
        "cat >sshd_config <<END\nListenAddress 127.0.0.1:%d\nHostKey $PWD/host\n"
        "AuthorizedKeysFile $PWD/keys\nPidFile none\nStrictModes no\nPermitRootLogin yes\n"
        "PasswordAuthentication yes\nX11Forwarding yes\nEND\n%s",
        port, config_commands[config]);
    ck_assert_msg(status == 0, "cannot write the sshd configuration: %s", output);
}

struct pty_session *start_sshd(enum server_config config, int port)
{
    write_server_config(config, port);
    struct pty_session *server =
        pty_start("exec /usr/sbin/sshd -D -e -f $PWD/sshd_config", (struct terminal_model){});
    ck_assert(pty_wait_for_text(server, "listening"));
    return server;
}
