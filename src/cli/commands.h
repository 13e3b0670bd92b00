// The commands that do not draw the game. Each returns the exit status of the process.
#pragma once

#include "cli/options.h"
#include "net/lobby.h"
#include "storage/storage.h"

// commands.c
[[nodiscard]] int run_check_command(const struct options *options);
[[nodiscard]] int run_dump_command(const struct options *options);
[[nodiscard]] int run_generate_command(const struct options *options);

// connect/connect.c
[[nodiscard]] int run_connect_command(const struct options *options);

// list_commands.c
[[nodiscard]] int run_list_command(void);
[[nodiscard]] int run_matches_command(struct lobby *lobby);
[[nodiscard]] int run_scores_command(struct storage *storage);

// headless.c. `trace_file` may be nullptr.
[[nodiscard]] int run_headless_game(const struct options *options, FILE *trace_file);
