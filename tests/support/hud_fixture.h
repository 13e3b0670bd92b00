// Fixtures that render frames of `test_campaign` as text, for the tests of render/hud/.
#pragma once

#include "support/suites.h"

// Frees `canvas` and returns its text. The text is valid until the next call of this function or of
// a render function below.
const char *consume_canvas_text(struct canvas canvas);

// Renders a frame without colours, at level number 3, and returns its text.
const char *render_hud_text(int columns, int rows, struct hud_state hud_state);

// Calls render_hud_text() for 80 x 24 cells and a default `hud_state`.
const char *render_default_hud_text(void);

// Replaces `test_campaign` with a deathmatch of `player_count` players, whose names have
// `name_length` letters. Returns its world.
struct world *create_named_deathmatch(int player_count, int name_length);
