// Options from files: the player's config file, and the settings that the menu saves.
#pragma once

#include "cli/options.h"
#include "storage/storage.h"

// Applies $XDG_CONFIG_HOME/raykeep/config if it exists. Prints the errors and returns false if it
// is invalid or unreadable, except that a permission error is only a warning.
[[nodiscard]] bool read_config_file(struct options *options);

// Applies the settings that the functions below have saved, and ignores invalid lines.
void read_saved_settings(struct storage *storage, struct options *options);
void save_setting(struct storage *storage, enum setting setting, int value);
void save_binding(struct storage *storage, const char *binding_text); // in the syntax of --bind

// Returns how many values of `enum render_style`, from the first, the locale can display.
int count_available_styles(void);

// Returns the configured style, or STYLE_ASCII if the locale has no block elements.
enum render_style get_effective_style(const struct options *options);

// Returns the quality level that --detail selects, or `adaptive_level` for --detail=auto.
int get_effective_quality_level(const struct options *options, int adaptive_level);
