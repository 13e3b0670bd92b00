// Text colours for the status bar, captions, maps and menus.
#pragma once

#include "game/game_mode.h"
#include "render/canvas.h"

enum text_style_id {
    TEXT_NORMAL,
    TEXT_DIM,
    TEXT_BOLD,
    TEXT_SELECTED,
    TEXT_POSITIVE,
    TEXT_NEGATIVE,
    TEXT_GOLD,
    TEXT_IRON,
    TEXT_GOLD_CHIP, // keys in the status bar
    TEXT_IRON_CHIP,
    TEXT_ALARM,
    TEXT_RUNE,
    TEXT_EMPTY_GAUGE,
    TEXT_WALL, // map symbols
    TEXT_DOOR,
    TEXT_LAVA,
    TEXT_BORDER,   // borders and separators
    TEXT_BACKDROP, // the pattern behind menus and around a reduced viewport
    TEXT_LOGO_TOP, // three bands of the logo's vertical gradient
    TEXT_LOGO_MIDDLE,
    TEXT_LOGO_BOTTOM,
    TEXT_STYLE_COUNT
};

struct text_style get_text_style(const struct render_settings *settings,
                                 enum text_style_id style_id);

// Returns the map style of a floor at `height_units`. A higher floor is brighter.
struct text_style get_floor_text_style(const struct render_settings *settings, int height_units);

// The colour of a player slot. With COLOURS_NONE, `glyph` fills the player's sprite instead.
struct player_colour {
    uint32_t rgb;
    uint8_t ansi_colour;
    char glyph;
};

extern const struct player_colour player_colours[MAX_PLAYERS];
struct text_style get_player_text_style(const struct render_settings *settings, int player_slot);
