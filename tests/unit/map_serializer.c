// Tests the stored form of a map.
#include "campaign/map_serializer.h"
#include "base/random.h"
#include "support/map_parser.h"
#include "support/random_layered_map.h"
#include "support/suites.h"

// The caller frees the result.
static char *serialize_level(const struct level *level)
{
    char *text = nullptr;
    size_t size = 0;
    FILE *stream = open_string_stream(&text, &size);
    serialize_map(stream, &(struct map){.name = (char[]){"m"}, .level = *level});
    fclose(stream);
    return text;
}

static struct map *deserialize_text(const char *text)
{
    struct span input = make_span(text);
    return deserialize_map(&input);
}

START_TEST(test_random_level_survives_round_trip)
{
    for (uint64_t seed = 0; seed < 100; seed++) {
        char *source = create_random_layered_map(seed);
        const struct level *original = &parse_test_map(source)->level;
        char *text = serialize_level(original);
        struct map *map = deserialize_text(text);
        ck_assert_ptr_nonnull(map);
        const struct level *copy = &map->level;
        const size_t area = tile_grid_get_area(&original->tiles);
        ck_assert_mem_eq(copy->tiles.data, original->tiles.data, area);
        ck_assert_mem_eq(copy->heights, original->heights, area * sizeof *copy->heights);
        ck_assert_int_eq(copy->lift_count, original->lift_count);
        ck_assert_int_eq(copy->link_count, 3);
        ck_assert_mem_eq(copy->links, original->links, 3 * sizeof *copy->links);
        char *copy_text = serialize_level(copy);
        ck_assert_str_eq(copy_text, text);
        free(copy_text);
        map_free(map);
        free(text);
        free(source);
    }
}

START_TEST(test_flat_level_stores_no_layer_or_link)
{
    char *text = serialize_level(&parse_test_map("#>$X\n")->level);
    ASSERT_NOT_CONTAINS(text, "heights");
    ASSERT_NOT_CONTAINS(text, "link");
    struct map *map = deserialize_text(text);
    ck_assert_ptr_null(map->level.heights);
    map_free(map);
    free(text);
}

// Each replacement has the length of its original.
static const struct {
    const char *original, *replacement;
} damage_cases[] = {
    {"..12", "..1{"},         {"..12", "..1*"},
    {"..12", ".\n12"},        {"*9*9", "*9*1"},
    {"link=100", "link=101"}, {"link=100", "link=-10"},
    {"link=100", "link=1e9"}, {"kind=jump-pad", "kind=tripwire"},
};

START_TEST(test_damaged_level_is_rejected)
{
    char *text =
        serialize_level(&parse_test_map("legend: p = jump-pad 100\nlegend: q = landing 100\n"
                                        "#>pq\nfloor-heights:\n..12\nceiling-heights:\n*9*9\n")
                             ->level);
    char *match = strstr(text, damage_cases[_i].original);
    ck_assert_ptr_nonnull(match);
    memcpy(match, damage_cases[_i].replacement, strlen(damage_cases[_i].original));
    ck_assert_ptr_null(deserialize_text(text));
    free(text);
}

START_TEST(test_random_damage_is_rejected_or_gives_storable_level)
{
    for (uint64_t seed = 0; seed < 500; seed++) {
        uint64_t random_state = seed;
        char *source = create_random_layered_map(seed);
        char *text = serialize_level(&parse_test_map(source)->level);
        const int index = get_random_int(&random_state, 0, (int)strlen(text) - 1);
        text[index] = (char)get_random_int(&random_state, 0, 'z');
        struct map *map = deserialize_text(text);
        if (map) {
            char *copy_text = serialize_level(&map->level);
            struct map *copy = deserialize_text(copy_text);
            ck_assert_ptr_nonnull(copy);
            map_free(copy);
            free(copy_text);
        }
        map_free(map);
        free(text);
        free(source);
    }
}

TEST_SUITE(map_serializer)
{
    tcase_add_test(tests, test_random_level_survives_round_trip);
    tcase_add_test(tests, test_flat_level_stores_no_layer_or_link);
    tcase_add_loop_test(tests, test_damaged_level_is_rejected, 0, COUNT_OF(damage_cases));
    tcase_add_test(tests, test_random_damage_is_rejected_or_gives_storable_level);
}
