// Maps, commands and queries for tests of a single-player world.
#pragma once

#include "support/suites.h"

#define ENEMY_LEGEND                                                                               \
    "legend: e = guard east\n"                                                                     \
    "legend: a = guard east ambush\n"                                                              \
    "legend: k = knight east\n"                                                                    \
    "legend: p = guard east patrol\n"                                                              \
    "legend: z = guard hard\n"

// HALL_MAP is a room that is 16 tiles wide, including its walls, and has `rows` at y = 3.
#define WALL_ROW "################\n"
#define FLOOR_ROW "#..............#\n"
#define HALL_MAP(rows) WALL_ROW FLOOR_ROW FLOOR_ROW rows FLOOR_ROW FLOOR_ROW WALL_ROW

// A corridor of 10 tiles, including its walls, with `row` at y = 1, and its height layers.
#define NARROW_MAP(row) "##########\n" row "\n##########\n"
#define NARROW_FLOORS(row) "floor-heights:\n.\n" row "\n"
#define NARROW_CEILINGS(row) "ceiling-heights:\n.\n" row "\n"

#define SMALL_ROOM_MAP "############\n#..........#\n#>.........#\n#..........#\n############\n"

constexpr struct command idle_command = {};
constexpr struct command forward_command = {.forward = FULL_SPEED_PERCENT};
constexpr struct command fire_command = {.should_fire = true};
constexpr struct command use_command = {.should_use = true};

constexpr struct rules peaceful_rules = {.difficulty = NORMAL, .is_peaceful = true};

// Gives `weapon` and full ammunition to the player in slot 0, and selects it.
void equip_weapon(struct world *world, enum weapon weapon);

// Returns the number of active entities of `kind` in `test_campaign`.
int count_active_entities(enum entity_kind kind);

// Returns the health of the player in slot 0 of `test_campaign`.
int get_player_health(void);

// Runs idle ticks until entity 1 of `test_campaign` is in `state`. Fails at 30 seconds of game
// time.
void wait_for_enemy_state(enum actor_state state);
