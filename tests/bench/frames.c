// Measures the bytes and CPU time of each frame through curses, with no terminal and no pacing.
#include <stdlib.h>

#include "frame_loop.h"
#include "game/enemy_info.h"
#include "map/generate.h"

// Each scenario is measured at both depths.
static const enum colour_depth colour_depths[] = {COLOURS_24BIT, COLOURS_256};

struct scenario_costs {
    struct frame_cost costs_by_colour_depth[COUNT_OF(colour_depths)];
};

static const struct scenario turning_scenario = {160, 50, .frame_count = 720,
                                                 .command.turn = -TURN_PER_TICK};
static const struct scenario autopilot_scenario = {.columns = 160, .rows = 50};

static struct screen *screen;
static struct scenario_costs baseline_costs;

static void print_costs(const char *label, struct scenario scenario, struct scenario_costs costs)
{
    printf("%-30.30s %3dx%-3d", label, scenario.columns, scenario.rows);
    for (int i = 0; i < COUNT_OF(colour_depths); i++) {
        const struct frame_cost cost = costs.costs_by_colour_depth[i];
        const double bytes = cost.bytes / cost.frame_count;
        baseline_costs.costs_by_colour_depth[i] =
            baseline_costs.costs_by_colour_depth[i].frame_count
                ? baseline_costs.costs_by_colour_depth[i]
                : cost;
        printf(" %7.0f %5.2f %6.0f", bytes,
               bytes * baseline_costs.costs_by_colour_depth[i].frame_count /
                   baseline_costs.costs_by_colour_depth[i].bytes,
               1e6 * cost.seconds / cost.frame_count);
    }
    putchar('\n');
}

// Measures and prints one row. Takes ownership of the two campaigns, which must be identical.
static struct scenario_costs benchmark_scenario(const char *label, struct campaign *campaign_24bit,
                                                struct campaign *campaign_256,
                                                struct scenario scenario)
{
    const struct scenario_costs costs = {
        {measure_frame_cost(screen, colour_depths[0], campaign_24bit, scenario),
         measure_frame_cost(screen, colour_depths[1], campaign_256, scenario)}};
    print_costs(label, scenario, costs);
    return costs;
}

static void benchmark_map(const char *label, const char *map_text, struct scenario scenario)
{
    benchmark_scenario(label, create_test_campaign(map_text), create_test_campaign(map_text),
                       scenario);
}

static struct campaign *create_level_campaign(const char *pack_name, enum game_mode mode,
                                              int level_index)
{
    struct pack pack = {};
    REQUIRE(
        catalog_load_named(&pack, pack_name, (struct parse_options){}, &(struct diagnostics){}));
    struct campaign *campaign = campaign_create(
        CAMPAIGN_MAPS, (struct rules){.difficulty = NORMAL, .mode = mode}, 1, pack, level_index);
    campaign->match_config.min_players = game_modes[mode].has_bots ? MAX_PLAYERS : 0;
    return campaign;
}

// Measures each level of `pack_name` from its start until `scenario` ends, and prints the totals.
static void benchmark_pack(const char *pack_name, enum game_mode mode, struct scenario scenario)
{
    struct campaign *pack_campaign = create_level_campaign(pack_name, mode, 0);
    struct scenario_costs total = {};
    for (int level_index = 0; level_index < pack_campaign->pack.map_count; level_index++) {
        const struct scenario_costs costs =
            benchmark_scenario(map_get_title(pack_campaign->pack.maps[level_index]),
                               create_level_campaign(pack_name, mode, level_index),
                               create_level_campaign(pack_name, mode, level_index), scenario);
        for (int i = 0; i < COUNT_OF(colour_depths); i++)
            add_cost(&total.costs_by_colour_depth[i], costs.costs_by_colour_depth[i]);
    }
    print_costs(game_modes[mode].has_bots ? "  all arenas, 16 bots" : "  all levels", scenario,
                total);
    campaign_free(pack_campaign);
}

// Returns a campaign in which the player has enough health and ammunition for the whole scenario,
// and any boss is in its last phase.
static struct campaign *create_combat_campaign(const char *map_text)
{
    struct campaign *campaign = create_test_campaign(map_text);
    struct world *world = &campaign->world;
    world->entities[0].health = 1 << 20;
    world->players[0].ammo = MAX_AMMO;
    for (int i = 1; i < world->entity_count; i++)
        if (has_flag(world->entities[i].kind, FLAG_BOSS))
            world->entities[i].phase = count_enemy_phases(world->entities[i].kind) - 1;
    return campaign;
}

static void benchmark_combat(const char *label, const char *map_text, int frame_count,
                             double degrees_per_tick)
{
    benchmark_scenario(
        label, create_combat_campaign(map_text), create_combat_campaign(map_text),
        (struct scenario){160, 50, .frame_count = frame_count,
                          .command = {.turn = encode_turn(degrees_per_tick), .should_fire = true}});
}

// Returns a 25x25 room with 200 torches on its walls and pillars. The caller frees the text.
static char *generate_torch_map(void)
{
    constexpr int SIDE_LENGTH = 27;
    constexpr int TORCH_COUNT = 200;
    char *map_text = generate_random_map(1, SIDE_LENGTH, 0, "#");
    for (int tile_index = 0, torch_count = 0; torch_count < TORCH_COUNT;
         tile_index = (tile_index + 97) % (SIDE_LENGTH * SIDE_LENGTH)) {
        const int x = tile_index % SIDE_LENGTH;
        const int y = tile_index / SIDE_LENGTH;
        const bool is_wall = x == 0 || y == 0 || x == SIDE_LENGTH - 1 || y == SIDE_LENGTH - 1;
        if (is_wall || (x % 2 == 0 && y % 2 == 0)) {
            map_text[y * (SIDE_LENGTH + 1) + x] = '!';
            torch_count++;
        }
    }
    return map_text;
}

static void benchmark_edge_cases(void)
{
    const struct scenario walking_scenario = {160, 50, .frame_count = 300,
                                              .command.forward = FULL_SPEED_PERCENT};
    benchmark_map("turning in a narrow corridor", "2222222222222\n2.....>.....2\n2222222222222\n",
                  turning_scenario);
    benchmark_map("walking along the corridor",
                  "22222222222222222222222\n2>....................2\n22222222222222222222222\n",
                  walking_scenario);
    benchmark_map(
        "walking between bars",
        "title: Cells\n2222222222222222222222222\n2.5.5.5.5.5.5.5.5.5.5.5.2\n"
        "2555555555555555555555552\n2>......................2\n2555555555555555555555552\n"
        "2.5.5.5.5.5.5.5.5.5.5.5.2\n2222222222222222222222222\n",
        walking_scenario);
    char *torch_map = generate_torch_map();
    benchmark_map("turning among 200 torches", torch_map, turning_scenario);
    free(torch_map);
    benchmark_map(
        "a sprite fills the screen", "...\n>A.\n...\n",
        (struct scenario){160, 50, .frame_count = 30,
                          .command = {.forward = FULL_SPEED_PERCENT, .turn = encode_turn(0.5)}});
    benchmark_combat("a chain of 40 kegs",
                     "################\n#......%%%%%%%%#\n#......%%%%%%%%#\n#>.....%%%%%%%%#\n"
                     "#......%%%%%%%%#\n#......%%%%%%%%#\n################\n",
                     180, 0.02);
    benchmark_combat("worst-case combat",
                     "#####!###!#####\n#...%..GYGYG%.#\n#......GGZGGY.#\n#.%....%GKGRG.#\n"
                     "#......GYGGG%.#\n#>..%..%HCZGY.#\n#......GGGGG%.#\n#.%....%GKGRG.#\n"
                     "#......GGZGGY.#\n#...%..GYGYG%.#\n#####!###!#####\n",
                     720, 0.5);
    struct file_buffer largest_map =
        generate_map((struct generator_parameters){1, MAX_MAP_SIDE, MAX_MAP_SIDE, 1});
    benchmark_map("turning in a 4096x4096 map", largest_map.text, turning_scenario);
    benchmark_map(
        "automap of a 4096x4096 map", largest_map.text,
        (struct scenario){160, 50, .shows_automap = true, .frame_count = 720,
                          .command = {.forward = FULL_SPEED_PERCENT, .turn = encode_turn(1)}});
    file_buffer_free(&largest_map);
}

static void open_screen_and_measure_baseline(void)
{
    setenv("TERM", "xterm-256color", 1);
    screen = screen_open(500, 150);
    REQUIRE(screen != nullptr);
    printf("\n%-38s %20s %20s\n", "Unpaced frames", "24-bit", "256 colours");
    printf("%38s%s%s\n", "", "   bytes /hall CPU us", "   bytes /hall CPU us");
    benchmark_map("turning in the hall", hall_map, turning_scenario);
}

void benchmark_frames(void)
{
    struct scenario scenario = turning_scenario;
    open_screen_and_measure_baseline();
    benchmark_map("turning in the bailey", bailey_map, turning_scenario);
    scenario.style = STYLE_BLOCKS;
    benchmark_map("block style", hall_map, scenario);
    benchmark_map(
        "large window", hall_map,
        (struct scenario){500, 150, .frame_count = 360, .command = turning_scenario.command});
    benchmark_edge_cases();
    screen_close(screen);
}

void benchmark_levels(void)
{
    struct scenario arena_scenario = autopilot_scenario;
    arena_scenario.frame_count = 60 * TICK_RATE;
    open_screen_and_measure_baseline();
    if (getenv("BENCH_PACK")) {
        benchmark_pack(getenv("BENCH_PACK"), MODE_SOLO, autopilot_scenario);
    } else {
        benchmark_pack(EPISODE_PACK, MODE_SOLO, autopilot_scenario);
        benchmark_pack(ARENA_PACK, MODE_DEATHMATCH, arena_scenario);
    }
    screen_close(screen);
}
