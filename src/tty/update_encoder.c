#include "tty/update_encoder.h"

#include <curses.h>
#include <stdlib.h>
#include <string.h>
#include <wchar.h>

#include "base/memory.h"

constexpr int DEFAULT_COLOUR = -1;
constexpr int DEFAULT_PAIR = 0;
constexpr int NO_RUN = -1;
constexpr int CURSOR_TOKEN_SIZE = 5;
constexpr int PAIR_TOKEN_SIZE = 3;

// The 24-bit colour of lines, which a cell stores as a BLACK foreground.
constexpr int LINE_RGB = 0x1e1612;

// The cursor movement and the colour change before one run need at most this many bytes.
constexpr size_t MAX_RUN_OVERHEAD = MAX_MOVEMENT_SIZE + 48;

static const struct cursor_position unknown_position = {UNKNOWN_COORDINATE, UNKNOWN_COORDINATE};

// The SGR parameters that select one colour, such as "48;5;130;". They are copied whole, which is
// faster than a copy of `length` bytes. mosh accepts only semicolons as separators.
struct colour_parameters {
    int colour;
    uint8_t length; // 0 in an unused entry
    char text[19];
};

struct cached_pair {
    struct colour_parameters foreground, background;
    int first_run_index, last_run_index; // the list of queued runs; the first is NO_RUN if empty
};

struct text_run {
    const char *text;
    int size; // in bytes
    int next_run_index;
    struct cursor_position start, end; // `end` is the terminal's cursor after the text
};

// What the terminal has been told so far in one update.
struct output_state {
    struct output_buffer *output;
    int foreground, background;
    struct cursor_position cursor;
};

void update_encoder_free(struct update_encoder *encoder)
{
    free(encoder->pairs);
    free(encoder->runs);
    free(encoder->queued_pairs);
    *encoder = (struct update_encoder){};
}

void update_encoder_skip_update(struct update_encoder *encoder)
{
    encoder->curses_cursor = unknown_position;
}

void update_encoder_reset(struct update_encoder *encoder, enum colour_depth colour_depth)
{
    update_encoder_free(encoder);
    *encoder = (struct update_encoder){.colour_depth = colour_depth,
                                       .pairs = allocate_array(1, sizeof *encoder->pairs),
                                       .pair_capacity = 1,
                                       .curses_cursor = unknown_position};
    encoder->pairs[DEFAULT_PAIR] = (struct cached_pair){
        {DEFAULT_COLOUR, 3, "39;"}, {DEFAULT_COLOUR, 3, "49;"}, NO_RUN, NO_RUN};
}

// `layer` is 3 for the foreground and 4 for the background, as in SGR 38 and 48.
static struct colour_parameters format_colour(enum colour_depth colour_depth, int layer, int colour)
{
    struct colour_parameters parameters = {.colour = colour};
    char *text = parameters.text;
    const int rgb = layer == 3 && colour == BLACK ? LINE_RGB : colour;
    if (colour_depth == COLOURS_24BIT)
        snprintf(text, sizeof parameters.text, "%d8;2;%d;%d;%d;", layer, rgb >> 16 & 255,
                 rgb >> 8 & 255, rgb & 255);
    else if (layer == 3 && colour == BLACK)
        snprintf(text, sizeof parameters.text, "30;");
    else
        snprintf(text, sizeof parameters.text, "%d8;5;%d;", layer, colour & 255);
    parameters.length = (uint8_t)strlen(text);
    return parameters;
}

static void load_pair(struct update_encoder *encoder, int pair)
{
    if (pair >= encoder->pair_capacity) {
        const int capacity = 2 * pair;
        encoder->pairs = reallocate_array(encoder->pairs, (size_t)capacity, sizeof *encoder->pairs);
        memset(encoder->pairs + encoder->pair_capacity, 0,
               (size_t)(capacity - encoder->pair_capacity) * sizeof *encoder->pairs);
        encoder->pair_capacity = capacity;
    }
    if (encoder->pairs[pair].foreground.length == 0) {
        int foreground = 0;
        int background = 0;
        extended_pair_content(pair, &foreground, &background);
        encoder->pairs[pair] = (struct cached_pair){
            format_colour(encoder->colour_depth, 3, foreground),
            format_colour(encoder->colour_depth, 4, background), NO_RUN, NO_RUN};
    }
}

static char *write_parameters(char *output, const struct colour_parameters *parameters)
{
    memcpy(output, parameters->text, sizeof parameters->text);
    return output + parameters->length;
}

// Writes the colours of `pair` that differ from the terminal's, and returns the end of the output.
static char *write_colours(char *output, struct output_state *state, const struct cached_pair *pair)
{
    const bool changes_foreground = pair->foreground.colour != state->foreground;
    const bool changes_background = pair->background.colour != state->background;
    if (!changes_foreground && !changes_background)
        return output;
    *output++ = '\033';
    *output++ = '[';
    if (changes_foreground)
        output = write_parameters(output, &pair->foreground);
    if (changes_background)
        output = write_parameters(output, &pair->background);
    output[-1] = 'm';
    state->foreground = pair->foreground.colour;
    state->background = pair->background.colour;
    return output;
}

// Sends and removes the queued runs. The output buffer must have room for them.
static void flush_runs(struct update_encoder *encoder, struct output_state *state)
{
    char *output = state->output->bytes + state->output->size;
    for (int i = 0; i < encoder->queued_pair_count; i++) {
        struct cached_pair *pair = &encoder->pairs[encoder->queued_pairs[i]];
        output = write_colours(output, state, pair);
        for (int run_index = pair->first_run_index; run_index != NO_RUN;) {
            const struct text_run *run = &encoder->runs[run_index];
            output = write_cursor_movement(output, state->cursor, run->start);
            memcpy(output, run->text, (size_t)run->size);
            output += run->size;
            state->cursor = run->end;
            run_index = run->next_run_index;
        }
        pair->first_run_index = NO_RUN;
    }
    state->output->size = (size_t)(output - state->output->bytes);
    encoder->run_count = encoder->queued_pair_count = 0;
}

// Returns the width of `text` in cells, as curses counts it.
static int measure_non_ascii_text(struct span text)
{
    int width = 0;
    while (text.start < text.end) {
        const uint8_t *bytes = (const uint8_t *)text.start;
        // U+2500 to U+25BF include the box and block glyphs of the block style.
        const bool is_block = bytes[0] == 0xe2 && bytes[1] >= 0x94 && bytes[1] <= 0x96;
        wchar_t character = L' ';
        const int size = bytes[0] < 0x80 ? 1 : is_block ? 3 : decode_character(text, &character);
        width += character == L' ' ? 1 : max_int(wcwidth(character), 0);
        text.start += max_int(size, 1);
    }
    return width;
}

static void enqueue_run(struct update_encoder *encoder, int pair_number, struct text_run run)
{
    if (encoder->run_count == encoder->run_capacity) {
        const size_t capacity = (size_t)(encoder->run_capacity = 2 * encoder->run_count + 256);
        encoder->runs = reallocate_array(encoder->runs, capacity, sizeof *encoder->runs);
        encoder->queued_pairs =
            reallocate_array(encoder->queued_pairs, capacity, sizeof *encoder->queued_pairs);
    }
    struct cached_pair *pair = &encoder->pairs[pair_number];
    if (pair->first_run_index == NO_RUN) {
        pair->first_run_index = encoder->run_count;
        encoder->queued_pairs[encoder->queued_pair_count++] = pair_number;
    } else {
        encoder->runs[pair->last_run_index].next_run_index = encoder->run_count;
    }
    pair->last_run_index = encoder->run_count;
    encoder->runs[encoder->run_count++] = run;
}

// Queues the printable text at `text`, and returns the first byte after it.
static const char *read_text_run(struct update_encoder *encoder, const char *text, int pair_number,
                                 int column_count)
{
    const char *end = text;
    while ((int8_t)*end >= ' ')
        end++;
    const bool is_ascii = (uint8_t)*end < ' ';
    while ((uint8_t)*end >= ' ')
        end++;
    struct text_run run = {text, (int)(end - text), NO_RUN, encoder->curses_cursor,
                           unknown_position};
    encoder->curses_cursor.column +=
        is_ascii ? run.size : measure_non_ascii_text((struct span){text, end});
    // Terminals differ in how they wrap, and in the width of some non-ASCII characters.
    if (encoder->curses_cursor.column <= column_count)
        run.end = (struct cursor_position){run.start.row, is_ascii ? encoder->curses_cursor.column
                                                                   : UNKNOWN_COORDINATE};
    enqueue_run(encoder, pair_number, run);
    return end;
}

// Copies everything up to the next token unchanged, and returns that token. Other capabilities,
// such as `clear`, depend on all earlier output, and move the cursor.
static const char *copy_in_order(struct update_encoder *encoder, struct output_state *state,
                                 const char *input, int pair_number)
{
    flush_runs(encoder, state);
    char *output = state->output->bytes + state->output->size;
    if (encoder->curses_cursor.row != UNKNOWN_COORDINATE)
        output = write_cursor_movement(output, state->cursor, encoder->curses_cursor);
    output = write_colours(output, state, &encoder->pairs[pair_number]);
    do
        *output++ = *input++;
    while ((uint8_t)*input > *LARGE_CURSOR_TOKEN);
    state->output->size = (size_t)(output - state->output->bytes);
    state->cursor = encoder->curses_cursor = unknown_position;
    return input;
}

static int decode_large_coordinate(const uint8_t *bytes)
{
    return 1 + (bytes[0] & 127) * 128 + (bytes[1] & 127);
}

// Reserves room for the queued runs, for one more, and for `text_size` bytes of text in total.
static void reserve_output(const struct update_encoder *encoder, struct output_buffer *output,
                           size_t text_size)
{
    (void)output_buffer_reserve(output,
                                text_size + (size_t)(encoder->run_count + 1) * MAX_RUN_OVERHEAD);
}

void encode_update(struct update_encoder *encoder, struct span update, int column_count,
                   struct output_buffer *output)
{
    struct output_state state = {output, DEFAULT_COLOUR, DEFAULT_COLOUR, unknown_position};
    const size_t update_size = (size_t)span_get_length(update);
    int pair_number = DEFAULT_PAIR;
    for (const char *input = update.start; input < update.end;) {
        const uint8_t *bytes = (const uint8_t *)input;
        if (bytes[0] >= ' ' && encoder->curses_cursor.row != UNKNOWN_COORDINATE) {
            input = read_text_run(encoder, input, pair_number, column_count);
        } else if (*input == *PAIR_TOKEN && update.end - input >= PAIR_TOKEN_SIZE) {
            pair_number = bytes[1] + (bytes[2] & 127) * 256;
            load_pair(encoder, pair_number);
            input += PAIR_TOKEN_SIZE;
        } else if (*input == *CURSOR_TOKEN && update.end - input >= CURSOR_TOKEN_SIZE) {
            encoder->curses_cursor = (struct cursor_position){bytes[1], bytes[2]};
            input += CURSOR_TOKEN_SIZE;
        } else if (*input == *LARGE_CURSOR_TOKEN && update.end - input >= CURSOR_TOKEN_SIZE) {
            encoder->curses_cursor = (struct cursor_position){decode_large_coordinate(bytes + 1),
                                                              decode_large_coordinate(bytes + 3)};
            input += CURSOR_TOKEN_SIZE;
        } else if (*input == *DEFAULT_PAIR_TOKEN) {
            pair_number = DEFAULT_PAIR;
            input++;
        } else {
            reserve_output(encoder, output, update_size);
            input = copy_in_order(encoder, &state, input, pair_number);
        }
    }
    reserve_output(encoder, output, update_size);
    flush_runs(encoder, &state);
}
