// Soak test. Clients join, play, resize, stall, chat and are killed at random, and servers are
// killed too. One observer spectates each match and verifies its checksums.
// usage: run MINUTES
#include <locale.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>

#include "base/clock.h"
#include "base/random.h"
#include "net/client.h"
#include "storage/deathmatch_stats.h"
#include "support/pty_session.h"
#include "support/support.h"

constexpr double STEP_SECONDS = 0.05;

// The longest interval without a server event. Every player of a match may be stopped when its
// server is killed, which delays the replacement.
constexpr double EVENT_TIMEOUT_SECONDS = 45.0;

// A server reserves the slot of a killed player for 60 seconds before it can exit.
constexpr double SHUTDOWN_TIMEOUT_SECONDS = 75.0;

// The limit of the ratio of final resident memory to that after the first third of the run.
constexpr double MAX_MEMORY_GROWTH = 1.25;

constexpr int PLAYERS_PER_MATCH = 3;

// The server and the first player of `matches[0]` are never killed, so that their memory growth can
// be measured.
static const struct {
    const char *name, *arguments;
} matches[] = {
    {"old", "--deathmatch=old --frags 5 --bots 6"},
    {"new", "--deathmatch=new --frags 5 --bots 6"},
    {"party", "--coop=party"},
};

constexpr int MATCH_COUNT = COUNT_OF(matches);
constexpr int PLAYER_COUNT = MATCH_COUNT * PLAYERS_PER_MATCH;

struct observer {
    struct client client;
    bool is_connected;
    double last_event_time;
    bool is_round_recorded;
};

struct soak_state {
    uint64_t random_state;
    struct lobby lobby;
    struct pty_session *players[PLAYER_COUNT];
    bool is_stopped[PLAYER_COUNT];
    struct storage expected_storage; // the deathmatch statistics that the observers recorded
    struct observer observers[MATCH_COUNT];
    int join_count, player_kill_count, server_kill_count, resize_count, stall_count, chat_count;
    long tick_count;
};

// Returns true once in `mean_interval_seconds` on average, if it is called at every step.
static bool sample_event(struct soak_state *soak, int mean_interval_seconds)
{
    return get_random_int(&soak->random_state, 1, (int)(mean_interval_seconds / STEP_SECONDS)) == 1;
}

static void start_player(struct soak_state *soak, int player_index)
{
    char *command = format_string("exec $RAYKEEP --fps 10 --player p%d %s", player_index,
                                  matches[player_index / PLAYERS_PER_MATCH].arguments);
    soak->players[player_index] =
        pty_start(command, (struct terminal_model){.discards_output = true});
    soak->is_stopped[player_index] = false;
    soak->join_count++;
    free(command);
    REQUIRE(pty_wait_for_bytes(soak->players[player_index], "\033[?2026l", 1));
}

static void stop_player(struct soak_state *soak, int player_index, bool should_disconnect)
{
    struct pty_session *session = soak->players[player_index];
    session->is_stalled = false;
    kill(session->pid, SIGCONT);
    if (should_disconnect)
        pty_disconnect(session);
    else
        pty_send(session, "\003");
    REQUIRE(pty_wait_for_exit(session) == 0);
    pty_free(session);
    soak->players[player_index] = nullptr;
}

static void send_random_events(struct soak_state *soak, int player_index)
{
    static const char *const keys[] = {"w", "w", "w", "a", "d",  "e",      " ",
                                       " ", "x", "2", "3", "\t", "\033[D", "\033[C"};
    struct pty_session *session = soak->players[player_index];
    const bool can_type = !soak->is_stopped[player_index] && !session->is_stalled;
    if (can_type)
        pty_send(session, keys[get_random_int(&soak->random_state, 0, COUNT_OF(keys) - 1)]);
    if (can_type && sample_event(soak, 15)) {
        pty_send(session, "twell met\r");
        soak->chat_count++;
    }
    if (player_index > 0 && sample_event(soak, 10)) {
        pty_resize(session, get_random_int(&soak->random_state, 1, 160),
                   get_random_int(&soak->random_state, 1, 50));
        soak->resize_count++;
    }
    if (sample_event(soak, session->is_stalled ? 4 : 40)) {
        session->is_stalled = !session->is_stalled;
        soak->stall_count += session->is_stalled;
    }
    if (player_index > 0 && sample_event(soak, soak->is_stopped[player_index] ? 4 : 60)) {
        soak->is_stopped[player_index] = !soak->is_stopped[player_index];
        kill(session->pid, soak->is_stopped[player_index] ? SIGSTOP : SIGCONT);
        soak->stall_count += soak->is_stopped[player_index];
    }
}

// The first player of each match never leaves, because only a client can replace a killed server.
static void step_player(struct soak_state *soak, int player_index)
{
    struct pty_session *session = soak->players[player_index];
    if (!session) {
        if (sample_event(soak, 3))
            start_player(soak, player_index);
        return;
    }
    send_random_events(soak, player_index);
    pty_step(session, 0);
    if (session->exit_status >= 0)
        fprintf(stderr, "player p%d exited unexpectedly with status %d: %s\n", player_index,
                session->exit_status, session->received_bytes.bytes);
    REQUIRE(session->exit_status < 0);
    session->received_bytes.size = session->displayed_size = 0;
    session->queue_delay_count = 0;
    if (player_index % PLAYERS_PER_MATCH == 0 || !sample_event(soak, 25))
        return;
    if (sample_probability(&soak->random_state, 50)) {
        pty_free(session);
        soak->players[player_index] = nullptr;
        soak->player_kill_count++;
    } else {
        stop_player(soak, player_index, sample_probability(&soak->random_state, 50));
    }
}

static void record_expected_results(struct soak_state *soak, struct observer *observer)
{
    const struct campaign *campaign = observer->client.campaign;
    const struct world *world = &campaign->world;
    const bool has_just_ended = world->outcome != OUTCOME_PLAYING && !observer->is_round_recorded;
    observer->is_round_recorded = world->outcome != OUTCOME_PLAYING;
    for (int slot = 0; slot < MAX_PLAYERS && has_just_ended && get_game_mode(world)->is_competitive;
         slot++) {
        const struct player *player = &world->players[slot];
        if (is_human_player(&player->identity) && player->frag_count + player->death_count > 0)
            deathmatch_stats_record(&soak->expected_storage, campaign, slot);
    }
}

static void step_observer(struct soak_state *soak, int match_index)
{
    struct observer *observer = &soak->observers[match_index];
    struct client *client = &observer->client;
    REQUIRE(get_monotonic_time() < observer->last_event_time + EVENT_TIMEOUT_SECONDS);
    if (!observer->is_connected)
        observer->is_connected = client_connect(
            client, &soak->lobby, matches[match_index].name,
            (struct hello_message){.name = "observer", .is_spectator = true}, nullptr);
    if (observer->is_connected)
        message_socket_receive(&client->connection); // client_receive() could start a server
    for (enum client_event event; observer->is_connected && (event = client_process_next_event(
                                                                 client)) != CLIENT_EVENT_NONE;) {
        REQUIRE(event != CLIENT_EVENT_DISCONNECTED);
        const bool checksum_matches = client->is_synchronized;
        REQUIRE(checksum_matches);
        soak->tick_count += event == CLIENT_EVENT_TICK;
        observer->last_event_time = get_monotonic_time();
        record_expected_results(soak, observer);
    }
    if (!observer->is_connected || client->connection.is_broken) {
        client_close(client, false);
        observer->is_connected = false;
    }
}

static void kill_random_server(struct soak_state *soak)
{
    const int match_index = get_random_int(&soak->random_state, 1, MATCH_COUNT - 1);
    const pid_t server = find_server_process(matches[match_index].name);
    soak->server_kill_count += server > 0 && kill(server, SIGKILL) == 0;
}

static void run_soak_phase(struct soak_state *soak, double seconds)
{
    for (const double deadline = get_monotonic_time() + seconds; get_monotonic_time() < deadline;
         sleep_until(get_monotonic_time() + STEP_SECONDS)) {
        for (int player_index = 0; player_index < PLAYER_COUNT; player_index++)
            step_player(soak, player_index);
        for (int match_index = 0; match_index < MATCH_COUNT; match_index++)
            step_observer(soak, match_index);
        if (sample_event(soak, 20))
            kill_random_server(soak);
    }
}

static double read_resident_megabytes(pid_t pid)
{
    return read_process_statistic(pid, "status", "VmRSS:") / 1024;
}

static void check_memory_growth(const char *process_name, double initial_megabytes,
                                double final_megabytes)
{
    printf(
        "Resident memory of the oldest %s: %.1f MB after a third of the run, %.1f MB at the end\n",
        process_name, initial_megabytes, final_megabytes);
    REQUIRE(final_megabytes > 0 && final_megabytes < MAX_MEMORY_GROWTH * initial_megabytes);
}

static void check_deathmatch_stats(struct soak_state *soak)
{
    struct storage storage;
    storage_init(&storage, "", false);
    struct deathmatch_stats_list actual = deathmatch_stats_read(&storage);
    struct deathmatch_stats_list expected = deathmatch_stats_read(&soak->expected_storage);
    int result_count = 0;
    int missing_count = 0;
    for (int i = 0; i < expected.count; i++) {
        int recorded_count = 0;
        for (int k = 0; k < actual.count; k++)
            recorded_count +=
                strcmp(actual.items[k].player_name, expected.items[i].player_name) == 0
                    ? actual.items[k].match_count
                    : 0;
        result_count += expected.items[i].match_count;
        missing_count += max_int(expected.items[i].match_count - recorded_count, 0);
    }
    printf("%d results observed, of which %d are missing from the deathmatch statistics\n",
           result_count, missing_count);
    REQUIRE(result_count > 0 && missing_count == 0);
    deathmatch_stats_free(&actual);
    deathmatch_stats_free(&expected);
    storage_free(&storage);
}

static void shut_down_host(struct soak_state *soak)
{
    for (int player_index = 0; player_index < PLAYER_COUNT; player_index++)
        if (soak->players[player_index])
            stop_player(soak, player_index, false);
    const double deadline = get_monotonic_time() + SHUTDOWN_TIMEOUT_SECONDS;
    for (int match_index = 0; match_index < MATCH_COUNT; match_index++)
        if (soak->observers[match_index].is_connected)
            client_close(&soak->observers[match_index].client, true);
    const char *output = nullptr;
    while (run_shell(&output, "find /proc/[0-9]*/cwd -maxdepth 0 -lname \"$PWD\" 2>/dev/null | "
                              "sed s/cwd/comm/ | xargs grep -sx raykeep") == 0 ||
           *output) {
        REQUIRE(get_monotonic_time() < deadline);
        sleep_until(get_monotonic_time() + 1);
    }
    run_shell(&output, "cat sanitizer.* 2>/dev/null");
    fputs(output, stderr);
    REQUIRE(!*output);
}

int main(int argc, char **argv)
{
    static struct soak_state soak = {.random_state = 1};
    double minutes = 0;
    REQUIRE(argc == 2 && span_parse_double(make_span(argv[1]), 1, 1e4, &minutes));
    setlocale(LC_CTYPE, "C.UTF-8");
    setvbuf(stdout, nullptr, _IOLBF, 0);
    signal(SIGPIPE, SIG_IGN);
    sandbox_enter();
    // A server has no stderr, so the sanitizers log to files. A large ASan quarantine would count
    // as memory growth.
    setenv("ASAN_OPTIONS", "log_path=sanitizer:quarantine_size_mb=1", 1);
    setenv("UBSAN_OPTIONS", "log_path=sanitizer", 1);
    soak.expected_storage.shared_directory = format_string("%s/expected", getenv("HOME"));
    lobby_init(&soak.lobby, nullptr);
    for (int match_index = 0; match_index < MATCH_COUNT; match_index++) {
        start_player(&soak, match_index * PLAYERS_PER_MATCH);
        soak.observers[match_index].last_event_time = get_monotonic_time();
    }
    const pid_t server = find_server_process(matches[0].name);
    run_soak_phase(&soak, 20 * minutes);
    const double server_megabytes = read_resident_megabytes(server);
    const double player_megabytes = read_resident_megabytes(soak.players[0]->pid);
    run_soak_phase(&soak, 40 * minutes);
    printf("%d joins, %d resizes, %d stalls, %d chat lines, %d players and %d servers killed\n",
           soak.join_count, soak.resize_count, soak.stall_count, soak.chat_count,
           soak.player_kill_count, soak.server_kill_count);
    printf("%ld ticks observed, with no checksum mismatch\n", soak.tick_count);
    check_memory_growth("server", server_megabytes, read_resident_megabytes(server));
    check_memory_growth("player", player_megabytes, read_resident_megabytes(soak.players[0]->pid));
    shut_down_host(&soak);
    check_deathmatch_stats(&soak);
    puts("No process crashed, hung or was left running.");
    storage_free(&soak.expected_storage);
    lobby_free(&soak.lobby);
    sandbox_leave();
    return EXIT_SUCCESS;
}
