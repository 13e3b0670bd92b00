// Reads the native header: "key: value" lines, comments and a plain title line.
#include <stdlib.h>
#include <string.h>

#include "map/formats/formats.h"

// Returns the index of `word` in `names`. Reports an error and returns 0 if it is absent.
static int read_enum_value(struct level_builder *builder, struct span word,
                           const char *const *names, int count)
{
    const int index = span_find_name_index(word, names, count);
    if (index < 0) {
        char list[200];
        format_name_list(list, sizeof list, names, count);
        report_error(builder->diagnostics, word.start, "invalid value \"%.*s\"; expected %s",
                     SPAN_QUOTED(word), list);
    }
    return max_int(index, 0);
}

void append_header_text(struct level_builder *builder, char **text, struct span suffix)
{
    if ((*text ? strlen(*text) + 1 : 0) + (size_t)span_get_length(suffix) > MAX_MAP_TEXT_LENGTH) {
        report_error(builder->diagnostics, suffix.start, "the text exceeds the limit of %d bytes",
                     MAX_MAP_TEXT_LENGTH);
        return;
    }
    char *joined_text = format_string("%s%s%.*s", *text ? *text : "", *text ? " " : "",
                                      span_get_length(suffix), suffix.start);
    free(*text);
    *text = joined_text;
}

static void read_title(struct level_builder *builder, struct span value)
{
    free(builder->level->title);
    builder->level->title = nullptr;
    append_header_text(builder, &builder->level->title, span_strip_quotes(value));
}

static void read_briefing(struct level_builder *builder, struct span value)
{
    append_header_text(builder, &builder->level->briefing, value);
}

static void read_ending(struct level_builder *builder, struct span value)
{
    append_header_text(builder, &builder->level->ending, value);
}

static void read_author(struct level_builder *builder, struct span value)
{
    append_header_text(builder, &builder->level->author, span_strip_quotes(value));
}

static void read_boss_name(struct level_builder *builder, struct span value)
{
    append_header_text(builder, &builder->level->boss_name, span_strip_quotes(value));
}

static bool read_boolean_value(struct level_builder *builder, struct span value)
{
    static const char *const boolean_names[] = {"no", "yes"};
    return read_enum_value(builder, value, boolean_names, COUNT_OF(boolean_names));
}

static void read_secret_flag(struct level_builder *builder, struct span value)
{
    builder->level->is_secret = read_boolean_value(builder, value);
}

static void read_beacon_flag(struct level_builder *builder, struct span value)
{
    builder->level->has_beacon = read_boolean_value(builder, value);
}

// Parses a weapon name, or "health", "armour" or "ammo" with an amount before or after it. Returns
// false if `item` is invalid.
static bool parse_inventory_item(struct inventory *inventory, struct span item)
{
    const struct span first_word = consume_word(&item);
    const bool is_amount_first = !span_is_empty(first_word) && is_digit(*first_word.start);
    const struct span name = is_amount_first ? span_trim(item) : first_word;
    const struct span amount = is_amount_first ? first_word : span_trim(item);
    const int weapon =
        span_is_empty(amount) ? span_find_name_index(name, weapon_names, WEAPON_COUNT) : -1;
    if (weapon >= 0) {
        inventory->weapon = (enum weapon)weapon;
        inventory->weapons |= get_weapon_bit(inventory->weapon);
    }
    return weapon >= 0 ||
           (span_equals_ignore_case(name, "health") &&
            span_parse_int(amount, 1, MAX_HEALTH, &inventory->health)) ||
           (span_equals_ignore_case(name, "armour") &&
            span_parse_int(amount, 0, MAX_ARMOUR, &inventory->armour)) ||
           (span_equals_ignore_case(name, "ammo") &&
            span_parse_int(amount, 0, MAX_AMMO, &inventory->ammo));
}

static void read_inventory(struct level_builder *builder, struct span value)
{
    builder->level->inventory =
        (struct inventory){.health = MAX_HEALTH, .weapons = get_weapon_bit(KNIFE)};
    for (struct span item; !span_is_empty(value);)
        if (!parse_inventory_item(&builder->level->inventory, item = consume_field(&value, ",;")))
            report_error(builder->diagnostics, item.start,
                         "invalid kit item \"%.*s\"; expected a weapon name, \"health 1..%d\", "
                         "\"armour 0..%d\" or \"ammo 0..%d\"",
                         SPAN_QUOTED(item), MAX_HEALTH, MAX_ARMOUR, MAX_AMMO);
}

static void read_par_time(struct level_builder *builder, struct span value)
{
    struct span remaining_text = value;
    int minutes = 0;
    int seconds = 0;
    const bool is_valid =
        span_find_any(value, ":")
            ? span_parse_int(consume_field(&remaining_text, ":"), 0, 999, &minutes) &&
                  span_parse_int(remaining_text, 0, 59, &seconds)
            : span_parse_int(value, 0, 59999, &seconds);
    if (!is_valid)
        report_error(builder->diagnostics, value.start,
                     "invalid par time \"%.*s\"; expected MINUTES:SECONDS, such as 2:30, or a "
                     "number of seconds",
                     SPAN_QUOTED(value));
    builder->level->par_seconds = 60 * minutes + seconds;
}

static void read_palette(struct level_builder *builder, struct span value)
{
    builder->level->theme = (enum theme)read_enum_value(builder, value, theme_names, THEME_COUNT);
}

static void read_wall_material(struct level_builder *builder, struct span value)
{
    builder->default_wall_material =
        (enum material)read_enum_value(builder, value, material_names, MATERIAL_COUNT);
}

static void read_wall_height(struct level_builder *builder, struct span value)
{
    if (!span_parse_double(value, MIN_WALL_HEIGHT, MAX_WALL_HEIGHT, &builder->level->wall_height))
        report_error(builder->diagnostics, value.start,
                     "invalid wall-height \"%.*s\"; expected a number of tiles from %g to %d",
                     SPAN_QUOTED(value), MIN_WALL_HEIGHT, MAX_WALL_HEIGHT);
}

bool parse_rgb(struct span text, int *rgb)
{
    const char *separators = span_find_any(text, ",;") ? ",;" : " \t";
    int colour = 0;
    for (int i = 0; i < 3; i++) {
        int component = 0;
        text = span_trim(text);
        if (!span_parse_int(consume_field(&text, separators), 0, 255, &component))
            return false;
        colour = colour << 8 | component;
    }
    if (!span_is_empty(span_trim(text)))
        return false;
    *rgb = colour;
    return true;
}

static void read_colour(struct level_builder *builder, struct span value, int *rgb)
{
    if (!parse_rgb(value, rgb))
        report_error(builder->diagnostics, value.start,
                     "invalid colour \"%.*s\"; expected red,green,blue, each from 0 to 255",
                     SPAN_QUOTED(value));
}

static void read_floor_colour(struct level_builder *builder, struct span value)
{
    read_colour(builder, value, &builder->level->floor_rgb);
}

static void read_ceiling_colour(struct level_builder *builder, struct span value)
{
    read_colour(builder, value, &builder->level->ceiling_rgb);
}

// clang-format off
static const struct {
    const char *name;
    void (*read)(struct level_builder *builder, struct span value);
    bool exists_in_version_1; // version 1 ignored the other keys
} header_keys[] = {
    {"title",       read_title,          true},
    {"author",      read_author,         false},
    {"briefing",    read_briefing,       true},
    {"ending",      read_ending,         false},
    {"beacon",      read_beacon_flag,    false},
    {"secret",      read_secret_flag,    false},
    {"kit",         read_inventory,      false},
    {"boss",        read_boss_name,      false},
    {"par",         read_par_time,       true},
    {"palette",     read_palette,        true},
    {"walls",       read_wall_material,  true},
    {"wall-height", read_wall_height,    false},
    {"floor",       read_floor_colour,   true},
    {"ceiling",     read_ceiling_colour, true},
    {"legend",      read_legend,         true},
};
// clang-format on

// Splits "key: value" or "key = value", and returns the index of the key in `header_keys`. Returns
// -1 for an unknown key, and for an array assignment in source code, such as "walls = [".
static int find_header_key(struct span line, struct span *value)
{
    constexpr int MAX_KEY_PREFIX_LENGTH = 40;
    *value = line = span_trim(line);
    if (!span_find_any((struct span){line.start, line.start + min_int(span_get_length(line),
                                                                      MAX_KEY_PREFIX_LENGTH)},
                       ":="))
        return -1;
    const struct span key = consume_field(value, ":=");
    *value = span_trim(*value);
    const bool is_array =
        !span_is_empty(*value) && is_one_of(*value->start, "[{(") && !is_letter(value->end[-1]) &&
        (span_equals_ignore_case(key, "walls") || span_equals_ignore_case(key, "floor") ||
         span_equals_ignore_case(key, "ceiling"));
    for (int i = 0; !is_array && i < COUNT_OF(header_keys); i++)
        if (span_equals_ignore_case(key, header_keys[i].name))
            return i;
    return -1;
}

bool is_header_line(struct span line)
{
    struct span value;
    return find_header_key(line, &value) >= 0;
}

bool find_number_legend_entry(struct span line, struct span *entry)
{
    const int key_index = find_header_key(line, entry);
    int number = 0;
    return key_index >= 0 && header_keys[key_index].read == read_legend &&
           parse_number_key(&(struct span){entry->start, entry->end}, &number);
}

bool is_comment(struct span line)
{
    return span_starts_with(line, "//");
}

bool is_ignored_line(struct span line)
{
    line = span_trim(line);
    return span_starts_with(line, "```") ||
           (is_comment(line) && (span_get_length(line) == 2 || !is_one_of(line.end[-1], "/#")));
}

// Uses `line` as the title if there is none, or warns if it appears to have an unknown key.
static void read_prose_line(struct level_builder *builder, struct span line)
{
    struct span remaining_text = line;
    const struct span word = consume_word(&remaining_text);
    if (word.end[-1] == ':' || builder->has_header) {
        const char *names[COUNT_OF(header_keys)];
        char list[200];
        for (int i = 0; i < COUNT_OF(header_keys); i++)
            names[i] = header_keys[i].name;
        format_name_list(list, sizeof list, names, COUNT_OF(header_keys));
        report_warning(builder->diagnostics, line.start,
                       "ignored \"%.*s\": unknown header key; expected %s", SPAN_QUOTED(word),
                       list);
    } else if (!builder->level->title) {
        while (is_one_of(*line.start, "#; "))
            line.start++;
        while (is_one_of(line.end[-1], "#,; \t")) // a spreadsheet pads its rows
            line.end--;
        read_title(builder, line);
    }
}

struct row_list read_header(struct level_builder *builder, struct row_list rows)
{
    for (; rows.count > 0; rows = row_list_skip(rows, 1)) {
        const struct span line = span_trim(rows.items[0]);
        struct span value;
        const int key_index = find_header_key(line, &value);
        struct span remaining_text = line;
        while (!span_is_empty(remaining_text) && is_one_of(*remaining_text.start, ",;"))
            remaining_text.start++;
        if (key_index >= 0) {
            if (header_keys[key_index].exists_in_version_1 || !builder->options.disables_inference)
                header_keys[key_index].read(builder, value);
            builder->has_header = true;
        } else if (span_is_empty(remaining_text) || is_comment(line)) {
            continue;
        } else if (is_prose(builder, line) && !(builder->has_header && is_source_code_line(line))) {
            read_prose_line(builder, line);
        } else {
            break;
        }
    }
    while (rows.count > 0 && is_comment(span_trim(rows.items[rows.count - 1])))
        rows.count--;
    for (int i = 0; i < rows.count; i++) {
        if (is_header_line(rows.items[i])) {
            report_error(builder->diagnostics, rows.items[i].start,
                         "this header line must come before the grid");
            rows.count = i;
        }
    }
    return rows;
}
