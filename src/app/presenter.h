// Collects the HUD state, renders a frame and sends it to the terminal.
#pragma once

#include "app/chat_overlay.h"
#include "app/menus/menu.h"
#include "render/frame.h"
#include "tty/terminal.h"

struct presenter {
    struct canvas canvas;
    struct renderer renderer;
    unsigned world_generation; // of the last frame
    bool needs_redraw;
    uint64_t view_hash;         // from hash_visible_state()
    int unchanged_tick_count;   // since `view_hash` last changed
    enum control inferred_walk; // continues with no key known to be down; CONTROL_COUNT for none
    int animation_step;         // of the open page's image
    bool is_mouse_idle;         // mouse reporting has timed out
    bool shows_automap, shows_scoreboard, shows_link_statistics;
    struct chat_overlay chat_overlay;
    char notice[2 * MESSAGE_SIZE]; // a status or error message; empty for none
    double notice_expiry_time;
};

// Copies `text`, which replaces the current notice until `expiry_time`.
void presenter_show_notice(struct presenter *presenter, const char *text, double expiry_time);

// Sets `presenter->needs_redraw` if the latest tick has changed the view.
void presenter_handle_tick(struct presenter *presenter, const struct session *session,
                           enum control inferred_walk);

// Returns true if the view has not changed for several ticks.
bool presenter_is_view_static(const struct presenter *presenter);

// Expires the notice and chat messages, and advances a page's animation by one step.
void presenter_update_timers(struct presenter *presenter, struct menu_context context, double now);

// Applies the style, colour depth and quality level that `options` and the link select.
void presenter_update_render_settings(struct presenter *presenter, const struct terminal *terminal,
                                      const struct options *options);

void presenter_draw_frame(struct presenter *presenter, struct terminal *terminal,
                          struct menu_context context);

// Invalidates the renderer's caches and closes the overlays, for a new world.
void presenter_reset_view(struct presenter *presenter);
void presenter_free(struct presenter *presenter);
