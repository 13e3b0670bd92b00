// Tests the loading of built-in and user maps by name.
#include "support/campaign_fixtures.h"
#include "support/suites.h"

START_TEST(test_builtin_episode_matches_source_directory)
{
    const char *output = nullptr;
    ck_assert_int_eq(run_shell(&output,
                               "$RAYKEEP --autopilot --headless | cut -d ' ' -f 2- >a && "
                               "$RAYKEEP --autopilot --headless \"$SOURCE/maps/episode\" | "
                               "cut -d ' ' -f 2- | cmp - a && wc -l <a"),
                     0);
    ck_assert_str_eq(output, "6\n");
}

START_TEST(test_user_maps_are_listed_and_loaded_by_name)
{
    const char *output = nullptr;
    run_shell(&output, "mkdir -p raykeep/maps/tower; echo '#>X' >raykeep/maps/tower/1; echo '?' "
                       ">raykeep/maps/bad.map");
    write_file("raykeep/maps/duo.txt", TWO_LEVEL_MAP_TEXT);
    run_shell(&output, "$RAYKEEP --list | head -n 4");
    ck_assert_str_eq(
        output,
        "bad.map     is faulty; see --check\nduo.txt     One, by Ann, and 1 more\ntower       1\n"
        "episode     The Gatehouse, and 6 more\n");
    ck_assert_int_eq(run_shell(&output, "$RAYKEEP --autopilot --headless duo tower | wc -l"), 0);
    ck_assert_str_eq(output, "3\n");
}

static uint64_t load_map_checksum(const char *path, const char *grid_name)
{
    struct pack pack = {};
    ck_assert(catalog_load_named(&pack, path, (struct parse_options){.grid_name = grid_name},
                                 &(struct diagnostics){}));
    const uint64_t checksum = pack.maps[0]->checksum;
    ck_assert(!catalog_is_builtin(pack.maps[0]));
    pack_free(&pack);
    return checksum;
}

START_TEST(test_checksum_depends_on_selected_grid_not_on_selector)
{
    write_file("crypt", "a = [[1,1,1,1],[1,0,0,1],[1,0,0,1],[1,1,1,1]]\n"
                        "b = [[2,2,2,2],[2,0,0,2],[2,0,0,2],[2,2,2,2]]\n");
    ck_assert(load_map_checksum("crypt", nullptr) == load_map_checksum("crypt", "a"));
    ck_assert(load_map_checksum("crypt", "2") == load_map_checksum("crypt", "b"));
    ck_assert(load_map_checksum("crypt", "a") != load_map_checksum("crypt", "b"));
}

TEST_SUITE(catalog)
{
    tcase_add_test(tests, test_builtin_episode_matches_source_directory);
    tcase_add_test(tests, test_user_maps_are_listed_and_loaded_by_name);
    tcase_add_test(tests, test_checksum_depends_on_selected_grid_not_on_selector);
}
