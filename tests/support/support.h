// Helpers that the tests, the benchmark and the soak test share. They do not depend on libcheck.
#pragma once

#include <sys/types.h>

#include "campaign/builtin_maps.h"
#include "campaign/catalog.h"
#include "campaign/snapshot.h"
#include "game/player_slot.h"
#include "render/frame.h"

// Prints the location and aborts if `condition` is false. It is for preconditions of a test.
#define REQUIRE(condition) require_condition(condition, #condition, __FILE__, __LINE__)
void require_condition(bool condition, const char *message, const char *file, int line);

// Parses `map_text` and appends it to `pack`. Aborts if it is invalid.
void add_test_map(struct pack *pack, const char *map_text);

// Returns a copy of the text of `builtin_maps[map_index]`, which the caller frees. The episode
// precedes the arenas.
char *read_builtin_map_text(int map_index);
int count_builtin_maps(const char *pack_name);

// These return a campaign of one map, which the caller frees. The defaults are NORMAL difficulty
// and seed 1.
struct campaign *create_test_campaign(const char *map_text);
struct campaign *create_test_campaign_with_rules(const char *map_text, struct rules rules,
                                                 uint64_t seed);

// Advances `world` by `tick_count` ticks, with `command` for slot 0.
void run_ticks(struct world *world, struct command command, int tick_count);

// Returns the text of a walled square map with the start at its centre. About `fill_percent` of the
// interior tiles are random elements of `fill_characters`. The caller frees the text.
char *generate_random_map(uint64_t seed, int side_length, int fill_percent,
                          const char *fill_characters);

struct command generate_random_command(uint64_t *random_state);

int count_occupied_slots(const struct world *world);

// The caller frees the result of each of these.
struct canvas render_test_frame(const struct world *world, int columns, int rows,
                                struct render_settings settings, struct hud_state hud_state);
char *get_canvas_text(const struct canvas *canvas);

// Creates a temporary directory and makes it the working directory, HOME and every XDG base
// directory. sandbox_leave() deletes it.
void sandbox_enter(void);
void sandbox_leave(void);

void write_file(const char *path, const char *text);
char *read_file(const char *path); // the caller frees it; nullptr if `path` is unreadable

// Runs a shell command, in which $RAYKEEP is the executable and $SOURCE the source directory, and
// returns its exit status. `*output` holds its stdout and stderr until the next call.
int run_shell(const char **output, const char *format, ...) PRINTF_LIKE(2);

// Returns the process ID of the server of `match_name` in the sandbox's lobby, or 0.
pid_t find_server_process(const char *match_name);

// Returns the number after `label` in Linux's /proc/`pid`/`file_name`, or 0 if there is none.
double read_process_statistic(pid_t pid, const char *file_name, const char *label);
