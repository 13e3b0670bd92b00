// Key bindings: the mapping from key events to actions.
#pragma once

#include "base/span.h"
#include "cli/keyboard_layout.h"
#include "tty/key_state.h"

// The values below CONTROL_COUNT are those of `enum control`, the actions that can be held.
enum action {
    ACTION_FIRST_CONTROL = 0,
    ACTION_USE = CONTROL_COUNT,
    ACTION_DASH,
    ACTION_LEFT_45,
    ACTION_RIGHT_45,
    ACTION_ABOUT_TURN,
    ACTION_KNIFE,
    ACTION_PISTOL,
    ACTION_SCATTERGUN,
    ACTION_REPEATER,
    ACTION_MORTAR,
    ACTION_NEXT_WEAPON,
    ACTION_MAP,
    ACTION_MINIMAP,
    ACTION_SCORES,
    ACTION_CHAT,
    ACTION_STYLE,
    ACTION_LINK_STATISTICS,
    ACTION_HELP,
    ACTION_MENU,
    ACTION_COUNT,
    ACTION_NONE = ACTION_COUNT
};

constexpr int KEYS_PER_ACTION = 3;
constexpr int KEY_NAMES_SIZE = 40;

struct bindings {
    int keys[ACTION_COUNT][KEYS_PER_ACTION]; // padded with 0
    bool is_customized[ACTION_COUNT];
    struct keyboard_layout layout;
};

struct action_info {
    const char *name; // for --bind
    const char *help;
    int default_keys[KEYS_PER_ACTION];
    bool is_positional; // `default_keys` are physical positions, not labels
    int optional_key;   // a default key that "ACTION=standard" does not take from another action
};

extern const struct action_info action_table[ACTION_COUNT];

void bindings_init_defaults(struct bindings *bindings);

// Applies `text`, which is "ACTION=KEY,..." or "ACTION=standard", and overrides other bindings of
// those keys. Returns nullptr on success, or a static description of the expected syntax.
[[nodiscard]] const char *bindings_parse(struct bindings *bindings, struct span text);

// Writes the input for bindings_parse() that binds `action` to `key`, or to its default keys if
// `key` is 0.
void format_binding(enum action action, int key, char text[KEY_NAMES_SIZE]);

// Returns the action that is bound to the key of `event`, or ACTION_NONE.
enum action bindings_find_action(const struct bindings *bindings, const struct input_event *event);

// Writes the names of at most `max_key_count` keys of `action`, such as "Up/W", or "(no key)".
void bindings_format_key_names(const struct bindings *bindings, enum action action,
                               int max_key_count, char names[KEY_NAMES_SIZE]);

// Copies `text` to `expanded`, replacing each placeholder such as {use} with that action's first
// key name. Stops when at most KEY_NAMES_SIZE of the `size` bytes remain.
void bindings_expand_placeholders(const struct bindings *bindings, const char *text, char *expanded,
                                  size_t size);
