// Declarations that billboards.c and actor_billboard.c share.
#pragma once

#include "render/sprite.h"

constexpr int MIN_ACTOR_LIGHT_LEVEL = FULL_LIGHT_LEVEL; // also applies to projectiles
constexpr double MIN_LITTER_SCALE = 6.0;   // in rows per tile; smaller corpses and bones are culled
constexpr double MIN_PASSABLE_DEPTH = 0.9; // nearer pickups and corpses are culled

// Returns the projection of `visible_sprite`, lit by the scene with at least `min_light_level`.
struct sprite_transform make_sprite_transform(struct renderer *renderer,
                                              const struct visible_sprite *visible_sprite,
                                              int min_light_level);

// Returns true if only the top of `sprite` would appear at the bottom edge of the canvas.
bool is_sprite_cropped(const struct renderer *renderer, const struct sprite *sprite,
                       const struct sprite_transform *transform);

// Draws `actor`, or its corpse, and queues its labels, with a health bar if `is_target`.
void draw_actor(struct renderer *renderer, const struct visible_sprite *visible_sprite,
                struct entity actor, bool is_target);
