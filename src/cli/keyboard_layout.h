// Maps physical key positions to labels. A position is identified by its label on a US keyboard.
#pragma once

enum keyboard_layout_id {
    LAYOUT_QWERTY,
    LAYOUT_AZERTY,
    LAYOUT_DVORAK,
    LAYOUT_COLEMAK,
    LAYOUT_JCUKEN,
    LAYOUT_COUNT
};
extern const char *const layout_names[LAYOUT_COUNT];

constexpr int LAYOUT_KEY_COUNT = 30;

// The labels of the three letter rows, in row-major order.
struct keyboard_layout {
    int labels[LAYOUT_KEY_COUNT];
};

struct keyboard_layout get_keyboard_layout(enum keyboard_layout_id layout_id);

// Returns the label at `position`, or `position` itself if it is outside the letter rows.
int layout_get_label(const struct keyboard_layout *layout, int position);

// Returns the position of the key with `label`, or 0 if it is unknown.
int layout_find_position(const struct keyboard_layout *layout, int label);

// Records the terminal's report that the key at `position` has `label`. If that changes `layout`
// and matches a predefined layout, loads all of that layout and returns its ID. Otherwise returns
// LAYOUT_COUNT.
enum keyboard_layout_id layout_record_key(struct keyboard_layout *layout, int position, int label);
