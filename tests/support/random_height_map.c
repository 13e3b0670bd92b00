#include "support/random_height_map.h"

#include <stdlib.h>
#include <string.h>

#include "base/random.h"
#include "game/collision.h"
#include "support/map_parser.h"

constexpr int MAP_WIDTH = 16;
constexpr int MAP_HEIGHT = 12;
constexpr int MAX_FLOOR_UNITS = 9;
constexpr int HEADROOM_UNITS = 4;

static const char legend_text[] = "legend: l = lift\nlegend: ~ = lava\n"
                                  "legend: p = jump-pad 1\nlegend: q = landing 1\n"
                                  "legend: t = teleporter 2\nlegend: u = teleporter 3\n"
                                  "legend: a = gold-key\nlegend: b = gold-door\n"
                                  "legend: c = iron-key\nlegend: d = iron-door\n"
                                  "legend: s = switch\nlegend: g = gate\n"
                                  "legend: w = scattergun\nlegend: m = mail\n"
                                  "legend: e = guard\nlegend: h = hound\nlegend: x = crossbowman\n";

struct draft {
    uint64_t *random_state;
    char tiles[MAP_HEIGHT][MAP_WIDTH];
    int floors[MAP_HEIGHT][MAP_WIDTH];
};

static struct tile_position sample_position(const struct draft *draft)
{
    const int x = get_random_int(draft->random_state, 1, MAP_WIDTH - 2);
    return (struct tile_position){x, get_random_int(draft->random_state, 1, MAP_HEIGHT - 2)};
}

// Fills a random rectangle with `glyph`. Its floor is level, or a staircase along one axis.
static void add_rectangle(struct draft *draft, char glyph, int max_side_length)
{
    const struct tile_position first = sample_position(draft);
    const int width = get_random_int(draft->random_state, 1, max_side_length);
    const int height = get_random_int(draft->random_state, 1, max_side_length);
    const int base_units = sample_probability(draft->random_state, 50)
                               ? draft->floors[first.y][first.x]
                               : get_random_int(draft->random_state, 0, MAX_FLOOR_UNITS);
    const int rise_units = glyph == '.' ? get_random_int(draft->random_state, -1, 1) : 0;
    const bool is_rise_eastward = sample_probability(draft->random_state, 50);
    for (int y = first.y; y < min_int(first.y + height, MAP_HEIGHT - 1); y++) {
        for (int x = first.x; x < min_int(first.x + width, MAP_WIDTH - 1); x++) {
            const int step_count = is_rise_eastward ? x - first.x : y - first.y;
            draft->tiles[y][x] = glyph;
            draft->floors[y][x] =
                clamp_int(base_units + rise_units * step_count, 0, MAX_FLOOR_UNITS);
        }
    }
}

// Puts each of `glyphs` on a random floor tile.
static void scatter_glyphs(struct draft *draft, const char *glyphs)
{
    while (*glyphs) {
        const struct tile_position position = sample_position(draft);
        if (strchr(".~", draft->tiles[position.y][position.x]))
            draft->tiles[position.y][position.x] = *glyphs++;
    }
}

// Adds a wall from north to south at `x`, with two openings.
static void add_partition(struct draft *draft, int x)
{
    static const char opening_glyphs[] = ".DDbbddgl#";
    for (int y = 1; y < MAP_HEIGHT - 1; y++)
        draft->tiles[y][x] = '#';
    for (int i = 0; i < 2; i++) {
        const int y = sample_position(draft).y;
        draft->tiles[y][x] =
            opening_glyphs[get_random_int(draft->random_state, 0, COUNT_OF(opening_glyphs) - 2)];
    }
}

static void fill_draft(struct draft *draft, bool has_enemies)
{
    static const char *const optional_glyphs[] = {"pq",  "tt",  "uu",  "ll",
                                                  "lll", "~~~", "###", "wm"};
    memset(draft->tiles, '#', sizeof draft->tiles);
    for (int y = 1; y < MAP_HEIGHT - 1; y++)
        memset(&draft->tiles[y][1], '.', MAP_WIDTH - 2);
    for (int i = get_random_int(draft->random_state, 3, 14); i > 0; i--)
        add_rectangle(draft, '.', 7);
    for (const char *glyph = "~~l"; *glyph; glyph++)
        add_rectangle(draft, *glyph, *glyph == 'l' ? 2 : 4);
    for (int x = MAP_WIDTH / 3; x < MAP_WIDTH - 1; x += MAP_WIDTH / 3)
        if (sample_probability(draft->random_state, 60))
            add_partition(draft, x);
    scatter_glyphs(draft, has_enemies ? ">Xacseehx" : ">Xacs");
    for (int i = 0; i < COUNT_OF(optional_glyphs); i++)
        if (sample_probability(draft->random_state, 60))
            scatter_glyphs(draft, optional_glyphs[i]);
}

static char encode_units(int height_units)
{
    return "0123456789abcdefghijklmnopqrstuvwxyz"[height_units];
}

static char sample_ceiling(const struct draft *draft, int floor_units, int low_percent)
{
    if (!sample_probability(draft->random_state, low_percent))
        return sample_probability(draft->random_state, 10) ? '*' : '.';
    return encode_units(floor_units + HEADROOM_UNITS + get_random_int(draft->random_state, 0, 4));
}

static char *format_draft(const struct draft *draft)
{
    char *text = nullptr;
    size_t size = 0;
    FILE *stream = open_string_stream(&text, &size);
    const int low_percent = 15 * get_random_int(draft->random_state, 0, 2);
    fputs(legend_text, stream);
    for (int y = 0; y < MAP_HEIGHT; y++)
        fprintf(stream, "\n%.*s", MAP_WIDTH, draft->tiles[y]);
    for (int layer = 0; layer < 2; layer++) {
        fputs(layer ? "\nceiling-heights:" : "\nfloor-heights:", stream);
        for (int y = 0; y < MAP_HEIGHT; y++) {
            fputc('\n', stream);
            for (int x = 0; x < MAP_WIDTH; x++)
                fputc(strchr("#s", draft->tiles[y][x]) ? '.'
                      : layer ? sample_ceiling(draft, draft->floors[y][x], low_percent)
                              : encode_units(draft->floors[y][x]),
                      stream);
        }
    }
    fputc('\n', stream);
    fclose(stream);
    return text;
}

char *generate_height_map(uint64_t seed, bool has_enemies, bool *is_exit_reachable)
{
    for (;;) {
        struct draft draft = {.random_state = &seed};
        fill_draft(&draft, has_enemies);
        char *text = format_draft(&draft);
        const struct parse_result *result = parse_test_map(text);
        *is_exit_reachable = !strstr(result->messages, "exit cannot be reached");
        if (result->is_valid && !strstr(result->messages, "jump-pad"))
            return text;
        free(text);
    }
}

static bool is_misplaced(const struct world *world, const struct entity *actor)
{
    constexpr double TOLERANCE = 0.01; // in tiles
    const struct tile_position centre_tile = get_tile_position(actor->position);
    for (int i = 0; i < 9; i++) {
        const struct tile_position tile = {centre_tile.x + i % 3 - 1, centre_tile.y + i / 3 - 1};
        if (vec_get_distance(actor->position, clamp_to_tile(tile, actor->position)) <
                ACTOR_RADIUS - TOLERANCE &&
            (is_tile_blocking(world, tile) ||
             actor->z < get_floor_height(world, tile) - TOLERANCE ||
             actor->z + ACTOR_HEIGHT > get_ceiling_height(world->level, tile) + TOLERANCE))
            return true;
    }
    return false;
}

const struct entity *find_misplaced_actor(const struct world *world)
{
    for (int i = 0; i < world->actor_count; i++) {
        const struct entity *actor = &world->entities[world->actor_indices[i]];
        if (has_flag(actor->kind, FLAG_MOBILE) && is_entity_alive(world, actor) &&
            is_misplaced(world, actor))
            return actor;
    }
    return nullptr;
}
