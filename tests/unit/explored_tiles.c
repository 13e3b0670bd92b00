// Tests the bitmap of explored tiles.
#include "game/explored_tiles.h"
#include "support/world_fixtures.h"

START_TEST(test_only_visible_tiles_are_explored)
{
    struct world *world = create_test_world("#######\n#>D...#\n#######\n");
    ck_assert(is_tile_explored(world, (struct tile_position){2, 1}) &&
              !is_tile_explored(world, (struct tile_position){4, 1}));
    run_ticks(world, use_command, TICK_RATE);
    ck_assert(is_tile_explored(world, (struct tile_position){6, 1}));
}

TEST_SUITE(explored_tiles)
{
    tcase_add_test(tests, test_only_visible_tiles_are_explored);
}
