#include "tty/input_parser.h"

#include <math.h>
#include <stdlib.h>
#include <wctype.h>

#include "base/memory.h"

// Timeouts, in seconds.
constexpr double ESCAPE_TIMEOUT_SECONDS = 0.15;     // until a single ESC is reported as a key
constexpr double ALT_PREFIX_TIMEOUT_SECONDS = 0.01; // ESC and a key within this time mean Alt+key
constexpr double SEQUENCE_TIMEOUT_SECONDS = 10.0;   // until an incomplete sequence is discarded
constexpr double CONTROL_STRING_TIMEOUT_SECONDS = 0.5; // until an unterminated string is discarded
constexpr double BRACKETED_PASTE_TIMEOUT_SECONDS =
    2.0; // idle time that replaces a missing CSI 201 ~
constexpr double UNBRACKETED_PASTE_TIMEOUT_SECONDS = 0.15; // idle time that ends any other paste

// Bits of the modifier parameter of a key sequence, after 1 is subtracted.
enum key_modifiers : int {
    MODIFIER_SHIFT = 1 << 0,
    MODIFIER_ALT = 1 << 1,
    MODIFIER_CONTROL = 1 << 2,
    MODIFIER_SUPER = 1 << 3,
};

// Kitty protocol flags: report event types (2), alternate keys (4) and all keys as sequences (8).
constexpr int KITTY_RELEASE_FLAGS = 2 | 8;
constexpr int KITTY_ALTERNATE_KEYS_FLAG = 4;

// Bits of the first parameter of an SGR mouse report. The left button has no bit set.
constexpr int MOUSE_BUTTON_MASK = 3 | 64 | 128;
constexpr int MOUSE_MOTION_FLAG = 32;

static const struct input_event no_event = {.type = INPUT_NONE};

double input_parser_get_deadline(const struct input_parser *parser)
{
    // The kitty protocol sends the Esc key as CSI 27 u, so ESC always starts a sequence.
    return parser->state == PARSER_ESCAPE && !parser->reports_releases
               ? parser->state_start_time + ESCAPE_TIMEOUT_SECONDS
               : HUGE_VAL;
}

static struct input_event enter_state(struct input_parser *parser, enum input_parser_state state)
{
    parser->state = state;
    parser->state_start_time = parser->now;
    parser->length = 0;
    return no_event;
}

static struct input_event skip_bytes(struct input_parser *parser, int byte_count)
{
    enter_state(parser, PARSER_SKIP);
    parser->length = byte_count;
    return no_event;
}

static struct input_event make_key_event(int key)
{
    if (key == '\n' || key == '\b')
        key = key == '\n' ? ENTER_KEY : BACKSPACE_KEY;
    return (struct input_event){.type = INPUT_KEY,
                                .key = key < UP_KEY ? (int)towlower((wint_t)key) : key,
                                .character = key};
}

// Returns a number from the CSI parameter string, or `default_value` if it is absent or invalid.
// `index` counts the fields separated by ';', and `subparameter_index` those separated by ':'.
static int get_parameter(const struct input_parser *parser, int index, int subparameter_index,
                         int default_value)
{
    struct span remaining_text = {parser->sequence, parser->sequence + parser->length};
    remaining_text.start +=
        !span_is_empty(remaining_text) && is_one_of(*remaining_text.start, "?<>");
    for (; index > 0; index--)
        consume_field(&remaining_text, ";");
    struct span subparameters = consume_field(&remaining_text, ";");
    for (; subparameter_index > 0; subparameter_index--)
        consume_field(&subparameters, ":");
    span_parse_int(consume_field(&subparameters, ":"), 0, UP_KEY - 1, &default_value);
    return default_value;
}

// Returns the arrow key for keypad `digit`, or 0 if it has none. 5 is also Down, because it is
// directly below 8.
static int map_keypad_digit(int digit)
{
    static const int arrow_keys[10] = {
        [8] = UP_KEY, [4] = LEFT_KEY, [5] = DOWN_KEY, [6] = RIGHT_KEY, [2] = DOWN_KEY};
    return digit >= 0 && digit < COUNT_OF(arrow_keys) ? arrow_keys[digit] : 0;
}

// Parses CSI code:shifted:base ; modifiers:event, whose final byte is 'u' or 'A' to 'D'. The kitty
// protocol sends Ctrl-C and Ctrl-Z in this form, so ISIG does not generate their signals.
static struct input_event parse_key_sequence(const struct input_parser *parser, int key)
{
    // The kitty protocol encodes Shift, Caps Lock and similar keys in the Private Use Area.
    constexpr int FIRST_FUNCTIONAL_KEY = 57344;
    constexpr int LAST_FUNCTIONAL_KEY = 63743;
    const int modifiers = get_parameter(parser, 1, 0, 1) - 1;
    const int event_type = get_parameter(parser, 1, 1, KEY_EVENT_PRESS);
    struct input_event event = make_key_event(key);
    event.shifted_character = modifiers & MODIFIER_SHIFT ? get_parameter(parser, 0, 1, 0) : 0;
    if (parser->reports_releases || event_type == KEY_EVENT_RELEASE) {
        event.key_event = event_type == KEY_EVENT_REPEAT || event_type == KEY_EVENT_RELEASE
                              ? (enum key_event_type)event_type
                              : KEY_EVENT_PRESS;
        event.base_layout_key =
            get_parameter(parser, 0, 2, parser->reports_base_layout_keys ? event.key : 0);
    }
    if (key == 0 || (key >= FIRST_FUNCTIONAL_KEY && key <= LAST_FUNCTIONAL_KEY))
        return no_event;
    if (event.key_event == KEY_EVENT_RELEASE || key >= UP_KEY ||
        !(modifiers & (MODIFIER_ALT | MODIFIER_CONTROL | MODIFIER_SUPER)))
        return event;
    const int letter = event.key < 128 ? event.key : event.base_layout_key;
    if (!(modifiers & MODIFIER_CONTROL) || (letter != 'c' && letter != 'z'))
        return no_event;
    return (struct input_event){.type = letter == 'c' ? INPUT_INTERRUPT : INPUT_SUSPEND};
}

static struct input_event parse_kitty_key(struct input_parser *parser)
{
    constexpr int KEYPAD_ZERO = 57399;
    constexpr int KEYPAD_ENTER = 57414;
    constexpr int KEYPAD_LEFT = 57417;
    constexpr int KEYPAD_DOWN = 57420;
    static const int arrow_keys[] = {LEFT_KEY, RIGHT_KEY, UP_KEY, DOWN_KEY};
    const int key_code = get_parameter(parser, 0, 0, 0);
    int key = map_keypad_digit(key_code - KEYPAD_ZERO);
    parser->maps_keypad_to_arrows |= key != 0;
    if (key_code >= KEYPAD_LEFT && key_code <= KEYPAD_DOWN)
        key = arrow_keys[key_code - KEYPAD_LEFT];
    else if (key_code == KEYPAD_ENTER)
        key = ENTER_KEY;
    struct input_event event = parse_key_sequence(parser, key ? key : key_code);
    event.is_keypad = key != 0;
    return event;
}

// While its keyboard flags are 0, a kitty-protocol terminal sends keypad keys as ASCII digits. So
// once the keypad has been used for arrow keys, digits are translated too.
static struct input_event parse_ascii_key(const struct input_parser *parser, char byte)
{
    return make_key_event(parser->maps_keypad_to_arrows && !parser->is_text_mode &&
                                  map_keypad_digit(byte - '0')
                              ? map_keypad_digit(byte - '0')
                              : byte);
}

// Parses an SGR mouse report (mode 1006): CSI < button ; column ; row, then 'M', or 'm' on release.
static struct input_event parse_mouse_report(const struct input_parser *parser, char final_byte)
{
    const int button = get_parameter(parser, 0, 0, MOUSE_BUTTON_MASK);
    struct input_event event = {.type = INPUT_MOUSE, .column = get_parameter(parser, 1, 0, 1) - 1};
    if (!(button & (MOUSE_BUTTON_MASK | MOUSE_MOTION_FLAG)))
        event.key_event = final_byte == 'M' ? KEY_EVENT_PRESS : KEY_EVENT_RELEASE;
    return event;
}

// Parses a DA1 reply (CSI ? ... c) or a kitty keyboard flags reply (CSI ? flags u).
static struct input_event parse_private_reply(struct input_parser *parser, char final_byte)
{
    if (final_byte != 'u')
        return (struct input_event){.type = final_byte == 'c' ? INPUT_ATTRIBUTES : INPUT_NONE};
    const bool had_releases = parser->reports_releases;
    const int flags = get_parameter(parser, 0, 0, 0);
    parser->reports_releases = (flags & KITTY_RELEASE_FLAGS) == KITTY_RELEASE_FLAGS;
    parser->reports_base_layout_keys = flags & KITTY_ALTERNATE_KEYS_FLAG;
    return (struct input_event){.type = had_releases && !parser->reports_releases
                                            ? INPUT_RELEASE_REPORTING_DISABLED
                                            : INPUT_KEYBOARD_FLAGS};
}

// Parses the delimiters of a bracketed paste (mode 2004): CSI 200 ~ and CSI 201 ~.
static struct input_event parse_paste_marker(struct input_parser *parser)
{
    constexpr int PASTE_START = 200;
    constexpr int PASTE_END = 201;
    const int marker = get_parameter(parser, 0, 0, 0);
    if (marker == PASTE_START || marker == PASTE_END) {
        parser->is_in_bracketed_paste = marker == PASTE_START;
        parser->paste_end_time =
            parser->is_in_bracketed_paste ? parser->now + BRACKETED_PASTE_TIMEOUT_SECONDS : 0;
    }
    return no_event;
}

static struct input_event finish_sequence(struct input_parser *parser, char final_byte)
{
    const int first_byte = parser->length > 0 ? parser->sequence[0] : 0;
    parser->state = PARSER_GROUND;
    // In application keypad mode (DECKPAM), SS3 M is Enter, and SS3 p to SS3 y are the digits.
    if (parser->introducer == 'O' && (final_byte == 'M' || map_keypad_digit(final_byte - 'p')))
        return make_key_event(final_byte == 'M' ? ENTER_KEY : map_keypad_digit(final_byte - 'p'));
    if (first_byte == '?')
        return parse_private_reply(parser, final_byte);
    if (first_byte == '>' && final_byte == 'c')
        return (struct input_event){.type = INPUT_IDENTITY,
                                    .model = get_parameter(parser, 0, 0, 0),
                                    .version = get_parameter(parser, 1, 0, 0)};
    if (first_byte == '<' && is_one_of(final_byte, "Mm"))
        return parse_mouse_report(parser, final_byte);
    if (parser->length == COUNT_OF(parser->sequence) ||
        (first_byte && first_byte != ';' && !is_digit((char)first_byte)))
        return no_event;
    if (final_byte >= 'A' && final_byte <= 'D' && get_parameter(parser, 0, 0, 1) == 1)
        return parse_key_sequence(parser, UP_KEY + (final_byte - 'A'));
    if (final_byte == 'u')
        return parse_kitty_key(parser);
    if (final_byte == '~')
        return parse_paste_marker(parser);
    if (final_byte == 'n')
        return (struct input_event){.type = INPUT_STATUS};
    if (!first_byte && is_one_of(final_byte, "IO"))
        return (struct input_event){.type = final_byte == 'I' ? INPUT_FOCUS : INPUT_BLUR};
    // An X10 mouse report (CSI M) has 3 more bytes, and a Linux console function key (CSI [) has 1.
    if (!first_byte && is_one_of(final_byte, "M["))
        return skip_bytes(parser, final_byte == 'M' ? 3 : 1);
    return no_event;
}

static struct input_event parse_byte_after_escape(struct input_parser *parser, char byte)
{
    const bool is_after_timeout = parser->state == PARSER_ESCAPE_TIMED_OUT;
    const bool is_alt_prefix = parser->now - parser->state_start_time < ALT_PREFIX_TIMEOUT_SECONDS;
    parser->introducer = byte;
    if (byte == '[' || (byte == 'O' && parser->now - parser->state_start_time < 1))
        return enter_state(parser, PARSER_SEQUENCE);
    if (!is_after_timeout && is_one_of(byte, "]P_^"))
        return enter_state(parser, PARSER_CONTROL_STRING);
    parser->state = PARSER_GROUND;
    if (!is_after_timeout && is_alt_prefix && byte != ESCAPE_KEY)
        return no_event;
    parser->remaining_input.start--; // parse `byte` again, as a separate key
    return is_after_timeout ? no_event : make_key_event(ESCAPE_KEY);
}

static struct input_event parse_utf8_byte(struct input_parser *parser, char byte)
{
    wchar_t character = 0;
    parser->sequence[parser->length++] = byte;
    const bool is_complete =
        decode_character((struct span){parser->sequence, parser->sequence + parser->length},
                         &character) > 0;
    if (is_complete || parser->length == 4)
        parser->state = PARSER_GROUND;
    return is_complete ? make_key_event((int)character) : no_event;
}

static struct input_event parse_byte(struct input_parser *parser, char byte)
{
    const bool is_ascii = !(byte & 0x80);
    if (parser->state == PARSER_ESCAPE || parser->state == PARSER_ESCAPE_TIMED_OUT)
        return parse_byte_after_escape(parser, byte);
    if (byte == ESCAPE_KEY) {
        const bool is_string_terminator = parser->state == PARSER_CONTROL_STRING &&
                                          !span_starts_with(parser->remaining_input, "[");
        return is_string_terminator ? skip_bytes(parser, 1) : enter_state(parser, PARSER_ESCAPE);
    }
    // A space or control character aborts the sequence and is parsed as a key.
    if (parser->state == PARSER_SEQUENCE && is_ascii && byte <= ' ')
        parser->state = PARSER_GROUND;
    switch (parser->state) {
    case PARSER_SEQUENCE:
        if (byte >= '@' && byte <= '~')
            return finish_sequence(parser, byte);
        if (parser->length < COUNT_OF(parser->sequence))
            parser->sequence[parser->length++] = byte;
        return no_event;
    case PARSER_CONTROL_STRING:
        return byte == '\a' ? enter_state(parser, PARSER_GROUND) : no_event;
    case PARSER_SKIP:
        return --parser->length == 0 ? enter_state(parser, PARSER_GROUND) : no_event;
    default:
        if (is_ascii || parser->state == PARSER_GROUND)
            enter_state(parser, is_ascii ? PARSER_GROUND : PARSER_UTF8);
        return is_ascii ? parse_ascii_key(parser, byte) : parse_utf8_byte(parser, byte);
    }
}

// Returns true if the unread input has more keys, or more distinct keys, than a user can type
// between two reads. Auto-repeats batched by a stalled link are numerous, but have few distinct
// keys.
static bool is_unbracketed_paste(struct input_parser parser_copy)
{
    bool is_key_seen[256] = {false};
    int key_count = 0;
    int distinct_key_count = 0;
    while (!span_is_empty(parser_copy.remaining_input)) {
        const struct input_event event =
            parse_byte(&parser_copy, *parser_copy.remaining_input.start++);
        if (event.type == INPUT_KEY && event.key_event == KEY_EVENT_TYPED && event.key < UP_KEY &&
            !parser_copy.is_in_bracketed_paste) {
            key_count++;
            distinct_key_count += !is_key_seen[event.key % 256];
            is_key_seen[event.key % 256] = true;
        }
    }
    return key_count >= 256 || (key_count >= 16 && distinct_key_count >= 7);
}

void input_parser_feed(struct input_parser *parser, struct span bytes, double now)
{
    parser->remaining_input = bytes;
    parser->now = now;
    if (now >= parser->paste_end_time)
        parser->is_in_bracketed_paste = false;

    const double timeout = parser->state == PARSER_CONTROL_STRING ? CONTROL_STRING_TIMEOUT_SECONDS
                                                                  : SEQUENCE_TIMEOUT_SECONDS;
    if (parser->state != PARSER_ESCAPE && now - parser->state_start_time > timeout)
        parser->state = PARSER_GROUND;
    if (!parser->is_in_bracketed_paste && is_unbracketed_paste(*parser))
        parser->paste_end_time = now + UNBRACKETED_PASTE_TIMEOUT_SECONDS;
}

bool input_parser_read_event(struct input_parser *parser, struct input_event *event)
{
    for (;;) {
        if (!span_is_empty(parser->remaining_input)) {
            *event = parse_byte(parser, *parser->remaining_input.start++);
        } else if (parser->now >= input_parser_get_deadline(parser)) {
            enter_state(parser, PARSER_ESCAPE_TIMED_OUT);
            *event = make_key_event(ESCAPE_KEY);
        } else {
            return false;
        }
        if (event->type == INPUT_KEY && event->key_event == KEY_EVENT_TYPED &&
            !parser->is_text_mode && parser->now < parser->paste_end_time)
            parser->paste_end_time =
                parser->now + (parser->is_in_bracketed_paste ? BRACKETED_PASTE_TIMEOUT_SECONDS
                                                             : UNBRACKETED_PASTE_TIMEOUT_SECONDS);
        else if (event->type != INPUT_NONE)
            return true;
    }
}
