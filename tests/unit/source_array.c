// Tests the extraction of grids from source code and JSON.
#include "support/parse_cases.h"

// clang-format off
static const struct format_case format_cases[] = {
    {"#define W 5\nint m[4][W] = { /* it's {1,2,3} */\n{1,1,1,1,1}, // top\n{1,0,0,2,1},\n{1,0,0,0,1},\n{1,1,1,1,1}};\n", BRICK_ROOM},
    {"const m = [[1,1,1,1,1],[1,0,0,2,1],[1,0,0,0,1],[1,1,1,1,1]];", BRICK_ROOM},
    {"int m[] =\n{\n 1,1,1,1,1,\n 1,0,0,2,1,\n 1,0,0,0,1,\n 1,1,1,1,1,\n};\n", BRICK_ROOM},
    {"_ = False\nm = [\n [1, 1, 1, 1, 1],  # top\n [1, _, _, 2, 1],\n [1, _, _, _, 1],\n [1, 1, 1, 1, 1],\n]\n", BRICK_ROOM},
    {"m = [['#','#','#','#','#'],\n['#','.',' ','2','#'],\n['#','.','.','.','#'],\n['#','#','#','#','#']]\n", BRICK_ROOM},
    {"map += L\"#####\";\nmap += L\"#..2#\";\nmap += L\"#...#\";\nmap += L\"#####\";\n", BRICK_ROOM},
    {"MAP = \"\"\"\n#####\n#..2#\n#...#\n#####\n\"\"\"\n", BRICK_ROOM},
    {"MAP = (\n '#####'\n '#  2#'\n '#   #'\n '#####'\n)\n", BRICK_ROOM},
    {"\"#####\",\n\"#..2#\",\n\"#...#\",\n\"#####\"\n", BRICK_ROOM},
    {"{\"name\": \"level 1\", \"map\": [[1,1,1,1,1],[1,0,0,2,1],[1,0,0,0,1],[1,1,1,1,1]]}", BRICK_ROOM},
    {"[[1 1 1 1 1]\n [1 0 0 2 1]\n [1 0 0 0 1]\n [1 1 1 1 1]]\n", BRICK_ROOM},
    {"colours = [(9,9,9), (0,0,0)]\nm = [[1,1,1,1,1],[1,0,0,2,1],[1,0,0,0,1],[1,1,1,1,1]]\n", BRICK_ROOM},
    {"var m = new int[][] { new int[] {1,1,1,1,1}, new int[] {1,0,0,2,1}, new int[] {1,0,0,0,1}, new int[] {1,1,1,1,1} };", BRICK_ROOM},
    {"{\"data\":[1,1,1,1,1,1,0,0,2,1,1,0,\n0,0,1,1,1,1,1,1], \"tilewidth\":4, \"width\":5}", BRICK_ROOM},
    {"[[1. 1. 1. 1. 1.]\n [1. 0. 0. 2. 1.]\n [1. 0. 0. 0. 1.]\n [1. 1. 1. 1. 1.]]\n", BRICK_ROOM},
    {"legend: W = wall\nlevel = [\n\"WWWWW\",\n\"W  2W\",\n\"W   W\",\n\"WWWWW\",\n]\n", BRICK_ROOM},
    {"m = [\"....\", \".##.\", \"....\"]", "..../.11./..../"},
    {"int map[] = {\n1,1,1,1,1,\n1,0,0,2,1,\n1,0,0,0,1,\n1,1,1,1,1,\n};\nvoid draw() { if (map[y * 5 + x] == 1) { colour(1,1,1); } }\n", BRICK_ROOM},
    {"m = {[0]=\n{[0]= 1,1,1,1,1},\n{[0]= 1,0,0,2,1},\n{[0]= 1,0,0,0,1},\n{[0]= 1,1,1,1,1}}\n", BRICK_ROOM},
    {"int main() {\n s += L\"#####\";\n s += L\"#..2#\";\n s += L\"#...#\";\n s += L\"#####\";\n while (a && b < c) { f(1, 2); }\n lamps = {{1.5f, 1.5f}, {3.5f, 1.5f}};\n}\n", BRICK_ROOM},
    {"var name = 'cellar';\nvar plan = '#####' +\n '#..2#' +\n '#...#' +\n '#####';\nfunction plot(x, y, width, height) { }\n", BRICK_ROOM},
    {"char m[] = \"#####\"\\\n \"#..2#\"\\\n \"#...#\"\\\n \"#####\";\n", BRICK_ROOM},
    {"rows = []\nrows.append(\"#####\")\nrows.append(\"#..2#\")\nrows.append(\"#...#\")\nrows.append(\"#####\")\nprint(\"done\")\n", BRICK_ROOM},
    {"m[0] = \"#####\";\nm[1] = \"#..2#\";\nm[2] = \"#...#\";\nm[3] = \"#####\";\n", BRICK_ROOM},
    {"m = \"#####\\n#..2#\\n#...#\\n#####\\n\"", BRICK_ROOM},
    {"#define SCREEN_WIDTH 10\n#define MAP_WIDTH 5\nchar *m = \"######..2##...######\";\n", BRICK_ROOM},
    {"const W: usize = 5;\nconst MAP: [u8; W * 4] = [1,1,1,1,1,1,0,0,2,1,1,0,0,0,1,1,1,1,1,1];\n", BRICK_ROOM},
    {"walls = [\n[1,1,1,1,1],\n[1,0,0,2,1],\n[1,0,0,0,1],\n[1,1,1,1,1]]\n/*\nWe keep it in this.depths\n*/\n", BRICK_ROOM},
    {"m = [[1,1,1,1,1],[1,0,0,2,1],[1,0,0,0,1],[1,1,1,1,1]]\nicon = [9, 37, 74, 111, 148, 185, 222, 8, 45, 82, 119, 156, 193, 230, 16, 53, 90, 127, 164, 201, 238, 24, 61]\n", BRICK_ROOM},
};
// clang-format on

START_TEST(test_parses_with_any_line_ending)
{
    assert_parses_with_any_line_ending(&format_cases[_i]);
}

// clang-format off
static const struct interpretation_case interpretation_cases[] = {
    {"[[1,1,1,1,1],[1,\"key\",\"gem\",0,1],[1,0,0,0,1],[1,1,1,1,1]]", nullptr, "error: the cell \"key\""},
    {"[[1,1,1,1,1],[1,0,0,0,1],[1,\"red key\",\"a.png\",0,1],[1,1,1,1,1]]", nullptr, "error: the cell \"red key\""},
    {"int m[4][5] = {{1,1,1,1,1},{1,0,0,0,1},{1,0,0,0,DOOR},{1,1,1,1,1}};", nullptr, "error: the cell \"DOOR\""},
    {"struct level l = {5, 4, \"WWWWW\", \"W...W\", \"W...W\", \"WWWWW\"};", EMPTY_ROOM, "inferred 'W' as wall"},
    {"return {width = 4, layers = {{name = \"fog\", data = {2,2,2,2,2,0,0,2,2,2,2,2}}, {name = \"walls\", data = {1,1,1,1,1,0,0,1,1,1,1,1}}}}", "1111/1..1/1111/", "1 fog, 2 walls"},
    {"{\"__identifier\": \"Solid\", \"__cWid\": 5, \"intGridCsv\": [1,1,1,1,1,1,0,\n0,0,1,1,0,0,0,1,1,1,1,1,1]}", EMPTY_ROOM, nullptr},
};
// clang-format on

START_TEST(test_selects_plausible_interpretation_or_reports_cause)
{
    assert_interpretation(&interpretation_cases[_i]);
}

// clang-format off
static const struct diagnostic_case diagnostic_cases[] = {
    {"m = [1,1,1,1,0,1,1,1,1]", "error: the width of this flat array is unknown"},
    {"m = [1,1,1,1,\n0,1,1,1,\n1]", "error: the width of this flat array is unknown"},
    {"m = [[1,1,1],[1,0,1],[1,1", "error: the array has no closing bracket"},
    {"int f() { return g(x[1], y); }\n", "error: no grid found in the source code"},
};
// clang-format on

START_TEST(test_reports_diagnostic_at_its_location)
{
    assert_diagnostic(&diagnostic_cases[_i]);
}

TEST_SUITE(source_array)
{
    tcase_add_loop_test(tests, test_parses_with_any_line_ending, 0, COUNT_OF(format_cases));
    tcase_add_loop_test(tests, test_selects_plausible_interpretation_or_reports_cause, 0,
                        COUNT_OF(interpretation_cases));
    tcase_add_loop_test(tests, test_reports_diagnostic_at_its_location, 0,
                        COUNT_OF(diagnostic_cases));
}
