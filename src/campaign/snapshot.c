#include "campaign/snapshot.h"

#include <stdlib.h>
#include <string.h>

#include "campaign/map_serializer.h"
#include "campaign/snapshot_schema.h"
#include "game/explored_tiles.h"

void snapshot_write_maps(FILE *stream, const struct campaign *campaign)
{
    for (int i = 0; i < campaign->pack.map_count; i++)
        serialize_map(stream, campaign->pack.maps[i]);
}

static void write_tile_changes(FILE *stream, const struct world *world)
{
    const struct tile_grid *initial_tiles = &world->level->tiles;
    for (struct tile_position position = {0, 0}; position.y < initial_tiles->height; position.y++) {
        const size_t row_offset =
            tile_grid_get_index(initial_tiles, (struct tile_position){0, position.y});
        if (memcmp(world->tiles.data + row_offset, initial_tiles->data + row_offset,
                   (size_t)initial_tiles->width) == 0)
            continue;
        for (position.x = 0; position.x < initial_tiles->width; position.x++) {
            const uint8_t tile = get_tile_at(&world->tiles, position);
            if (tile != get_tile_at(initial_tiles, position))
                serialize_fields(
                    stream, "tile", tile_change_fields,
                    &(struct tile_change){position, get_tile_shape(tile), get_tile_material(tile)});
        }
    }
}

static void write_explored_spans(FILE *stream, const struct world *world)
{
    const size_t area = tile_grid_get_area(&world->tiles);
    for (size_t index = 0; index < area; index++) {
        const size_t first_index = index;
        while (index < area && is_index_explored(world, index))
            index++;
        if (index > first_index)
            serialize_fields(stream, "seen", explored_span_fields,
                             &(struct explored_span){(int)first_index, (int)(index - first_index)});
        else if (world->explored_tiles[index / 8] == 0)
            index |= 7; // skip the remaining bits of this byte
    }
}

typedef void line_visitor(void *context, const char *tag, const struct field *fields,
                          const void *structure);

// Calls `visitor` for every line except "tile" and "seen", in file order. There is one "member"
// line for each player slot of the game mode.
static void visit_lines(const struct campaign *campaign, line_visitor *visitor, void *context)
{
    const struct world *world = &campaign->world;
    visitor(context, "campaign", campaign_fields, campaign);
    for (int slot = 0; slot < get_game_mode(world)->max_players; slot++)
        visitor(context, "member", member_fields, &campaign->members[slot]);
    for (int i = 0; i < MAX_PLAYERS && campaign->departed_members[i].identity.is_present; i++)
        visitor(context, "departed", member_fields, &campaign->departed_members[i]);
    visitor(context, "world", world_fields, world);
    for (int slot = 0; slot < MAX_PLAYERS; slot++)
        if (is_slot_occupied(world, slot))
            visitor(context, "player", player_fields, &world->players[slot]);
    for (int i = 0; i < world->former_player_count; i++)
        visitor(context, "former-player", former_player_fields, &world->former_players[i]);
    for (int i = 0; i < world->pushwall_count; i++)
        visitor(context, "slider", pushwall_fields,
                &(struct pushwall_record){.pushwall = world->pushwalls[i]});
    for (int i = 0; i < world->entity_count; i++)
        visitor(context, "thing", entity_fields,
                &(struct entity_record){.entity = world->entities[i]});
    for (int i = 0; i < world->door_count; i++)
        visitor(context, "door", door_fields, &world->doors[i]);
    for (int i = 0; i < world->level->lift_count; i++)
        visitor(context, "lift", lift_fields, &world->lifts[i]);
    for (int i = 0; world->position_histories && i < world->actor_count * (MAX_LAG_TICKS + 1);
         i++) {
        struct history_sample sample = {.entity_index =
                                            world->actor_indices[i / (MAX_LAG_TICKS + 1)],
                                        .sample_index = i % (MAX_LAG_TICKS + 1)};
        sample.position =
            world->position_histories[sample.entity_index].positions[sample.sample_index];
        if (!world->entities[sample.entity_index].is_removed &&
            vec3_get_distance(sample.position,
                              get_base_point(&world->entities[sample.entity_index])) > 0)
            visitor(context, "step", history_sample_fields, &sample);
    }
}

static void write_line(void *stream, const char *tag, const struct field *fields,
                       const void *structure)
{
    serialize_fields(stream, tag, fields, structure);
}

void snapshot_write(FILE *stream, const struct campaign *campaign)
{
    visit_lines(campaign, write_line, stream);
    write_tile_changes(stream, &campaign->world);
    write_explored_spans(stream, &campaign->world);
}

static char *serialize_to_string(void (*write_function)(FILE *stream,
                                                        const struct campaign *campaign),
                                 const struct campaign *campaign)
{
    char *text = nullptr;
    size_t size = 0;
    FILE *stream = open_string_stream(&text, &size);
    write_function(stream, campaign);
    fclose(stream);
    return text;
}

char *snapshot_serialize_maps(const struct campaign *campaign)
{
    return serialize_to_string(snapshot_write_maps, campaign);
}

char *snapshot_serialize(const struct campaign *campaign)
{
    return serialize_to_string(snapshot_write, campaign);
}

static void hash_line(void *hash, const char *, const struct field *fields, const void *structure)
{
    *(uint64_t *)hash = hash_fields(*(uint64_t *)hash, fields, structure);
}

uint64_t snapshot_compute_checksum(const struct campaign *campaign)
{
    uint64_t hash = 0;
    visit_lines(campaign, hash_line, &hash);
    return hash;
}
