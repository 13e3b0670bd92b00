// Tests the text form, validation and hashing of each field type.
#include "base/serializer.h"
#include "support/suites.h"

enum colour { COLOUR_RED, COLOUR_GREEN, COLOUR_BLUE };

static const char *const colour_names[] = {"red", "green", "blue"};

static const struct {
    int side_count;
    const char *name;
} polygons[] = {{0, "none"}, {3, "triangle"}, {4, "square"}};

struct record {
    uint64_t id;
    double ratio;
    int count;
    bool is_enabled;
    char label[8];
    enum colour colour;
    unsigned colour_set, bit_mask, polygon, optional_polygon;
};

// clang-format off
#define OWNER struct record
static const struct field record_fields[] = {
    NUMBER_FIELD("count", count, -5, 5),
    NUMBER_FIELD("ratio", ratio, 0, 1),
    FIELD("enabled", is_enabled),
    FIELD("id", id),
    FIELD("label", label),
    ENUM_FIELD("colour", colour, colour_names),
    BIT_SET_FIELD("colours", colour_set, colour_names),
    BIT_MASK_FIELD("mask", bit_mask, 15),
    TABLE_FIELD("polygon", polygon, polygons),
    OPTIONAL_TABLE_FIELD("optional", optional_polygon, polygons),
    {}};
#undef OWNER
// clang-format on

static const struct {
    struct record record;
    const char *line;
} round_trip_cases[] = {
    {{}, "record id=0000000000000000 colour=red colours= polygon=none\n"},
    {{.count = -5,
      .ratio = 0.1,
      .is_enabled = true,
      .id = 0xfedcba9876543210U,
      .label = "a b%\n=z",
      .colour = COLOUR_BLUE,
      .colour_set = 1 << COLOUR_RED | 1 << COLOUR_BLUE,
      .bit_mask = 9,
      .polygon = 2,
      .optional_polygon = 1},
     "record count=-5 ratio=0.10000000000000001 enabled=1 id=fedcba9876543210 label=a%20b%25%0a=z "
     "colour=blue colours=red,blue mask=9 polygon=square optional=triangle\n"},
};

static void assert_serialized_line(const struct record *record, const char *expected)
{
    char *actual = nullptr;
    size_t size = 0;
    FILE *stream = open_string_stream(&actual, &size);
    serialize_fields(stream, "record", record_fields, record);
    fclose(stream);
    ck_assert_str_eq(actual, expected);
    free(actual);
}

START_TEST(test_every_field_type_round_trips)
{
    const struct record *expected = &round_trip_cases[_i].record;
    assert_serialized_line(expected, round_trip_cases[_i].line);
    struct span input = make_span(round_trip_cases[_i].line);
    struct record actual = {};
    ck_assert(deserialize_fields(&input, "record", record_fields, &actual));
    ck_assert(span_is_empty(input));
    assert_serialized_line(&actual, round_trip_cases[_i].line);
    ck_assert_uint_eq(hash_fields(0, record_fields, &actual),
                      hash_fields(0, record_fields, expected));
}

START_TEST(test_invalid_line_is_rejected_without_consuming_input)
{
    static const char *const lines[] = {
        "other count=1",           "record unknown=1",
        "record count=6",          "record count=99999999999999999999",
        "record ratio=nan",        "record enabled=2",
        "record id=123",           "record label=12345678",
        "record label=%2",         "record colour=pink",
        "record colours=red,pink", "record mask=16",
        "record optional=none"};
    for (int i = 0; i < COUNT_OF(lines); i++) {
        struct span input = make_span(lines[i]);
        ck_assert_msg(!deserialize_fields(&input, "record", record_fields, &(struct record){}),
                      "deserialize_fields() accepted \"%s\"", lines[i]);
        ck_assert_ptr_eq(input.start, lines[i]);
    }
}

START_TEST(test_hash_depends_on_every_field_but_not_on_sign_of_zero)
{
    static const struct record variants[] = {
        {.count = 1},   {.ratio = 0.5},           {.is_enabled = true}, {.id = UINT64_C(1) << 63},
        {.label = "a"}, {.colour = COLOUR_GREEN}, {.colour_set = 1},    {.bit_mask = 1},
        {.polygon = 1}, {.optional_polygon = 1}};
    const uint64_t zero_hash = hash_fields(0, record_fields, &(struct record){});
    for (int i = 0; i < COUNT_OF(variants); i++)
        ck_assert_uint_ne(hash_fields(0, record_fields, &variants[i]), zero_hash);
    ck_assert_uint_eq(hash_fields(0, record_fields, &(struct record){.ratio = -0.0}), zero_hash);
}

TEST_SUITE(serializer)
{
    tcase_add_loop_test(tests, test_every_field_type_round_trips, 0, COUNT_OF(round_trip_cases));
    tcase_add_test(tests, test_invalid_line_is_rejected_without_consuming_input);
    tcase_add_test(tests, test_hash_depends_on_every_field_but_not_on_sign_of_zero);
}
