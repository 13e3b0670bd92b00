// Tests the conversion of vector shapes to fragments.
#include "render/sprite.h"
#include "support/suites.h"

constexpr int RASTER_SIDE = 40;

// Rasterizes `layer` around the centre of a raster, at `scale` rows per tile. Returns the fragment
// at (`x`, `y`), in art units.
static struct fragment sample_layer(struct sprite_layer layer, double scale, int x, int y)
{
    struct fragment fragments[RASTER_SIDE * RASTER_SIDE] = {};
    const struct raster raster = {fragments, {0, 0, RASTER_SIDE, RASTER_SIDE}, 1};
    constexpr double CENTRE = RASTER_SIDE / 2.0;
    rasterize_sprite(&raster, &(struct sprite){.layers = {layer}},
                     &(struct sprite_transform){CENTRE, CENTRE, .scale = scale});
    return *raster_get_fragment(&raster, floor_to_int(CENTRE + 2 * x * ART_UNIT * scale),
                                floor_to_int(CENTRE - y * ART_UNIT * scale));
}

START_TEST(test_concave_polygon_leaves_its_notch_empty)
{
    static const struct vector_shape shapes[] = {
        POLY('r', FLAT, {-40, 0}, {-40, 40}, {0, 10}, {40, 40}, {40, 0}), END};
    const struct sprite_layer layer = {.shapes = shapes};
    ck_assert_int_eq(sample_layer(layer, 20, -34, 27).palette_index, 'r');
    ck_assert_int_eq(sample_layer(layer, 20, 0, 27).palette_index, PALETTE_NONE);
    ck_assert_int_eq(sample_layer(layer, 20, 34, 27).palette_index, 'r');
}

START_TEST(test_layer_axes_rotate_an_ellipse)
{
    static const struct vector_shape shapes[] = {ELLIPSE('r', FLAT, 0, 0, 40, 8), END};
    const struct sprite_layer layer = {shapes, .x_axis = {0.7, 0.7}, .y_axis = {-0.7, 0.7}};
    ck_assert_int_eq(sample_layer(layer, 20, 22, 22).palette_index, 'r');
    ck_assert_int_eq(sample_layer(layer, 20, -22, 22).palette_index, PALETTE_NONE);
    ck_assert_int_eq(sample_layer(layer, 20, 30, 2).palette_index, PALETTE_NONE);
}

START_TEST(test_shaded_shape_has_three_tones)
{
    static const struct vector_shape shapes[] = {BOX('r', SHADED, -40, 0, 40, 40), END};
    const struct sprite_layer layer = {.shapes = shapes};
    ck_assert_int_gt(sample_layer(layer, 20, -36, 22).light_offset, 0);
    ck_assert_int_eq(sample_layer(layer, 20, 0, 22).light_offset, 0);
    ck_assert_int_lt(sample_layer(layer, 20, 36, 22).light_offset, 0);
}

START_TEST(test_detail_and_fine_shapes_are_culled_by_scale)
{
    static const struct vector_shape shapes[] = {BOX('r', FLAT, -20, -20, 20, 20),
                                                 BOX('e', DETAIL, -20, -20, 20, 20),
                                                 BOX('b', FINE, -20, -20, 20, 20), END};
    const struct sprite_layer layer = {.shapes = shapes};
    ck_assert_int_eq(sample_layer(layer, 10, 0, 0).palette_index, 'r');
    ck_assert_int_eq(sample_layer(layer, 20, 0, 0).palette_index, 'e');
    ck_assert_int_eq(sample_layer(layer, 40, 0, 0).palette_index, 'b');
}

TEST_SUITE(shape_rasterizer)
{
    tcase_add_test(tests, test_concave_polygon_leaves_its_notch_empty);
    tcase_add_test(tests, test_layer_axes_rotate_an_ellipse);
    tcase_add_test(tests, test_shaded_shape_has_three_tones);
    tcase_add_test(tests, test_detail_and_fine_shapes_are_culled_by_scale);
}
