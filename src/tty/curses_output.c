#include "tty/curses_output.h"

#define NCURSES_WIDECHAR 1
#include <curses.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "base/diagnostics.h"
#include "tty/update_encoder.h"

constexpr int STYLE_CACHE_BITS = 11;
// Above this count curses is restarted, which frees all colour pairs.
constexpr int MAX_COLOUR_PAIRS = 12000;
constexpr chtype NO_NARROW_STYLE = A_CHARTEXT;

// The curses representation of a text style, cached because alloc_pair() is slow.
struct cached_style {
    struct text_style text_style;
    chtype narrow_attributes; // NO_NARROW_STYLE if the pair number does not fit in a chtype
    cchar_t wide_template;    // a space with this style; zero in an unused cache entry
};

struct screen {
    struct terminfo_entry terminfo;
    SCREEN *curses_screen;
    enum colour_depth colour_depth; // passed to the last start_curses()
    bool is_large_window;           // likewise
    struct update_encoder update_encoder;
    struct output_buffer captured_update; // read from `capture_file`
    FILE *capture_file;
    int error_number; // errno of a failed write to `capture_file`, or 0
    struct canvas previous_frame;
    chtype *narrow_run;
    cchar_t *wide_run;
    bool *row_has_graphemes; // one element per row of `previous_frame`
    struct cached_style style_cache[1 << STYLE_CACHE_BITS];
    int pair_count; // highest allocated colour pair; pairs are never redefined
};

// Uses memfd_create() where available, so that a full disk cannot truncate a frame.
static FILE *open_capture_file(void)
{
#ifdef HAVE_MEMFD_CREATE
    return fdopen(memfd_create("raykeep", 0), "w+");
#else
    return tmpfile();
#endif
}

static bool uses_tokens(const struct screen *screen)
{
    return terminfo_uses_tokens(&screen->terminfo, screen->colour_depth);
}

// Moves the contents of `capture_file` to `output_buffer`, or discards them if that is nullptr.
static void drain_capture_file(struct screen *screen, struct output_buffer *output_buffer)
{
    const int descriptor = fileno(screen->capture_file);
    const off_t size = lseek(descriptor, 0, SEEK_CUR);
    if (size <= 0)
        return;
    lseek(descriptor, 0, SEEK_SET);
    char *update = output_buffer_reserve(&screen->captured_update, (size_t)size + 1);
    if (!output_buffer || pread(descriptor, update, (size_t)size, 0) != size) {
        update_encoder_skip_update(&screen->update_encoder);
        return;
    }
    update[size] = '\0';
    if (uses_tokens(screen)) {
        encode_update(&screen->update_encoder, (struct span){update, update + size}, COLS,
                      output_buffer);
    } else {
        memcpy(output_buffer_reserve(output_buffer, (size_t)size), update, (size_t)size);
        output_buffer->size += (size_t)size;
    }
}

// doupdate() does not report a failed write in its result, so errno is checked instead.
static void write_curses_update(struct screen *screen, struct output_buffer *output_buffer)
{
    errno = 0;
    doupdate();
    if (errno == ENOSPC || errno == EDQUOT || errno == EFBIG)
        screen->error_number = errno;
    drain_capture_file(screen, output_buffer);
}

static void set_environment_int(const char *name, int value)
{
    char digits[16];
    snprintf(digits, sizeof digits, "%d", value);
    setenv(name, digits, 1);
}

static void stop_curses(struct screen *screen)
{
    if (screen->curses_screen) {
        endwin();
        delscreen(screen->curses_screen);
    }
}

static bool is_large_window(int columns, int rows)
{
    return max_int(columns, rows) > MAX_SMALL_WINDOW_SIDE;
}

// Discards the initialization output of curses; screen_write_init_sequence() generates it again.
static void start_curses(struct screen *screen, enum colour_depth colour_depth, int columns,
                         int rows)
{
    // newterm() sizes the output buffer of curses from COLUMNS and LINES, and never resizes it.
    set_environment_int("COLUMNS", columns);
    set_environment_int("LINES", rows);
    screen->is_large_window = is_large_window(columns, rows);
    terminfo_select(&screen->terminfo, colour_depth, screen->is_large_window);
    screen->curses_screen = newterm(screen->terminfo.name, screen->capture_file, stdin);
    if (!screen->curses_screen) {
        print_diagnostic("error", "cannot initialize curses: newterm() failed for TERM=%s",
                         screen->terminfo.name);
        exit(EXIT_FAILURE);
    }
    screen->colour_depth = colour_depth;
    memset(screen->style_cache, 0, sizeof screen->style_cache);
    screen->pair_count = 0;
    update_encoder_reset(&screen->update_encoder, colour_depth);
    wresize(stdscr, 1, 1); // unused: cells are written to `newscr`
    start_color();
    use_default_colors();
    typeahead(-1);
    leaveok(newscr, TRUE);
    curs_set(0);
    doupdate();
    endwin(); // until the first endwin(), ncurses flushes after every cursor movement
    write_curses_update(screen, nullptr);
}

struct screen *screen_open(int columns, int rows)
{
    struct screen *screen = allocate_array(1, sizeof *screen);
    if (!(screen->capture_file = open_capture_file())) {
        print_diagnostic("error", "cannot create a temporary file for curses output: %s",
                         strerror(errno));
    } else if (terminfo_load(&screen->terminfo, fileno(screen->capture_file))) {
        start_curses(screen, screen->terminfo.max_colour_depth, columns, rows);
        return screen;
    }
    screen_close(screen);
    return nullptr;
}

void screen_close(struct screen *screen)
{
    stop_curses(screen);
    if (screen->capture_file)
        fclose(screen->capture_file);
    terminfo_free(&screen->terminfo);
    update_encoder_free(&screen->update_encoder);
    output_buffer_free(&screen->captured_update);
    canvas_free(&screen->previous_frame);
    free(screen->narrow_run);
    free(screen->wide_run);
    free(screen->row_has_graphemes);
    free(screen);
}

const struct terminfo_entry *screen_get_terminfo(const struct screen *screen)
{
    return &screen->terminfo;
}

// Appends SGR 0 (CSI m). Every update ends with it, because the user's shell inherits the
// attributes if the connection drops.
static void reset_text_style(const struct screen *screen, struct output_buffer *output_buffer)
{
    if (output_buffer && screen->terminfo.is_ansi)
        output_buffer_append(output_buffer, "\033[m");
}

void screen_write_restore_sequence(struct screen *screen, struct output_buffer *output_buffer)
{
    endwin();
    drain_capture_file(screen, output_buffer);
    reset_text_style(screen, output_buffer);
}

// Resizes curses and the row buffers to `columns` x `rows`, and clears the terminal.
static void reset_screen(struct screen *screen, int columns, int rows,
                         struct output_buffer *output_buffer)
{
    canvas_resize(&screen->previous_frame, columns, rows);
    screen->narrow_run =
        reallocate_array(screen->narrow_run, (size_t)columns, sizeof *screen->narrow_run);
    screen->wide_run =
        reallocate_array(screen->wide_run, (size_t)columns, sizeof *screen->wide_run);
    free(screen->row_has_graphemes);
    screen->row_has_graphemes = allocate_array((size_t)rows, sizeof *screen->row_has_graphemes);
    resize_term(rows, columns);
    werase(newscr);
    clearok(curscr, TRUE);
    reset_text_style(screen, output_buffer);
    write_curses_update(screen, output_buffer);
}

void screen_write_init_sequence(struct screen *screen, struct output_buffer *output_buffer)
{
    reset_screen(screen, COLS, LINES, output_buffer);
}

void screen_invalidate(struct screen *screen)
{
    canvas_free(&screen->previous_frame);
}

static int allocate_colour_pair(struct screen *screen, struct text_style text_style)
{
    // An 8-colour terminal has 64 pairs including the default, so black on black, whose foreground
    // is invisible, shares the pair of blue on black.
    const int background = (int)text_style.background;
    const int foreground =
        !uses_tokens(screen) && text_style.foreground == BLACK && background == BLACK
            ? BLUE
            : (int)text_style.foreground;
    int pair = alloc_pair(foreground, background);
    if (uses_tokens(screen) && !is_pair_encodable(pair)) {
        init_extended_pair(pair, -1, -1); // reserves this number with colours that no cell has
        pair = alloc_pair(foreground, background);
    }
    screen->pair_count = max_int(screen->pair_count, pair);
    return max_int(pair, 0);
}

static struct cached_style make_cached_style(struct screen *screen, struct text_style text_style)
{
    struct cached_style style = {.text_style = text_style};
    attr_t attributes = A_NORMAL;
    if (screen->colour_depth >= COLOURS_8 ||
        (screen->colour_depth == COLOURS_16 && (COLORS < 16 || COLORS > 256))) {
        attributes = text_style.foreground & BRIGHT ? A_BOLD : A_NORMAL;
        text_style =
            (struct text_style){text_style.foreground & WHITE, text_style.background & WHITE};
    }
    if (screen->colour_depth == COLOURS_NONE && text_style.background != BLACK)
        attributes |= A_REVERSE;
    const int pair =
        screen->colour_depth == COLOURS_NONE ? 0 : allocate_colour_pair(screen, text_style);
    setcchar(&style.wide_template, L" ", attributes, (short)pair, nullptr);
    style.narrow_attributes =
        pair <= PAIR_NUMBER(A_COLOR) ? attributes | COLOR_PAIR(pair) : NO_NARROW_STYLE;
    return style;
}

static inline const struct cached_style *get_cached_style(struct screen *screen, struct cell cell)
{
    const struct text_style text_style = {cell.foreground, cell.background};
    struct cached_style *style =
        &screen->style_cache[(text_style.foreground * 31 + text_style.background) * 0x9e3779b1U >>
                             (32 - STYLE_CACHE_BITS)];
    if (style->text_style.foreground != text_style.foreground ||
        style->text_style.background != text_style.background || !style->wide_template.chars[0])
        *style = make_cached_style(screen, text_style);
    return style;
}

// One comparison of 64 bits tests both conditions.
static inline bool has_same_style_and_ascii_glyph(struct cell cell, struct cell other)
{
    cell.glyph &= 0xff80;
    other.glyph = 0;
    return are_cells_equal(cell, other);
}

// Writes the changed cells from `start_x` as chtypes, which cost a quarter of the CPU time of
// cchar_t. Returns the column of the first cell that is unchanged or does not fit in a chtype.
static int put_narrow_cells(struct screen *screen, const struct cell *cells,
                            const struct cell *previous_cells, int y, int start_x)
{
    const int column_count = screen->previous_frame.column_count;
    chtype *run = screen->narrow_run;
    int x = start_x;
    while (x < column_count && cells[x].glyph <= '~' &&
           !are_cells_equal(cells[x], previous_cells[x])) {
        const struct cell first_cell = cells[x];
        const chtype attributes = get_cached_style(screen, first_cell)->narrow_attributes;
        if (attributes == NO_NARROW_STYLE)
            break;
        do
            *run++ = attributes | cells[x++].glyph;
        while (x < column_count && has_same_style_and_ascii_glyph(cells[x], first_cell) &&
               !are_cells_equal(cells[x], previous_cells[x]));
    }
    if (x > start_x)
        mvwaddchnstr(newscr, y, start_x, screen->narrow_run, x - start_x);
    return x;
}

// Returns false, without writing, if a cell in [`start_x`, `end_x`) is part of a grapheme.
static bool put_wide_cells(struct screen *screen, const struct cell *cells, int y, int start_x,
                           int end_x)
{
    for (int x = start_x; x < end_x; x++) {
        if (cells[x].glyph >= GLYPH_GRAPHEME)
            return false;
        screen->wide_run[x] = get_cached_style(screen, cells[x])->wide_template;
        screen->wide_run[x].chars[0] = (wchar_t)cells[x].glyph;
    }
    mvwadd_wchnstr(newscr, y, start_x, screen->wide_run + start_x, end_x - start_x);
    return true;
}

// Writes the changed runs of row `y` directly to `newscr`; an intermediate window would add a copy.
// Returns false at the first changed cell that is part of a grapheme.
static bool put_changed_runs(struct screen *screen, const struct canvas *canvas, int y)
{
    const struct cell *cells = canvas_get_cell(canvas, 0, y);
    const struct cell *previous_cells = canvas_get_cell(&screen->previous_frame, 0, y);
    const int columns = canvas->column_count;
    for (int x = 0; x < columns; x++) {
        if (are_cells_equal(cells[x], previous_cells[x]))
            continue;
        const int wide_start_x = x = put_narrow_cells(screen, cells, previous_cells, y, x);
        while (x < columns && !are_cells_equal(cells[x], previous_cells[x]))
            x++;
        if (wide_start_x < x && !put_wide_cells(screen, cells, y, wide_start_x, x))
            return false;
    }
    return true;
}

static void put_whole_row(struct screen *screen, const struct canvas *canvas, int y)
{
    static_assert(MAX_GRAPHEME_LENGTH <= CCHARW_MAX, "a grapheme must fit in a cchar_t");
    const struct cell *cells = canvas_get_cell(canvas, 0, y);
    int character_count = 0;
    screen->row_has_graphemes[y] = false;
    for (int x = 0; x < canvas->column_count; x++) {
        const struct grapheme grapheme = canvas_get_grapheme(canvas, x, y);
        screen->row_has_graphemes[y] |= cells[x].glyph >= GLYPH_GRAPHEME;
        if (grapheme.width == 0)
            continue;
        cchar_t *character = &screen->wide_run[character_count++];
        *character = get_cached_style(screen, cells[x])->wide_template;
        memcpy(character->chars, grapheme.characters, MAX_GRAPHEME_LENGTH * sizeof(wchar_t));
    }
    mvwadd_wchnstr(newscr, y, 0, screen->wide_run, character_count);
}

// Returns true if row `y` was written to curses. Equal cells can refer to different graphemes, so a
// row with graphemes is always written, and curses compares it.
static bool update_row(struct screen *screen, const struct canvas *canvas, int y)
{
    const struct cell *cells = canvas_get_cell(canvas, 0, y);
    struct cell *previous_cells = canvas_get_cell(&screen->previous_frame, 0, y);
    const size_t row_size = (size_t)canvas->column_count * sizeof *cells;
    if (!screen->row_has_graphemes[y] && memcmp(cells, previous_cells, row_size) == 0)
        return false;
    if (screen->row_has_graphemes[y] || !put_changed_runs(screen, canvas, y))
        put_whole_row(screen, canvas, y);
    memcpy(previous_cells, cells, row_size);
    return true;
}

// Appends nothing to `output_buffer` if curses has no output.
static void write_frame_update(struct screen *screen, struct output_buffer *output_buffer)
{
    const size_t update_offset = output_buffer->size;
    write_curses_update(screen, output_buffer);
    if (output_buffer->size > update_offset)
        reset_text_style(screen, output_buffer);
}

int screen_write_frame(struct screen *screen, const struct canvas *canvas,
                       struct output_buffer *output_buffer)
{
    struct canvas *previous_frame = &screen->previous_frame;
    const bool needs_restart =
        canvas->settings.colour_depth != screen->colour_depth ||
        screen->pair_count > MAX_COLOUR_PAIRS ||
        screen->is_large_window != is_large_window(canvas->column_count, canvas->row_count);
    if (needs_restart) {
        stop_curses(screen);
        start_curses(screen, canvas->settings.colour_depth, canvas->column_count,
                     canvas->row_count);
    }
    if (needs_restart || canvas->column_count != previous_frame->column_count ||
        canvas->row_count != previous_frame->row_count)
        reset_screen(screen, canvas->column_count, canvas->row_count, output_buffer);
    bool has_changed_rows = false;
    for (int y = 0; y < canvas->row_count; y++)
        has_changed_rows |= update_row(screen, canvas, y);
    if (has_changed_rows)
        write_frame_update(screen, output_buffer);
    return screen->error_number;
}
