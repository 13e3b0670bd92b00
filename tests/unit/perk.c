// Tests the effect of each permanent perk.
#include "game/damage.h"
#include "support/suites.h"

// Runs a fixed scenario with `perk` at `perk_level`. Sets one element of `metrics` for each
// permanent perk; a greater value is better for the player.
static void measure_perk_effects(enum perk perk, int perk_level, int metrics[PERMANENT_PERK_COUNT])
{
    struct rules rules = {.difficulty = NORMAL};
    rules.perk_levels[perk] = perk_level;
    struct world *world =
        create_test_world_with_rules("legend: k = knight 5\n#>m.......k#", rules, 1);
    struct entity *player_entity = get_player_entity(world, 0);
    run_ticks(world, (struct command){.forward = FULL_SPEED_PERCENT}, TICK_RATE);
    metrics[PERK_MOVE_SPEED] = (int)(100 * player_entity->position.x);
    metrics[PERK_AMMO_BONUS] = world->players[0].ammo;
    run_ticks(world, (struct command){.should_fire = true}, 1);
    metrics[PERK_FIRE_RATE] = -world->players[0].cooldown_ticks;
    metrics[PERK_DAMAGE_BONUS] = -world->entities[1].health;
    apply_damage(world, player_entity,
                 (struct damage_info){.attacker = {.kind = KIND_GUARD}, .amount = 20});
    metrics[PERK_DAMAGE_RESISTANCE] = player_entity->health;
    apply_damage(world, player_entity,
                 (struct damage_info){
                     .attacker = {.kind = KIND_SAPPER}, .amount = 20, .ignores_shields = true});
    metrics[PERK_FIRE_RESISTANCE] = player_entity->health;
    apply_damage(world, &world->entities[1], make_damage_info(player_entity, 100));
    metrics[PERK_HEAL_ON_KILL] = player_entity->health;
}

START_TEST(test_each_permanent_perk_improves_its_metric)
{
    int baseline_metrics[PERMANENT_PERK_COUNT];
    int perk_metrics[PERMANENT_PERK_COUNT];
    measure_perk_effects((enum perk)_i, 0, baseline_metrics);
    measure_perk_effects((enum perk)_i, 1, perk_metrics);
    ck_assert_int_gt(perk_metrics[_i], baseline_metrics[_i]);
}

TEST_SUITE(perk)
{
    tcase_add_loop_test(tests, test_each_permanent_perk_improves_its_metric, 0,
                        PERMANENT_PERK_COUNT);
}
