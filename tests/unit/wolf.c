// Tests the Wolfenstein 3D importer with data files that the tests encode themselves.
#include "map/wolf/wolf.h"

#include "base/random.h"
#include "support/autopilot_runner.h"
#include "support/suites.h"

constexpr int LEVEL_SIDE = 64;
constexpr int LEVEL_AREA = LEVEL_SIDE * LEVEL_SIDE;
constexpr int RLEW_TAG = 0xabcd;
constexpr int NEAR_COPY_TAG = 0xa700;
constexpr int FAR_COPY_TAG = 0xa800;

// Maps each glyph of a test layout to its wall plane and object plane codes.
static const struct {
    char glyph;
    uint16_t wall_code, object_code;
} glyph_codes[] = {{'.', 108, 0},   {'>', 108, 20},
                   {'E', 21, 0},    {'s', 107, 0},
                   {'D', 90, 0},    {'O', 92, 0},
                   {'I', 94, 0},    {'i', 108, 44},
                   {'=', 12, 98},   {'$', 108, 52},
                   {'V', 108, 99},  {'H', 108, 214},
                   {'F', 108, 179}, {'a', 106, 110},
                   {'n', 108, 144}, {'h', 108, 199},
                   {'p', 108, 112}, {'v', 108, 96},
                   {'/', 108, 93},  {'r', 108, 51},
                   {'m', 108, 49},  {'c', 108, 71},
                   {'1', 101, 0},   {'2', 102, 0},
                   {'5', 105, 0},   {'?', 108, NEAR_COPY_TAG + 5}};

struct word_buffer {
    uint16_t data[3 * LEVEL_AREA + 1];
    int length;
};

static void write_little_endian(FILE *stream, uint32_t value, int byte_count)
{
    for (int i = 0; i < byte_count; i++)
        fputc((int)(value >> 8 * i & 0xff), stream);
}

// Encodes one plane of `layout` into `words`. '|' ends a row, and unspecified tiles are walls. Only
// long runs are encoded, so that repeated words remain for the Carmack compression.
static void encode_rlew_plane(const char *layout, bool is_object_plane, struct word_buffer *words)
{
    static uint16_t plane[LEVEL_AREA];
    for (int i = 0; i < LEVEL_AREA; i++)
        plane[i] = !is_object_plane;
    for (int x = 0, y = 0; *layout; y += *layout == '|', x = *layout++ == '|' ? 0 : x + 1)
        for (int i = 0; i < COUNT_OF(glyph_codes); i++)
            plane[y * LEVEL_SIDE + x] = glyph_codes[i].glyph != *layout ? plane[y * LEVEL_SIDE + x]
                                        : is_object_plane               ? glyph_codes[i].object_code
                                                                        : glyph_codes[i].wall_code;
    words->data[0] = 2 * LEVEL_AREA;
    words->length = 1;
    for (int i = 0, run_length = 1; i < LEVEL_AREA; i += run_length) {
        for (run_length = 1; i + run_length < LEVEL_AREA && plane[i + run_length] == plane[i];)
            run_length++;
        if (run_length > 2 * LEVEL_SIDE) {
            words->data[words->length++] = RLEW_TAG;
            words->data[words->length++] = (uint16_t)run_length;
        } else {
            run_length = 1;
        }
        words->data[words->length++] = plane[i];
    }
}

// Alternates between near and far back-references, which may overlap their own output.
static void write_carmack_compressed(FILE *stream, const struct word_buffer *words)
{
    write_little_endian(stream, 2 * (uint32_t)words->length, 2);
    for (int i = 0, copy_count = 0; i < words->length;) {
        int best_length = 0;
        int best_source_index = 0;
        for (int source_index = 0; source_index < i; source_index++) {
            int length = 0;
            while (length < 255 && i + length < words->length &&
                   words->data[source_index + length] == words->data[i + length])
                length++;
            best_source_index = length > best_length ? source_index : best_source_index;
            best_length = max_int(best_length, length);
        }
        const uint32_t high_byte = words->data[i] & 0xff00;
        const bool is_near = i - best_source_index < 256 && copy_count++ % 2;
        if (best_length > 2) {
            write_little_endian(
                stream, (is_near ? NEAR_COPY_TAG : FAR_COPY_TAG) + (uint32_t)best_length, 2);
            write_little_endian(stream,
                                (uint32_t)(is_near ? i - best_source_index : best_source_index),
                                is_near ? 1 : 2);
        } else if (high_byte == NEAR_COPY_TAG || high_byte == FAR_COPY_TAG) {
            write_little_endian(stream, high_byte | (words->data[i] & 0xffU) << 16, 3);
        } else {
            write_little_endian(stream, words->data[i], 2);
        }
        i += best_length > 2 ? best_length : 1;
    }
}

// Writes `slot_count` level slots. A slot is empty if its element of `layouts` is nullptr.
static void write_wolf_files(const char *gamemaps_path, const char *maphead_path,
                             const char *const *layouts, int slot_count)
{
    static struct word_buffer words;
    FILE *gamemaps = fopen(gamemaps_path, "w");
    FILE *maphead = fopen(maphead_path, "w");
    ck_assert_ptr_nonnull(gamemaps);
    ck_assert_ptr_nonnull(maphead);
    fputs("TED5v1.0", gamemaps);
    write_little_endian(maphead, RLEW_TAG, 2);
    for (int slot = 0; slot < slot_count; slot++) {
        uint32_t offsets[3] = {(uint32_t)ftell(gamemaps)};
        for (int plane = 0; plane < 2 && layouts[slot]; plane++) {
            encode_rlew_plane(layouts[slot], plane, &words);
            for (int i = 0;
                 span_contains_ignore_case(make_span(gamemaps_path), "temp") && i < words.length;
                 i++)
                write_little_endian(gamemaps, words.data[i], 2);
            if (!span_contains_ignore_case(make_span(gamemaps_path), "temp"))
                write_carmack_compressed(gamemaps, &words);
            offsets[plane + 1] = (uint32_t)ftell(gamemaps);
        }
        write_little_endian(maphead, offsets[2], 4);
        const uint32_t header_fields[] = {
            offsets[0], offsets[1], 0,         offsets[1] - offsets[0], offsets[2] - offsets[1],
            0,          LEVEL_SIDE, LEVEL_SIDE};
        for (int i = 0; i < COUNT_OF(header_fields); i++)
            write_little_endian(gamemaps, header_fields[i], i < 3 ? 4 : 2);
        fprintf(gamemaps, "Floor %-10d", slot + 1);
    }
    fclose(gamemaps);
    fclose(maphead);
}

static struct world *create_wolf_world(const char *layout, enum difficulty difficulty)
{
    struct pack pack = {};
    write_wolf_files("GAMEMAPS.WL1", "MAPHEAD.WL1", &layout, 1);
    ck_assert(pack_load(&pack, "GAMEMAPS.WL1", (struct parse_options){}, &(struct diagnostics){}));
    campaign_free(test_campaign);
    test_campaign =
        campaign_create(CAMPAIGN_MAPS, (struct rules){.difficulty = difficulty}, 1, pack, 0);
    return &test_campaign->world;
}

START_TEST(test_file_name_variants_load_with_secret_level_in_order)
{
    static const char *const file_names[][2] = {{"GAMEMAPS.WL6", "MAPHEAD.WL6"},
                                                {"gamemaps.wl1", "MapHead.WL1"},
                                                {"MAPTEMP.WL6", "maphead.wl6"}};
    static const char *const layouts[10] = {"|#>?D.E|#.|#sE", "|#>iI.E", [9] = "|#>$.E"};
    const char *output = nullptr;
    write_wolf_files(file_names[_i][0], file_names[_i][1], layouts, COUNT_OF(layouts));
    ck_assert_int_eq(run_shell(&output,
                               "$RAYKEEP --check --strict %s | cut -d '#' -f 2 | cut -d , -f 1,3",
                               file_names[_i][0]),
                     0);
    ck_assert_str_eq(output, "1: 64x64, 1 doors\n10: 64x64, 0 doors\n2: 64x64, 1 doors\n");
    ck_assert_int_eq(
        run_shell(&output,
                  "$RAYKEEP --autopilot --headless . | cut -d '#' -f 2 | cut -d ' ' -f 1,2"),
        0);
    ck_assert_str_eq(output, "1: reached\n10: reached\n2: reached\n");
}

START_TEST(test_enemy_codes_preserve_kind_facing_difficulty_and_ambush_flag)
{
    for (enum difficulty difficulty = 0; difficulty < DIFFICULTY_COUNT; difficulty++)
        ck_assert_int_eq(create_wolf_world("|#>#anh", difficulty)->total.kill_count,
                         1 + difficulty);
    const struct entity *entities = test_campaign->world.entities;
    ck_assert(entities[1].kind == KIND_GUARD && entities[1].is_ambusher &&
              entities[1].heading == 180);
    ck_assert(entities[2].kind == KIND_GUARD && !entities[2].is_ambusher &&
              entities[2].heading == 0);
    ck_assert(entities[3].kind == KIND_KNIGHT && entities[3].heading == 270);
}

START_TEST(test_patrol_follows_diagonal_turn_markers)
{
    struct world *world = create_wolf_world("|#>|#|#......|#p..v..|#......|#.../..|#......", EASY);
    bool is_visited[LEVEL_SIDE][LEVEL_SIDE] = {{false}};
    for (int tick = 0; tick < 11 * TICK_RATE; tick++) {
        run_ticks(world, (struct command){}, 1);
        is_visited[(int)world->entities[1].position.y][(int)world->entities[1].position.x] = true;
    }
    ck_assert(!is_visited[4][5] && is_visited[6][4] && !is_visited[7][4] && is_visited[4][2] &&
              is_visited[5][3]);
}

START_TEST(test_pushwall_crosses_treasure_without_removing_it)
{
    struct world *world = create_wolf_world("|#>=$$.", EASY);
    run_ticks(world, (struct command){.forward = FULL_SPEED_PERCENT, .should_use = true},
              4 * TICK_RATE);
    ck_assert(get_shape_at(&world->tiles, (struct tile_position){4, 1}) == SHAPE_WALL &&
              world->achieved_statistics.treasure_count == 2);
}

START_TEST(test_boss_level_is_won_by_dropped_key_or_boss_death)
{
    struct world *world =
        create_wolf_world(_i ? "|#.....|#>rmmm|#mmmmm..H.O.V" : "|#.....|#>rmmm|#mmmmm..F", EASY);
    ck_assert(run_autopilot(world, (struct handicap){}) == OUTCOME_WON &&
              world->achieved_statistics.kill_count == 1);
}

START_TEST(test_missing_or_corrupt_file_reports_one_error)
{
    static const char *const corruption_cases[][2] = {
        {"rm MAPHEAD.WL1", "cannot read MAPHEAD.WL1, which must be in the same directory"},
        {"truncate -s -9 GAMEMAPS.WL1", "level 1 cannot be read: its header extends past the end"},
        {": >MAPHEAD.WL1", "lists no playable level"},
        {"printf '\\377\\377\\377\\250' | dd of=GAMEMAPS.WL1 bs=1 seek=8 conv=notrunc 2>/dev/null",
         "its wall plane is corrupt"}};
    const char *output = nullptr;
    create_wolf_world("|#>.E", EASY);
    ck_assert_int_eq(
        run_shell(&output, "%s; $RAYKEEP --check GAMEMAPS.WL1", corruption_cases[_i][0]), 1);
    ASSERT_CONTAINS(output, corruption_cases[_i][1]);
    ck_assert_ptr_eq(strchr(output, '\n'), strrchr(output, '\n'));
}

START_TEST(test_mutated_file_loads_or_reports_one_error)
{
    struct file_buffer files[2];
    uint64_t random_state = 1;
    create_wolf_world("|#>?D.E|#anh.=$..|#.pv/H", EASY);
    ck_assert(!file_buffer_read_path(&files[0], "MAPHEAD.WL1", 1000) &&
              !file_buffer_read_path(&files[1], "GAMEMAPS.WL1", 9000));
    for (int iteration = 0; iteration < 1000; iteration++) {
        struct file_buffer *file = &files[iteration % 20 != 0];
        char *byte = &file->text[get_random_int(&random_state, 0, (int)file->size - 1)];
        const char original_byte = *byte;
        struct pack pack = {};
        struct diagnostics diagnostics = {.file_name = "wolf"};
        *byte = (char)get_random_bits(&random_state);
        const bool is_loaded =
            wolf_read(&pack,
                      &(struct wolf_data){.maphead = file_buffer_get_text(&files[0]),
                                          .gamemaps = file_buffer_get_text(&files[1])},
                      (struct parse_options){}, &diagnostics);
        ck_assert(is_loaded ? pack.map_count == 1 : diagnostics.error_count == 1);
        pack_free(&pack);
        *byte = original_byte;
    }
    file_buffer_free(&files[0]);
    file_buffer_free(&files[1]);
}

START_TEST(test_codes_between_doors_and_ambush_floor_are_walls)
{
    const struct level *level = create_wolf_world("|#>125a", EASY)->level;
    ck_assert_int_eq(get_shape_at(&level->tiles, (struct tile_position){2, 1}), SHAPE_DOOR);
    ck_assert_int_eq(get_shape_at(&level->tiles, (struct tile_position){3, 1}), SHAPE_WALL);
    ck_assert_int_eq(get_shape_at(&level->tiles, (struct tile_position){4, 1}), SHAPE_WALL);
    ck_assert_int_eq(get_shape_at(&level->tiles, (struct tile_position){5, 1}), SHAPE_FLOOR);
}

START_TEST(test_object_71_is_ammo_except_in_spear_of_destiny)
{
    static const char *const layout = "|#>c";
    struct pack pack = {};
    const char *gamemaps_path = _i ? "GAMEMAPS.SOD" : "GAMEMAPS.WL6";
    write_wolf_files(gamemaps_path, _i ? "MAPHEAD.SOD" : "MAPHEAD.WL6", &layout, 1);
    ck_assert(pack_load(&pack, gamemaps_path, (struct parse_options){}, &(struct diagnostics){}));
    const struct placement *object =
        find_placement_at(&pack.maps[0]->level, (struct tile_position){2, 1});
    ck_assert_ptr_nonnull(object);
    ck_assert_int_eq(object->definition.kind, _i ? KIND_PILLAR : KIND_AMMO);
    pack_free(&pack);
}

TEST_SUITE(wolf)
{
    tcase_add_test(tests, test_codes_between_doors_and_ambush_floor_are_walls);
    tcase_add_loop_test(tests, test_object_71_is_ammo_except_in_spear_of_destiny, 0, 2);
    tcase_add_loop_test(tests, test_file_name_variants_load_with_secret_level_in_order, 0, 3);
    tcase_add_test(tests, test_enemy_codes_preserve_kind_facing_difficulty_and_ambush_flag);
    tcase_add_test(tests, test_patrol_follows_diagonal_turn_markers);
    tcase_add_test(tests, test_pushwall_crosses_treasure_without_removing_it);
    tcase_add_loop_test(tests, test_boss_level_is_won_by_dropped_key_or_boss_death, 0, 2);
    tcase_add_loop_test(tests, test_missing_or_corrupt_file_reports_one_error, 0, 4);
    tcase_add_test(tests, test_mutated_file_loads_or_reports_one_error);
}
