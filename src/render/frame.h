// Frame composition: the 3D scene, the HUD and full-screen images.
#pragma once

#include "render/hud/hud.h"

// Fills `canvas` with the scene and the HUD of the player in `hud_state->viewer_slot`.
void render_frame(struct renderer *renderer, struct canvas *canvas, const struct world *world,
                  const struct hud_state *hud_state);

// Returns a hash of the state visible to `player_slot`. While it is equal on consecutive ticks, the
// frame is unchanged and no animation is pending.
uint64_t hash_visible_state(const struct world *world, int player_slot);

// Draws the scene side by side in each of the first `style_count` render styles.
void draw_style_previews(struct renderer *renderer, struct canvas canvas, const struct world *world,
                         const struct hud_state *hud_state, int style_count);

// Draws the episode's ending at `step`, from 0 to ENDING_ANIMATION_STEP_COUNT. `renderer` must have
// rendered a scene before, which allocates its palette.
constexpr int ENDING_ANIMATION_STEP_COUNT = 40;
void draw_ending_animation(struct renderer *renderer, struct canvas canvas, int step);

// Draws a resize prompt and returns true if `canvas` is smaller than MIN_COLUMNS x MIN_ROWS.
bool draw_resize_prompt(struct canvas *canvas);
