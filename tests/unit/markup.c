// Tests the Tiled TMX reader.
#include "support/parse_cases.h"

#define TMX(layers) "<?xml version=\"1.0\"?>\n<map width=\"5\" height=\"4\">\n" layers "</map>\n"
#define TMX_LAYER(name, csv)                                                                       \
    "<layer name=\"" name "\" height=\"4\">\n<data encoding=\"csv\">" csv "</data></layer>\n"
#define ROOM_CSV "1,1,1,1,1,\n1,0,0,0,1,\n1,0,0,0,1,\n1,1,1,1,1"

// clang-format off
static const struct interpretation_case interpretation_cases[] = {
    {TMX(TMX_LAYER("a", "\n" ROOM_CSV "\n")), EMPTY_ROOM, nullptr},
    {TMX(TMX_LAYER("a", ROOM_CSV)), EMPTY_ROOM, nullptr},
    {TMX(TMX_LAYER("a", "2,2,2,2,2,\n2,0,0,0,2,\n2,0,0,0,2,\n2,2,2,2,2") TMX_LAYER("Walls", ROOM_CSV)), EMPTY_ROOM, "1 a, 2 Walls"},
    {TMX(TMX_LAYER("a", "1,1,1,1,1,1,0,0,0,1,1,0,0,0,1,1,1,1,1,1")), nullptr, "one line per row"},
    {TMX(TMX_LAYER("a", "<chunk>" ROOM_CSV "</chunk>")), nullptr, "a finite Tiled map"},
    {TMX("<layer><data encoding=\"base64\">AQAAAA==</data></layer>"), nullptr, "with CSV layers"},
};
// clang-format on

START_TEST(test_selects_plausible_interpretation_or_reports_cause)
{
    assert_interpretation(&interpretation_cases[_i]);
}

TEST_SUITE(markup)
{
    tcase_add_loop_test(tests, test_selects_plausible_interpretation_or_reports_cause, 0,
                        COUNT_OF(interpretation_cases));
}
