#include "support/tcp_relay.h"

#include <arpa/inet.h>
#include <netinet/in.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "support/support.h"

constexpr int MAX_LIFETIME_SECONDS = 120; // ends the relay of a failed test

static volatile sig_atomic_t client_socket = -1;

static struct sockaddr_in make_loopback_address(int port)
{
    return (struct sockaddr_in){.sin_family = AF_INET,
                                .sin_port = htons((uint16_t)port),
                                .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
}

static void shut_down_client_socket(int)
{
    shutdown(client_socket, SHUT_RDWR);
}

static void forward_until_closed(int server_socket)
{
    struct pollfd sockets[] = {{.fd = client_socket, .events = POLLIN},
                               {.fd = server_socket, .events = POLLIN}};
    while (true) {
        if (poll(sockets, COUNT_OF(sockets), -1) < 0)
            continue;
        for (int i = 0; i < COUNT_OF(sockets); i++) {
            if (!sockets[i].revents)
                continue;
            char bytes[1 << 14];
            const ssize_t size = read(sockets[i].fd, bytes, sizeof bytes);
            if (size <= 0 || write(sockets[1 - i].fd, bytes, (size_t)size) != size)
                return;
        }
    }
}

// The sockets to the server stay open until the relay exits.
[[noreturn]] static void run_relay(int listener, int target_port)
{
    const struct sockaddr_in address = make_loopback_address(target_port);
    sigaction(SIGUSR1,
              &(struct sigaction){.sa_handler = shut_down_client_socket, .sa_flags = SA_RESTART},
              nullptr);
    signal(SIGPIPE, SIG_IGN);
    signal(SIGTERM, SIG_DFL);
    signal(SIGALRM, SIG_DFL);
    alarm(MAX_LIFETIME_SECONDS);
    while ((client_socket = accept(listener, nullptr, nullptr)) >= 0) {
        const int server_socket = socket(AF_INET, SOCK_STREAM, 0);
        if (server_socket >= 0 &&
            connect(server_socket, (const struct sockaddr *)&address, sizeof address) == 0)
            forward_until_closed(server_socket);
        close(client_socket);
    }
    _exit(1);
}

pid_t start_tcp_relay(int listen_port, int target_port)
{
    const struct sockaddr_in address = make_loopback_address(listen_port);
    const int listener = socket(AF_INET, SOCK_STREAM, 0);
    if (listener < 0)
        abort();
    REQUIRE(setsockopt(listener, SOL_SOCKET, SO_REUSEADDR, &(int){1}, sizeof(int)) == 0 &&
            bind(listener, (const struct sockaddr *)&address, sizeof address) == 0 &&
            listen(listener, 4) == 0);
    const pid_t process_id = fork();
    REQUIRE(process_id >= 0);
    if (process_id == 0)
        run_relay(listener, target_port);
    close(listener);
    return process_id;
}

void stop_tcp_relay(pid_t process_id)
{
    kill(process_id, SIGKILL);
    waitpid(process_id, nullptr, 0);
}

void disconnect_relay_client(pid_t process_id)
{
    kill(process_id, SIGUSR1);
}
