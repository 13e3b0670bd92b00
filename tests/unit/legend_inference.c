// Tests the inference of a legend for a map with no header.
#include "support/parse_cases.h"

// clang-format off
static const struct interpretation_case inference_cases[] = {
    {"WWWWW\nW..2W\nW...W\nWWWWW\n", BRICK_ROOM, "inferred 'W' as wall;"},
    {"█,█,█,█,█\n█,.,.,2,█\n█,.,.,.,█\n█,█,█,█,█\n", BRICK_ROOM, "inferred '█' as wall;"},
    {"&&&&&\n&  2&\n&   &\n&&&&&\n", BRICK_ROOM, "inferred '&' as wall;"},
    {"type octile\nheight 4\nwidth 5\nmap\n@@@@@\n@..T@\n@...@\n@@@@@\n", "11111/1..11/1...1/11111/", "inferred '@' 'T' as wall;"},
    {"m = \"00000\"\n \"0  20\"\n \"1   1\"\n \"00000\";", BRICK_ROOM, "inferred '0' as wall;"},
    {"W,W,W,W,W\nW,.,.,2,W\nW,.,.,.,W\nW,W,W,W,W\n", BRICK_ROOM, "inferred 'W' as wall;"},
    {"┌───┐\n│  2│\n│   │\n└───┘\n", BRICK_ROOM, "'│' '└' and more as wall;"},
    {"█████\n█░░2█\n█░░░█\n█████\n", BRICK_ROOM, "inferred '█' as wall, '░' as floor;"},
    {"+---+\n|p  |\n|  g|\n+---+\n", "11111/1...1/1..X1/11111/", "inferred 'p' as start, 'g' as exit;"},
    {"o-o-o\n|S  |\no  G|\no-o-o\n", "11111/1...1/1..X1/11111/", "inferred 'o' as wall, 'S' as start, 'G' as exit;"},
    {"11111\n1PCC1\n100E1\n11111\n", "11111/1...1/1..X1/11111/", "inferred 'P' as start, 'E' as exit, 'C' as coins;"},
    {"###B#\n#A  #\n#####\n", "111X1/1...1/11111/", "inferred 'A' as start, 'B' as exit;"},
    {"o-o-o\n|S G|\no  G|\no-o-o\n", "11111/1..X1/1..X1/11111/", "'G' as exit;"},
    {"..@..\n@@.T.\n..@@.\n", "..1../11.1./..11./", "inferred '@' 'T' as wall;"},
    {"#S###\n#...#\n#...#\n###E#\n", "1.111/1...1/1...1/111X1/", "inferred 'S' as start, 'E' as exit;"},
    {"WWWWW\nW>.TW\nW.G.W\nWWWXW\n", "11111/1..o1/1...1/111X1/", "inferred 'W' as wall;"},
};
// clang-format on

START_TEST(test_reports_inference_in_one_warning)
{
    assert_single_warning(&inference_cases[_i]);
}

// clang-format off
static const struct diagnostic_case diagnostic_cases[] = {
    {"#######\n#a.e.n#\n#w.y.z#\n#######\n", "m:1:1: error: unrecognized map format"},
};
// clang-format on

START_TEST(test_reports_diagnostic_at_its_location)
{
    assert_diagnostic(&diagnostic_cases[_i]);
}

TEST_SUITE(legend_inference)
{
    tcase_add_loop_test(tests, test_reports_inference_in_one_warning, 0, COUNT_OF(inference_cases));
    tcase_add_loop_test(tests, test_reports_diagnostic_at_its_location, 0,
                        COUNT_OF(diagnostic_cases));
}
