// Tests the directed edges between tiles, and the searches over them.
#include "map/tile_graph.h"
#include "support/map_parser.h"
#include "support/random_layered_map.h"
#include "support/suites.h"

typedef bool search_step(struct bfs *bfs, const struct level *level, bfs_tile_filter *filter,
                         const void *context, struct tile_position *visited_position);

static struct bfs run_search(const struct level *level, struct tile_position source,
                             search_step *visit_next)
{
    struct bfs bfs;
    bfs_init(&bfs, &level->tiles, SIZE_MAX);
    bfs_add_source(&bfs, source);
    for (struct tile_position position;
         visit_next(&bfs, level, is_passable_tile, &level->tiles, &position);) {
    }
    return bfs;
}

static const struct {
    const char *row, *layers;
    int forward_distance, backward_distance; // between the ends of `row`; -1 if there is no path
} path_cases[] = {
    {">...", "0123", 3, 3},
    {">...", "0022", -1, 3},
    {">l..", "0099", 3, 3},
    {">...", "\nceiling-heights:\n..3", -1, -1},
    {">...", "0011\nceiling-heights:\n44", -1, -1},
    {">p..q.", "000099", 2, -1},
    {">t##t.", "000099", 2, 2},
};

START_TEST(test_edges_are_directed)
{
    char *text = format_string("legend: l = lift\nlegend: p = jump-pad\nlegend: q = landing\n"
                               "legend: t = teleporter\n%s\nfloor-heights:\n%s\n",
                               path_cases[_i].row, path_cases[_i].layers);
    const struct level *level = &parse_test_map(text)->level;
    const struct tile_position end = {level->tiles.width - 1, 0};
    struct bfs forward = run_search(level, level->start.position, bfs_visit_successors);
    struct bfs backward = run_search(level, level->start.position, bfs_visit_predecessors);
    ck_assert_int_eq(bfs_get_distance(&forward, end), path_cases[_i].forward_distance);
    ck_assert_int_eq(bfs_get_distance(&backward, end), path_cases[_i].backward_distance);
    bfs_free(&forward);
    bfs_free(&backward);
    free(text);
}

// Asserts that both searches give one distance to `target`, and a path of that length.
static void assert_searches_agree(const struct level *level, const struct bfs *forward,
                                  struct tile_position target)
{
    struct bfs backward = run_search(level, target, bfs_visit_predecessors);
    const int distance = bfs_get_distance(forward, target);
    ck_assert_int_eq(bfs_get_distance(&backward, level->start.position), distance);
    struct tile_position head = level->start.position;
    for (int i = 0; i < distance; i++) {
        enum direction direction = EAST;
        ck_assert(bfs_find_step_to_source(&backward, level, head, EAST, &direction));
        head = follow_link(level, step_tile_position(head, direction));
    }
    ck_assert(distance < 0 || are_tile_positions_equal(head, target));
    bfs_free(&backward);
}

START_TEST(test_forward_and_backward_searches_agree)
{
    for (uint64_t seed = 0; seed < 40; seed++) {
        char *text = create_random_layered_map(seed);
        const struct parse_result *result = parse_test_map(text);
        ck_assert_msg(result->is_valid, "%s", result->messages);
        const struct level *level = &result->level;
        struct bfs forward = run_search(level, level->start.position, bfs_visit_successors);
        for (struct tile_position target = {0, 0}; target.y < level->tiles.height; target.y++)
            for (target.x = 0; target.x < level->tiles.width; target.x++)
                if (is_passable_tile(&level->tiles, target))
                    assert_searches_agree(level, &forward, target);
        bfs_free(&forward);
        free(text);
    }
}

TEST_SUITE(tile_graph)
{
    tcase_add_loop_test(tests, test_edges_are_directed, 0, COUNT_OF(path_cases));
    tcase_add_test(tests, test_forward_and_backward_searches_agree);
}
