// Pushwalls: secret walls that slide back when a player uses them.
#pragma once

#include "game/world.h"

constexpr int PUSHWALL_TICKS_PER_TILE = 50;

bool can_pushwall_move(const struct world *world, struct tile_position position,
                       enum direction direction);
void start_pushwall(struct world *world, struct tile_position position, enum direction direction,
                    const struct entity *pusher);
void update_pushwalls(struct world *world);

// Sets `*corner` to the north-west corner of the moving pushwall that overlaps the tile at
// `position`. Returns false if there is none.
[[nodiscard]] bool find_pushwall_corner(const struct world *world, struct tile_position position,
                                        struct vec *corner);
