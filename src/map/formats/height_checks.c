#include "map/formats/height_checks.h"

#include <stdlib.h>

#include "map/access.h"

// Returns false if it reported an error.
static bool check_ceilings(const struct level *level, const struct height_layers *layers,
                           struct diagnostics *diagnostics)
{
    const struct layer_text *layer = &layers->texts[CEILING_LAYER];
    for (struct tile_position position = {0, 0}; position.y < layer->rows.count; position.y++) {
        for (position.x = 0; position.x < level->tiles.width; position.x++) {
            if (!is_ceiling_below_floor(level, position))
                continue;
            const struct tile_heights heights = get_tile_heights(level, position);
            report_error(diagnostics, locate_layer_cell(layer, position),
                         "this ceiling, at %d units, is below its floor, at %d; both are measured "
                         "from height 0",
                         heights.ceiling, heights.floor);
            return false;
        }
    }
    return true;
}

static void check_headroom(const struct level *level, const struct placement *placement,
                           struct diagnostics *diagnostics)
{
    const enum entity_role role = entity_kinds[placement->definition.kind].role;
    const double headroom = get_headroom(level, placement->position);
    if ((role == ROLE_PLAYER || role == ROLE_SPAWN || role == ROLE_ENEMY || role == ROLE_LINK) &&
        headroom < ACTOR_HEIGHT)
        report_error(diagnostics, diagnostics->text.start + placement->text_offset,
                     "this %s has %g units of headroom, and needs %g; raise its ceiling",
                     entity_kinds[placement->definition.kind].name, headroom / HEIGHT_UNIT,
                     ACTOR_HEIGHT / HEIGHT_UNIT);
}

// Returns what prevents a flight from `origin` into the adjacent tile `target`, or nullptr.
static const char *find_obstruction(const struct level *level, struct tile_position origin,
                                    struct tile_position target)
{
    const enum tile_shape shape = get_shape_at(&level->tiles, target);
    if (!shape_is_open(shape))
        return shape == SHAPE_DOOR ? "a door" : "a wall";
    const double gap =
        min_double(get_ceiling_height(level, origin), get_ceiling_height(level, target)) -
        max_double(get_base_floor_height(level, origin), get_base_floor_height(level, target));
    return gap < ACTOR_HEIGHT ? "a gap without headroom" : nullptr;
}

// Tests each tile that the line between the centres of the ends of `link` touches. Returns the
// first obstruction, and stores its tile in `*position`, or returns nullptr.
static const char *trace_flight(const struct level *level, const struct tile_link *link,
                                struct tile_position *position)
{
    const int width = abs(link->destination.x - link->source.x);
    const int height = abs(link->destination.y - link->source.y);
    const int step_x = link->destination.x > link->source.x ? 1 : -1;
    const int step_y = link->destination.y > link->source.y ? 1 : -1;
    struct tile_position origin = link->source;
    // `error` is positive if the line leaves `origin` across x, and 0 if it leaves by a corner.
    for (int error = width - height; !are_tile_positions_equal(origin, link->destination);) {
        const struct tile_position target = {origin.x + (error >= 0 ? step_x : 0),
                                             origin.y + (error <= 0 ? step_y : 0)};
        const struct tile_position touched_tiles[] = {
            target, {target.x, origin.y}, {origin.x, target.y}};
        for (int i = 0; i < (error == 0 ? COUNT_OF(touched_tiles) : 1); i++) {
            const char *obstruction = find_obstruction(level, origin, *position = touched_tiles[i]);
            if (obstruction)
                return obstruction;
        }
        error += (error <= 0 ? 2 * width : 0) - (error >= 0 ? 2 * height : 0);
        origin = target;
    }
    return nullptr;
}

static void check_jump_pad(const struct level *level, const struct placement *jump_pad,
                           struct diagnostics *diagnostics)
{
    const char *location = diagnostics->text.start + jump_pad->text_offset;
    const struct tile_link *link = find_link(level, jump_pad->position);
    struct tile_position position = {};
    const char *obstruction = link ? trace_flight(level, link, &position) : nullptr;
    if (!link)
        report_error(diagnostics, location,
                     "this jump-pad has no landing; add a tile of kind \"landing %d\"",
                     jump_pad->definition.link_id);
    else if (obstruction)
        report_error(diagnostics, location,
                     "the straight line from this jump-pad to its landing crosses %s, at grid row "
                     "%d, column %d",
                     obstruction, position.y + 1, position.x + 1);
}

// The numbers of tiles with one link ID that precede the current placement.
struct link_counts {
    int landing_count, teleporter_count;
};

static void check_link(const struct level *level, const struct placement *placement,
                       struct link_counts *counts, struct diagnostics *diagnostics)
{
    const char *location = diagnostics->text.start + placement->text_offset;
    const int link_id = placement->definition.link_id;
    if (placement->definition.kind == KIND_JUMP_PAD)
        check_jump_pad(level, placement, diagnostics);
    else if (placement->definition.kind == KIND_LANDING && ++counts->landing_count == 2)
        report_error(diagnostics, location,
                     "a second landing with the number %d; give each landing its own number",
                     link_id);
    else if (placement->definition.kind == KIND_TELEPORTER &&
             (++counts->teleporter_count == 3 || !find_link(level, placement->position)))
        report_error(diagnostics, location,
                     "this is the %s teleporter with the number %d; each number needs exactly two",
                     counts->teleporter_count == 1 ? "only" : "third", link_id);
}

void check_heights(const struct level *level, const struct height_layers *layers,
                   struct diagnostics *diagnostics)
{
    if (!check_ceilings(level, layers, diagnostics))
        return;
    struct link_counts counts_by_id[MAX_LINK_ID + 1] = {};
    check_headroom(level, &level->start, diagnostics);
    for (int i = 0; i < level->placement_count; i++) {
        const struct placement *placement = &level->placements[i];
        check_headroom(level, placement, diagnostics);
        check_link(level, placement, &counts_by_id[placement->definition.link_id], diagnostics);
    }
}
