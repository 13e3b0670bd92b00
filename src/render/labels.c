#include "render/labels.h"

#include <stdlib.h>

#include "base/memory.h"
#include "render/colour.h"
#include "render/sprite.h"

constexpr double MIN_LABEL_CONTRAST = 75;            // the difference in luma for a one-cell label
constexpr double LABEL_BACKGROUND_BRIGHTNESS = 0.36; // relative to the scene

void queue_label(struct renderer *renderer, struct label label)
{
    renderer->labels = grow_array(renderer->labels, renderer->label_count, sizeof label);
    renderer->labels[renderer->label_count++] = label;
}

void queue_label_occluder(struct renderer *renderer, struct label_occluder occluder)
{
    renderer->label_occluders =
        grow_array(renderer->label_occluders, renderer->label_occluder_count, sizeof occluder);
    renderer->label_occluders[renderer->label_occluder_count++] = occluder;
}

static int compare_label_priorities(const void *a, const void *b)
{
    const struct label *left = a;
    const struct label *right = b;
    if (left->kind != right->kind)
        return (int)left->kind - (int)right->kind;
    if (left->depth != right->depth)
        return left->depth < right->depth ? -1 : 1;
    return left->centre_column - right->centre_column;
}

static bool do_rectangles_overlap(struct rectangle a, struct rectangle b)
{
    return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height &&
           b.y < a.y + a.height;
}

static struct rectangle get_label_bounds(const struct canvas *canvas, const struct label *label)
{
    const int width = get_text_width(make_span(label->text));
    return (struct rectangle){
        max_int(min_int(label->centre_column - width / 2, canvas->column_count - width), 0),
        clamp_int(label->row, 0, canvas->row_count - 1), width, 1};
}

// A nearer sprite hides a label by covering its centre. Wall and pickup labels also never cover a
// living actor.
static bool is_label_occluded(const struct renderer *renderer, const struct label *label,
                              struct rectangle bounds)
{
    const struct rectangle centre = {label->centre_column, bounds.y, 1, 1};
    for (int i = 0; i < renderer->label_occluder_count; i++) {
        const struct label_occluder *occluder = &renderer->label_occluders[i];
        if (occluder->is_living_actor && label->kind >= LABEL_WALL
                ? do_rectangles_overlap(occluder->bounds, bounds)
                : occluder->depth < label->depth && do_rectangles_overlap(occluder->bounds, centre))
            return true;
    }
    return false;
}

// Returns true if `bounds` overlaps or adjoins one of the first `label_count` labels in its row.
static bool is_label_obstructed(const struct renderer *renderer, struct rectangle bounds,
                                int label_count)
{
    const struct rectangle padded_bounds = {bounds.x - 1, bounds.y, bounds.width + 2, 1};
    for (int i = 0; i < label_count; i++)
        if (do_rectangles_overlap(padded_bounds,
                                  get_label_bounds(&renderer->canvas, &renderer->labels[i])))
            return true;
    return false;
}

static void draw_label(struct canvas *canvas, const struct label *label, struct rectangle bounds)
{
    const enum colour_depth colour_depth = canvas->settings.colour_depth;
    if (!label->is_translucent || !uses_background_colours(&canvas->settings)) {
        canvas_write_text(canvas, bounds.x, bounds.y, label->text_style, make_span(label->text));
        return;
    }
    const uint32_t foreground = label->text_style.foreground;
    for (int i = 0; i < bounds.width; i++) {
        struct cell *cell = canvas_get_cell(canvas, bounds.x + i, bounds.y);
        const double contrast =
            rgb_get_brightness(get_displayed_rgb(colour_depth, foreground)) -
            rgb_get_brightness(get_displayed_rgb(colour_depth, cell->background));
        if (bounds.width > 1 || contrast < MIN_LABEL_CONTRAST)
            darken_cell(&canvas->settings, cell, LABEL_BACKGROUND_BRIGHTNESS);
        *cell = make_cell(label->text[i], (struct text_style){foreground, cell->background});
    }
}

void draw_labels(struct renderer *renderer)
{
    if (renderer->label_count > 1)
        qsort(renderer->labels, (size_t)renderer->label_count, sizeof *renderer->labels,
              compare_label_priorities);
    int drawn_count = 0; // the drawn labels are moved to the start of the queue
    for (int i = 0; i < renderer->label_count; i++) {
        const struct label label = renderer->labels[i];
        const struct rectangle bounds = get_label_bounds(&renderer->canvas, &label);
        if (bounds.width > renderer->canvas.column_count ||
            is_label_occluded(renderer, &label, bounds) ||
            is_label_obstructed(renderer, bounds, drawn_count))
            continue;
        draw_label(&renderer->canvas, &label, bounds);
        renderer->labels[drawn_count++] = label;
    }
    renderer->label_count = 0;
    renderer->label_occluder_count = 0;
}
