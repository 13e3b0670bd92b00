// Tests the entity pool.
#include "game/entity.h"
#include "support/multiplayer_fixtures.h"

START_TEST(test_entity_pool_grows_on_demand_and_reuses_indices)
{
    struct world *world = create_test_world(CORRIDOR_MAP);
    for (int iteration = 0; iteration < 20; iteration++) {
        for (int i = 0; i < 500; i++)
            queue_entity_spawn(world, (struct entity){.kind = KIND_BONES, .position = {5.5, 2.5}});
        run_ticks(world, (struct command){}, 1);
        ck_assert_int_eq(world->entity_count, 501);
        for (int i = 1; i < world->entity_count; i++)
            remove_entity(world, &world->entities[i]);
    }
}

TEST_SUITE(entity)
{
    tcase_add_test(tests, test_entity_pool_grows_on_demand_and_reuses_indices);
}
