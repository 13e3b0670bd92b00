// The options that the tests of cli/ share.
#pragma once

#include "cli/options.h"

extern struct options test_options;

// Resets `test_options` and applies the config file `text`. Returns the first diagnostic, or "".
// The result is valid until the next call.
const char *load_test_config(const char *text);

// Returns the action that `test_options` binds to a key event with these members.
int find_test_action(int key, int shifted_character, int base_layout_key);

// Returns the names of all keys of `action`. The result is valid until the next call.
const char *format_test_key_names(int action);
