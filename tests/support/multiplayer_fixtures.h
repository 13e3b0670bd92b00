// Rules, maps and players for tests of a multiplayer world.
#pragma once

#include "support/suites.h"

#define CORRIDOR_MAP "################\n#>.............#\n#..............#\n################\n"

constexpr struct rules deathmatch_rules = {
    .difficulty = NORMAL, .mode = MODE_DEATHMATCH, .frag_limit = 20, .time_limit_minutes = 8};
constexpr struct rules coop_rules = {.difficulty = NORMAL, .mode = MODE_COOP};

// Ticks `test_campaign` with the given commands for slots 0 and 1.
void run_two_player_ticks(struct command first_command, struct command second_command, int ticks);

void run_idle_ticks(int ticks);

// Replaces the occupant of `slot` in `test_campaign` between two ticks.
void add_player(int slot, const char *name);

// Replaces `test_campaign` and returns its world, with "ann" in slot 0 at (`first_x`, 1.5) and
// "bob" in slot 1 at (`second_x`, 1.5). Both face east and have no spawn protection.
struct world *create_two_player_world(const char *map, struct rules rules, double first_x,
                                      double second_x);

// Returns the 80x24 ASCII frame for `slot`. The text is valid until the next call.
const char *render_player_view(int slot, struct hud_state hud_state);

// Fires from slot 0 until the player in slot 1 dies. Fails after 10 seconds of game time.
void kill_second_player(struct world *world);

// Returns the text of a map, which the caller frees. The lowest values of `map_index` select the
// built-in maps, and higher values alternate between generated levels and mazes.
[[nodiscard]] char *create_numbered_map(int map_index);

// Copies `campaign` through a snapshot. The caller releases the copy with campaign_free().
[[nodiscard]] struct campaign *copy_campaign(const struct campaign *campaign);
