#include "tty/terminfo.h"

#include <curses.h>
#include <stdlib.h>
#include <string.h>
#include <term.h>

#include "base/diagnostics.h"
#include "tty/update_encoder.h"

// The magic number of the compiled format with 32-bit numbers; see term(5).
constexpr int COMPILED_MAGIC = 01036;
constexpr int ABSENT_CAPABILITY = -1;

static const char *const retained_flags[] = {"am", "bce", "msgr", "xon"};
// Curses needs `smam`, `rmam`, `smir`, `rmir` and `ich` to write the bottom right cell without
// scrolling.
static const char *const retained_strings[] = {
    "cup",  "cuf",  "el",  "clear", "smcup", "rmcup", "civis", "cnorm",
    "sgr0", "bold", "rev", "smam",  "rmam",  "smir",  "rmir",  "ich",
};
static const char *const colour_strings[] = {"setaf", "setab", "op"};

struct entry_variant {
    enum colour_depth colour_depth;
    bool is_large_window;
};

// These replace the system entry's capabilities at 256 colours and 24 bits, because that entry may
// support only 8 colours. nullptr removes a capability. Given a second movement capability, curses
// would format both, one of them twice, to compare their costs. `el` would prevent the reordering
// of the text around it.
static const struct capability_override {
    const char *name, *value;
} capability_overrides[] = {
    {"scp", SET_PAIR_CAPABILITY},
    {"op", DEFAULT_PAIR_TOKEN},
    {"cup", CURSOR_CAPABILITY},
    {"setaf", nullptr},
    {"setab", nullptr},
    {"sgr0", nullptr},
    {"cuf", nullptr},
    {"el", nullptr},
};

static bool contains_name(const char *name, const char *const *names, int name_count)
{
    return span_find_name_index(make_span(name), names, name_count) >= 0;
}

// Returns the `colors` capability for `colour_depth`. A direct-colour entry (`colors` > 256)
// interprets colour numbers from 8 as RGB, so it has only 8 indexed colours.
static int get_colour_count(enum colour_depth colour_depth)
{
    if (colour_depth <= COLOURS_256)
        return colour_depth == COLOURS_256 ? 256 : 1 << 24;
    const int declared_count = tigetnum("colors");
    return colour_depth == COLOURS_8 || declared_count < 16 || declared_count > 256 ? 8 : 16;
}

// `xenl` is always set, so that curses does not rely on a wrap after its last column, which may not
// be the last column of the window.
static bool get_flag_capability(NCURSES_CONST char *name)
{
    return strcmp(name, "xenl") == 0 ||
           (contains_name(name, retained_flags, COUNT_OF(retained_flags)) && tigetflag(name) > 0);
}

static int get_number_capability(const char *name, enum colour_depth colour_depth)
{
    if (colour_depth != COLOURS_NONE && strcmp(name, "colors") == 0)
        return get_colour_count(colour_depth);
    if (colour_depth != COLOURS_NONE && strcmp(name, "pairs") == 0)
        return INT16_MAX;
    return ABSENT_CAPABILITY;
}

static const char *get_string_capability(const char *name, struct entry_variant variant)
{
    const enum colour_depth colour_depth = variant.colour_depth;
    if (variant.is_large_window && strcmp(name, "cup") == 0)
        return LARGE_CURSOR_CAPABILITY;
    for (int i = 0; i < COUNT_OF(capability_overrides) && colour_depth <= COLOURS_256; i++)
        if (strcmp(name, capability_overrides[i].name) == 0)
            return capability_overrides[i].value;
    const bool is_retained = contains_name(name, retained_strings, COUNT_OF(retained_strings)) ||
                             (colour_depth != COLOURS_NONE &&
                              contains_name(name, colour_strings, COUNT_OF(colour_strings)));
    return is_retained ? tigetstr(name) : nullptr;
}

static int count_names(NCURSES_CONST char *const *names)
{
    int name_count = 0;
    while (names[name_count])
        name_count++;
    return name_count;
}

static void write_hex_byte(FILE *stream, int value)
{
    static const char digits[] = "0123456789abcdef";
    fputc(digits[value >> 4 & 15], stream);
    fputc(digits[value & 15], stream);
}

static void write_hex_bytes(FILE *stream, const char *bytes, size_t size)
{
    for (size_t i = 0; i < size; i++)
        write_hex_byte(stream, bytes[i]);
}

// term(5) aligns numbers to even offsets.
static void write_alignment_padding(FILE *stream, int offset)
{
    if (offset % 2)
        write_hex_byte(stream, 0);
}

// term(5) stores numbers in little-endian order.
static void write_int16(FILE *stream, int value)
{
    write_hex_byte(stream, value);
    write_hex_byte(stream, value >> 8);
}

static void write_int32(FILE *stream, int value)
{
    write_int16(stream, value);
    write_int16(stream, value >> 16);
}

// Writes an extended section with the `RGB` flag. Without it, curses allocates a table entry for
// each of the 2^24 colours.
static void write_rgb_extension(FILE *stream, int offset)
{
    static const char name[] = "RGB";
    // The counts of flags, numbers, strings and string table items, then the table's size in bytes.
    const int header[] = {1, 0, 0, 1, sizeof name};
    write_alignment_padding(stream, offset);
    for (int i = 0; i < COUNT_OF(header); i++)
        write_int16(stream, header[i]);
    write_int16(stream, true); // the flag's value and one padding byte
    write_int16(stream, 0);    // the offset of the flag's name
    write_hex_bytes(stream, name, sizeof name);
}

// Writes the string table if `writes_table`, else the string offsets, and returns the table's size
// in bytes. Writes nothing if `stream` is nullptr.
static int write_string_section(FILE *stream, struct entry_variant variant, bool writes_table)
{
    int offset = 0;
    for (int i = 0; strnames[i]; i++) {
        const char *value = get_string_capability(strnames[i], variant);
        if (stream && !writes_table)
            write_int16(stream, value ? offset : ABSENT_CAPABILITY);
        if (stream && writes_table && value)
            write_hex_bytes(stream, value, strlen(value) + 1);
        offset += value ? (int)strlen(value) + 1 : 0;
    }
    return offset;
}

// Returns a compiled entry in the "hex:" form that ncurses accepts in TERMINFO. The caller frees
// it.
[[nodiscard]] static char *compile_entry(const char *name, struct entry_variant variant)
{
    const enum colour_depth colour_depth = variant.colour_depth;
    const int name_size = (int)strlen(name) + 1;
    const int flag_count = count_names(boolnames);
    const int header[] = {COMPILED_MAGIC,
                          name_size,
                          flag_count,
                          count_names(numnames),
                          count_names(strnames),
                          write_string_section(nullptr, variant, false)};
    char *text = nullptr;
    size_t size = 0;
    FILE *stream = open_string_stream(&text, &size);
    fputs("hex:", stream);
    for (int i = 0; i < COUNT_OF(header); i++)
        write_int16(stream, header[i]);
    write_hex_bytes(stream, name, (size_t)name_size);
    for (int i = 0; i < flag_count; i++)
        write_hex_byte(stream, get_flag_capability(boolnames[i]));
    write_alignment_padding(stream, name_size + flag_count);
    for (int i = 0; numnames[i]; i++)
        write_int32(stream, get_number_capability(numnames[i], colour_depth));
    write_string_section(stream, variant, false);
    const int table_size = write_string_section(stream, variant, true);
    if (colour_depth == COLOURS_24BIT)
        write_rgb_extension(stream, table_size);
    fclose(stream);
    return text;
}

// Any ANSI terminal is allowed 256 colours and 24 bits regardless of `colors`, because the user can
// select them explicitly.
static bool supports_colour_depth(const struct terminfo_entry *entry,
                                  enum colour_depth colour_depth)
{
    if (colour_depth <= COLOURS_256)
        return entry->is_ansi;
    return colour_depth == COLOURS_NONE ||
           (tigetnum("colors") >= 8 && tigetstr("setaf") && tigetstr("setab") && tigetstr("op"));
}

static enum colour_depth get_declared_colour_depth(const struct terminfo_entry *entry)
{
    if (!supports_colour_depth(entry, COLOURS_8))
        return COLOURS_NONE;
    if (entry->is_ansi && tigetnum("colors") >= 256)
        return COLOURS_256;
    return get_colour_count(COLOURS_16) == 16 ? COLOURS_16 : COLOURS_8;
}

// Loads the entry for `term`, or else a fallback, since current terminals are xterm-compatible.
// Returns the name of the loaded entry, or nullptr.
static const char *load_system_entry(const char *term, int descriptor)
{
    const char *const names[] = {term, "xterm-256color", "xterm", "vt100"};
    for (int i = 0, status = 0; i < COUNT_OF(names); i++)
        if (setupterm(names[i], descriptor, &status) == OK || status == 1)
            return names[i];
    return nullptr;
}

// Returns true if this build of curses ignores a "hex:" entry in TERMINFO. Such a build uses the
// full system entry, so the user's TERMINFO value is restored.
static bool is_inline_entry_ignored(const struct terminfo_entry *entry, int descriptor)
{
    const char *environment_value = getenv("TERMINFO");
    char *saved_value =
        environment_value ? span_copy_string(make_span(environment_value)) : nullptr;
    setenv("TERMINFO", entry->encoded_by_depth[COLOURS_NONE], 1);
    int status = 0;
    const bool is_loaded = setupterm(entry->name, descriptor, &status) == OK;
    // Every system entry has `cr`, and the reduced entry does not.
    const bool is_ignored = !is_loaded || tigetstr("cr") != nullptr;
    if (is_loaded)
        del_curterm(cur_term);
    if (saved_value)
        setenv("TERMINFO", saved_value, 1);
    else
        unsetenv("TERMINFO");
    free(saved_value);
    return is_ignored;
}

bool terminfo_uses_tokens(const struct terminfo_entry *entry, enum colour_depth colour_depth)
{
    return colour_depth <= COLOURS_256 && !entry->uses_system_entry;
}

void terminfo_select(const struct terminfo_entry *entry, enum colour_depth colour_depth,
                     bool is_large_window)
{
    if (is_large_window && terminfo_uses_tokens(entry, colour_depth))
        setenv("TERMINFO", entry->encoded_for_large_window[colour_depth], 1);
    else if (!entry->uses_system_entry)
        setenv("TERMINFO", entry->encoded_by_depth[colour_depth], 1);
}

static void compile_entries(struct terminfo_entry *entry)
{
    for (enum colour_depth colour_depth = 0; colour_depth < COLOUR_DEPTH_COUNT; colour_depth++) {
        if (!supports_colour_depth(entry, colour_depth))
            continue;
        entry->encoded_by_depth[colour_depth] =
            compile_entry(entry->name, (struct entry_variant){colour_depth, false});
        if (colour_depth <= COLOURS_256)
            entry->encoded_for_large_window[colour_depth] =
                compile_entry(entry->name, (struct entry_variant){colour_depth, true});
    }
}

bool terminfo_load(struct terminfo_entry *entry, int descriptor)
{
    const char *term = getenv("TERM");
    *entry = (struct terminfo_entry){.name = term && *term ? load_system_entry(term, descriptor)
                                                           : nullptr};
    const char *cup_string = entry->name && cur_term ? tigetstr("cup") : nullptr;
    if (!term || !*term)
        print_diagnostic(
            "error", "TERM is not set; set it to the terminal type, such as TERM=xterm-256color");
    else if (!entry->name)
        print_diagnostic("error",
                         "no terminfo entry for TERM=%s or its fallbacks (xterm-256color, xterm, "
                         "vt100); install the ncurses terminfo database",
                         term);
    else if (!cup_string)
        print_diagnostic("error",
                         "TERM=%s cannot move the cursor (terminfo capability cup is missing); use "
                         "a full-screen terminal, such as TERM=xterm-256color",
                         term);
    entry->is_ansi = cup_string && strncmp(cup_string, "\033[", 2) == 0;
    if (cup_string)
        compile_entries(entry);
    entry->max_colour_depth = cup_string ? get_declared_colour_depth(entry) : COLOURS_NONE;
    const bool is_direct_colour = cup_string && tigetnum("colors") > 256;
    if (cur_term)
        del_curterm(cur_term);
    entry->uses_system_entry = cup_string && is_inline_entry_ignored(entry, descriptor);
    // A direct-colour entry does not use xterm's palette for colour numbers from 8.
    if (entry->uses_system_entry && is_direct_colour)
        entry->max_colour_depth = COLOURS_8;
    for (enum colour_depth colour_depth = 0;
         entry->uses_system_entry && colour_depth < entry->max_colour_depth &&
         colour_depth <= COLOURS_256;
         colour_depth++) {
        free(entry->encoded_by_depth[colour_depth]);
        entry->encoded_by_depth[colour_depth] = nullptr;
    }
    return cup_string != nullptr;
}

void terminfo_free(struct terminfo_entry *entry)
{
    // A child process could not use the tokens of the reduced entry.
    if (entry->encoded_by_depth[COLOURS_NONE] && !entry->uses_system_entry)
        unsetenv("TERMINFO");
    for (enum colour_depth colour_depth = 0; colour_depth < COLOUR_DEPTH_COUNT; colour_depth++)
        free(entry->encoded_by_depth[colour_depth]);
    for (int i = 0; i < COUNT_OF(entry->encoded_for_large_window); i++)
        free(entry->encoded_for_large_window[i]);
}
