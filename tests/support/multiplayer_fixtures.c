#include "support/multiplayer_fixtures.h"

#include "base/random.h"
#include "map/generate.h"

static struct player_identity make_identity(const char *name)
{
    struct player_identity identity = {.is_present = true, .id = hash_string_to_id(name)};
    snprintf(identity.name, sizeof identity.name, "%s", name);
    return identity;
}

static struct campaign_member make_member(const char *name)
{
    struct campaign_member member = {.identity = make_identity(name),
                                     .inventory = get_default_inventory(test_campaign->rules.mode),
                                     .user_id = hash_string_to_id(name)};
    snprintf(member.user_name, sizeof member.user_name, "%s", name);
    return member;
}

static char *generate_maze(uint64_t random_state, int side)
{
    char *map = generate_random_map(random_state, side, 100, "#");
    for (int y = 1; y < side - 1; y += 2) {
        for (int x = 1; x < side - 1; x += 2) {
            const bool opens_west = y == 1 || (x > 1 && sample_probability(&random_state, 50));
            char *cell = &map[y * (side + 1) + x];
            char *passage = x + y == 2 ? cell : opens_west ? cell - 1 : cell - side - 1;
            *cell = (char)(*cell == '#' ? '.' : *cell);
            *passage = (char)(*passage == '#' ? '.' : *passage);
        }
    }
    return map;
}

void run_two_player_ticks(struct command first_command, struct command second_command, int ticks)
{
    for (int i = 0; i < ticks; i++)
        campaign_tick(test_campaign,
                      &(struct tick_input){.commands = {first_command, second_command}});
}

void run_idle_ticks(int ticks)
{
    run_two_player_ticks((struct command){}, (struct command){}, ticks);
}

void add_player(int slot, const char *name)
{
    struct campaign_member *member = &test_campaign->members[slot];
    *member = make_member(name);
    assign_player_slot(&test_campaign->world, slot, &member->identity, member->inventory);
}

struct world *create_two_player_world(const char *map, struct rules rules, double first_x,
                                      double second_x)
{
    struct world *world = create_test_world_with_rules(map, rules, 1);
    campaign_tick(test_campaign,
                  &(struct tick_input){.reassigned_slots = 3,
                                       .members = {make_member("ann"), make_member("bob")}});
    get_player_entity(world, 1)->inactive_until_tick = INFINITE_TICK;
    ck_assert(try_place_player(world, 0, (struct vec){first_x, 1.5}, 0) &&
              try_place_player(world, 1, (struct vec){second_x, 1.5}, 0));
    get_player_entity(world, 1)->inactive_until_tick = world->players[0].protection_ticks =
        world->players[1].protection_ticks = 0;
    return world;
}

const char *render_player_view(int slot, struct hud_state hud_state)
{
    static char *text;
    hud_state.viewer_slot = slot;
    struct canvas canvas =
        render_test_frame(&test_campaign->world, 80, 24,
                          make_render_settings(STYLE_ASCII, COLOURS_NONE, 0), hud_state);
    free(text);
    text = get_canvas_text(&canvas);
    canvas_free(&canvas);
    return text;
}

void kill_second_player(struct world *world)
{
    for (int i = 0; i < 10 * TICK_RATE && get_player_entity(world, 1)->health > 0; i++)
        run_two_player_ticks((struct command){.should_fire = true}, (struct command){}, 1);
    ck_assert_int_eq(get_player_entity(world, 1)->health, 0);
}

char *create_numbered_map(int map_index)
{
    const int builtin_count = count_builtin_maps(EPISODE_PACK) + count_builtin_maps(ARENA_PACK);
    if (map_index < builtin_count)
        return read_builtin_map_text(map_index);
    if (map_index % 2)
        return generate_maze((uint64_t)map_index, 15 + 10 * (map_index - builtin_count));
    struct file_buffer source =
        generate_map((struct generator_parameters){(uint64_t)map_index, 48, 36, 1});
    free(source.name);
    return source.text;
}

struct campaign *copy_campaign(const struct campaign *campaign)
{
    char *text = snapshot_serialize(campaign);
    char *maps = snapshot_serialize_maps(campaign);
    struct campaign *copy = snapshot_read(make_span(maps), make_span(text));
    free(maps);
    free(text);
    ck_assert_ptr_nonnull(copy);
    return copy;
}
