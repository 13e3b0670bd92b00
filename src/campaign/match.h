// A running campaign with its slot assignment and AI controllers.
#pragma once

#include "campaign/ai_controller.h"

struct match {
    struct campaign *campaign;
    unsigned ai_controlled_slots;    // a bit for each human player's slot that the AI controls
    struct tick_input pending_input; // for the next tick; the caller sets human players' commands
    struct ai_controller ai_controllers[MAX_PLAYERS];
};

// Takes ownership of `campaign`, which match_free() releases.
void match_init(struct match *match, struct campaign *campaign);
void match_free(struct match *match);

// Assigns a slot to `user` from the next tick, replacing a bot if no slot is free. `user` supplies
// the display name, the user name and ID, and the account. Returns the slot, or NO_INDEX if the
// match is full.
int match_add_user(struct match *match, const struct campaign_member *user);

// Like match_add_user(), for a user whose ID is derived from `name`.
int match_add_local_player(struct match *match, const char *name);

// Frees `slot` from the next tick.
void match_remove_player(struct match *match, int slot);

// Returns the member in `slot`, including changes that are pending for the next tick.
const struct campaign_member *match_get_member(const struct match *match, int slot);

// Adds the AI commands to `pending_input` and advances one tick. Returns the input that it applied.
struct tick_input match_tick(struct match *match);
