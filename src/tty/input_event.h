// The events that the terminal produces: keys, mouse reports, focus changes, signals and replies.
#pragma once

// Key codes. The code of any other key is its lower-case Unicode code point.
enum {
    TAB_KEY = '\t',
    ENTER_KEY = '\r',
    ESCAPE_KEY = 27,
    BACKSPACE_KEY = 127,
    UP_KEY = 0x110000,
    DOWN_KEY,
    RIGHT_KEY,
    LEFT_KEY,
    MOUSE_BUTTON,
};

enum key_event_type {
    KEY_EVENT_TYPED, // a press or repeat without the kitty protocol; no release follows
    KEY_EVENT_PRESS,
    KEY_EVENT_REPEAT,
    KEY_EVENT_RELEASE,
};

enum input_type {
    INPUT_NONE,
    INPUT_KEY,
    INPUT_MOUSE,
    INPUT_FOCUS,
    INPUT_BLUR,
    INPUT_INTERRUPT,
    INPUT_SUSPEND,
    INPUT_RESIZE,
    INPUT_RELEASE_REPORTING_DISABLED, // release reporting was disabled, so pressed keys get no
                                      // release

    // Replies to queries. terminal_read_event() consumes these and never returns them.
    INPUT_STATUS,         // DSR: CSI 0 n
    INPUT_ATTRIBUTES,     // DA1: CSI ? ... c
    INPUT_IDENTITY,       // DA2: CSI > ... c
    INPUT_KEYBOARD_FLAGS, // kitty keyboard protocol: CSI ? flags u
};

struct input_event {
    enum input_type type;
    enum key_event_type key_event; // of a key or the left button; else KEY_EVENT_TYPED
    int key;
    int character;         // `key` before its conversion to lower case
    int shifted_character; // the character with Shift applied, or 0 if Shift is not held
    int base_layout_key;   // the key at the same position in the US layout, or 0 if unknown
    bool is_keypad;        // `key` was translated from a keypad key
    int column;            // zero-based column of the mouse pointer
    int model, version;    // the first two DA2 parameters, for INPUT_IDENTITY
};
