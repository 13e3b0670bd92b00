#include "tty/mode_tracker.h"

constexpr int MAX_PARAMETER_VALUE = 99999;
constexpr int MAX_KEYBOARD_STACK_DEPTH = 16;
constexpr char CANCEL_CHARACTER = 0x18;     // CAN
constexpr char SUBSTITUTE_CHARACTER = 0x1a; // SUB

static void record_private_mode(struct mode_tracker *tracker, int mode, bool is_set)
{
    if (mode == 47 || mode == 1047 || mode == 1049)
        tracker->screen = is_set ? SCREEN_ALTERNATE : SCREEN_MAIN;
    else if (mode == 25)
        tracker->is_cursor_hidden = !is_set;
    else if (mode == 1002 || mode == 1003)
        tracker->reporting.reports_mouse = is_set;
    else if (mode == 1004)
        tracker->reporting.reports_focus = is_set;
}

static void record_sequence(struct mode_tracker *tracker, char final_byte)
{
    int *stack_depth = &tracker->keyboard_stack_depths[tracker->screen];
    tracker->is_ansi = true;
    if (tracker->private_marker == '?' && (final_byte == 'h' || final_byte == 'l')) {
        for (int i = 0; i <= tracker->parameter_index; i++)
            record_private_mode(tracker, tracker->parameters[i], final_byte == 'h');
    } else if (tracker->private_marker == '>' && final_byte == 'u') {
        *stack_depth += *stack_depth < MAX_KEYBOARD_STACK_DEPTH;
    } else if (tracker->private_marker == '<' && final_byte == 'u') {
        const int pop_count = tracker->parameters[0] ? tracker->parameters[0] : 1;
        *stack_depth = pop_count < *stack_depth ? *stack_depth - pop_count : 0;
    }
}

static void parse_sequence_byte(struct mode_tracker *tracker, char byte)
{
    int *parameter = &tracker->parameters[tracker->parameter_index];
    if (is_digit(byte)) {
        if (*parameter <= MAX_PARAMETER_VALUE)
            *parameter = *parameter * 10 + (byte - '0');
    } else if (byte == ';') {
        tracker->parameter_index += tracker->parameter_index < MAX_TRACKED_PARAMETERS - 1;
        tracker->parameters[tracker->parameter_index] = 0;
    } else if (byte >= '<' && byte <= '?') {
        tracker->private_marker = byte;
    } else if (byte >= '@' && byte <= '~') {
        record_sequence(tracker, byte);
        tracker->parser_state = TRACKER_GROUND;
    } else if (byte == CANCEL_CHARACTER || byte == SUBSTITUTE_CHARACTER) {
        tracker->parser_state = TRACKER_GROUND;
    }
}

void mode_tracker_feed(struct mode_tracker *tracker, struct span output)
{
    for (const char *cursor = output.start; cursor < output.end; cursor++) {
        if (*cursor == '\033') {
            tracker->parser_state = TRACKER_ESCAPE;
        } else if (tracker->parser_state == TRACKER_CSI) {
            parse_sequence_byte(tracker, *cursor);
        } else if (tracker->parser_state == TRACKER_ESCAPE) {
            tracker->parser_state = *cursor == '[' ? TRACKER_CSI : TRACKER_GROUND;
            tracker->private_marker = 0;
            tracker->parameters[0] = tracker->parameter_index = 0;
        }
    }
}
