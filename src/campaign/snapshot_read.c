// Parses snapshots. The text may come from a corrupt file or an untrusted server, so every line is
// validated.
#include <string.h>

#include "base/random.h"
#include "campaign/map_serializer.h"
#include "campaign/snapshot.h"
#include "campaign/snapshot_schema.h"
#include "game/door.h"
#include "game/enemy_info.h"
#include "game/entity.h"
#include "game/explored_tiles.h"
#include "game/pushwall.h"
#include "game/raycast.h"

static bool is_valid_entity(const struct world *world, const struct entity *entity)
{
    const enum entity_role role = entity_kinds[entity->kind].role;
    if (!tile_grid_contains(&world->tiles, get_tile_position(entity->position)) ||
        world->entity_count == MAX_SAVED_ENTITIES ||
        (entity->flight_ticks > 0 && !find_link(world->level, entity->jump_pad)) ||
        (role == ROLE_NOTE && entity->note_index >= world->level->note_count) ||
        entity->player_slot >= get_game_mode(world)->max_players ||
        (has_role(entity->owner.kind, ROLE_PLAYER)) != (entity->owner.player_id != 0) ||
        (entity->dropped_item && !has_role(entity->dropped_item, ROLE_PICKUP)))
        return false;
    if (role == ROLE_PLAYER) {
        const bool is_active_player =
            is_slot_occupied(world, entity->player_slot) &&
            world->players[entity->player_slot].entity_index == world->entity_count;
        return entity->health <= (is_active_player ? MAX_HEALTH : 0) &&
               !(is_active_player && entity->is_removed);
    }
    if (role == ROLE_ENEMY)
        return (entity->health > 0) != is_death_state(entity->state) &&
               entity->attack_index < count_enemy_attacks(entity->kind) &&
               entity->phase < count_enemy_phases(entity->kind);
    // An explosion overwrites the tile of `entity`, so that tile must not be a door.
    if (has_flag(entity->kind, FLAG_EXPLOSIVE))
        return shape_is_open(
            get_shape_at(&world->level->tiles, get_tile_position(entity->position)));
    return (has_flag(entity->kind, FLAG_MAP_OBJECT) || role == ROLE_PROJECTILE) &&
           entity->health == 0;
}

// Returns the ID of the player in `slot`. For an empty slot, it is a placeholder that no player
// has.
static uint64_t convert_legacy_slot(const struct world *world, int slot)
{
    return slot != NO_INDEX && is_slot_occupied(world, slot) ? get_player_id(world, slot)
                                                             : UINT64_MAX;
}

static struct participant resolve_owner(const struct world *world,
                                        const struct entity_record *record)
{
    const struct entity *entity = &record->entity;
    if (has_role(entity->kind, ROLE_PLAYER) && !entity->is_removed && !entity->owner.player_id)
        return (struct participant){KIND_PLAYER, convert_legacy_slot(world, entity->player_slot)};
    if (has_role(entity->owner.kind, ROLE_PLAYER) && !entity->owner.player_id)
        return (struct participant){KIND_PLAYER, convert_legacy_slot(world, record->legacy_slot)};
    return entity->owner;
}

static bool read_entities(struct span *input, struct world *world)
{
    clear_entities(world);
    for (struct entity_record record = {};
         deserialize_fields(input, "thing", entity_fields, &record);
         record = (struct entity_record){}) {
        record.entity.owner = resolve_owner(world, &record);
        // Before format version 5, every level was flat, and a projectile had no height.
        if (has_role(record.entity.kind, ROLE_PROJECTILE) && !world->level->heights &&
            record.entity.z == 0)
            record.entity.z = CHEST_HEIGHT;
        if (!is_valid_entity(world, &record.entity))
            return false;
        append_entity(world, record.entity);
    }
    for (int slot = 0; slot < MAX_PLAYERS; slot++)
        if (is_slot_occupied(world, slot) &&
            (world->players[slot].entity_index >= world->entity_count ||
             !has_role(get_player_entity(world, slot)->kind, ROLE_PLAYER) ||
             get_player_entity(world, slot)->player_slot != slot ||
             get_player_entity(world, slot)->owner.player_id != get_player_id(world, slot)))
            return false;
    return true;
}

static bool read_players(struct span *input, struct world *world)
{
    for (int slot = 0; slot < MAX_PLAYERS; slot++) {
        world->players[slot] = (struct player){.identity = world->players[slot].identity};
        if (is_slot_occupied(world, slot) &&
            !deserialize_fields(input, "player", player_fields, &world->players[slot]))
            return false;
    }
    while (world->former_player_count < MAX_FORMER_PLAYERS &&
           deserialize_fields(input, "former-player", former_player_fields,
                              &world->former_players[world->former_player_count]))
        world->former_player_count++;
    for (struct pushwall_record record = {};
         deserialize_fields(input, "slider", pushwall_fields, &record);
         record = (struct pushwall_record){}) {
        struct pushwall pushwall = record.pushwall;
        if (!pushwall.pusher_id)
            pushwall.pusher_id = convert_legacy_slot(world, record.legacy_slot);
        world->pushwalls = grow_array(world->pushwalls, world->pushwall_count, sizeof pushwall);
        world->pushwalls[world->pushwall_count] = pushwall;
        world->pushwall_count += pushwall.remaining_tile_count > 0;
    }
    return true;
}

static bool read_position_histories(struct span *input, struct world *world)
{
    for (struct history_sample sample = {};
         deserialize_fields(input, "step", history_sample_fields, &sample);
         sample = (struct history_sample){}) {
        if (!world->position_histories || sample.entity_index >= world->entity_count)
            return false;
        world->position_histories[sample.entity_index].positions[sample.sample_index] =
            sample.position;
    }
    return true;
}

static bool read_doors(struct span *input, struct world *world)
{
    for (int i = 0; i < world->door_count; i++) {
        struct door door = {.is_east_west = world->doors[i].is_east_west,
                            .trigger_id = world->doors[i].trigger_id};
        if (!deserialize_fields(input, "door", door_fields, &door) ||
            !are_tile_positions_equal(door.tile_position, world->doors[i].tile_position))
            return false;
        world->doors[i] = door;
    }
    return true;
}

static bool read_lifts(struct span *input, struct world *world)
{
    for (int i = 0; i < world->level->lift_count; i++) {
        struct lift *lift = &world->lifts[i];
        *lift =
            (struct lift){.lower_height = lift->lower_height, .upper_height = lift->upper_height};
        if (!deserialize_fields(input, "lift", lift_fields, lift) ||
            lift->height < lift->lower_height || lift->height > lift->upper_height)
            return false;
    }
    return true;
}

static bool read_tiles(struct span *input, struct world *world)
{
    for (struct tile_change change = {};
         deserialize_fields(input, "tile", tile_change_fields, &change);
         change = (struct tile_change){}) {
        // These tiles require an entry in `world->doors` or `world->lifts`.
        if (change.shape == SHAPE_DOOR || change.shape == SHAPE_LIFT)
            return false;
        set_tile_at(&world->tiles, change.position, make_tile(change.shape, change.material));
    }
    size_t index = 0;
    for (struct explored_span span = {};
         deserialize_fields(input, "seen", explored_span_fields, &span);
         span = (struct explored_span){}) {
        const size_t end_index = (size_t)span.first_index + (size_t)span.tile_count;
        if ((size_t)span.first_index < index || end_index > tile_grid_get_area(&world->tiles))
            return false;
        for (index = (size_t)span.first_index; index < end_index; index++)
            mark_index_explored(world, index);
    }
    return true;
}

// Before format version 4, a player was identified by name.
static bool read_member(struct span *input, const char *tag, struct campaign_member *member)
{
    struct player_identity *identity = &member->identity;
    if (!deserialize_fields(input, tag, member_fields, member))
        return false;
    if (identity->is_present && !identity->id) {
        identity->id = hash_string_to_id(identity->name);
        snprintf(member->user_name, sizeof member->user_name, "%.*s",
                 identity->is_bot ? 0 : (int)strcspn(identity->name, "#"), identity->name);
        member->user_id = identity->is_bot ? 0 : hash_string_to_id(member->user_name);
    }
    return true;
}

static bool read_campaign(struct span *input, struct campaign *campaign)
{
    if (!deserialize_fields(input, "campaign", campaign_fields, campaign))
        return false;
    const struct game_mode_info *mode = &game_modes[campaign->rules.mode];
    for (int slot = 0; slot < mode->max_players; slot++)
        if (!read_member(input, "member", &campaign->members[slot]))
            return false;
    for (int i = 0;
         i < MAX_PLAYERS && read_member(input, "departed", &campaign->departed_members[i]); i++) {
    }
    return campaign->pack.map_count > (is_roguelike(campaign->type) ? 0 : campaign->level_index) &&
           (mode->is_multiplayer || campaign->members[0].identity.is_present);
}

bool snapshot_read_into(struct campaign *campaign, struct span text)
{
    if (!read_campaign(&text, campaign))
        return false;
    const int intermission_ticks = campaign->intermission_ticks;
    campaign_start_level(campaign);
    campaign->intermission_ticks = intermission_ticks;
    // Values that `text` omits are zero, so clear the tiles that the new world marked as explored.
    struct world *world = &campaign->world;
    memset(world->explored_tiles, 0, get_explored_bitmap_size(&world->tiles));
    return deserialize_fields(&text, "world", world_fields, world) && read_players(&text, world) &&
           read_entities(&text, world) && read_doors(&text, world) && read_lifts(&text, world) &&
           read_position_histories(&text, world) && read_tiles(&text, world) && span_is_empty(text);
}

struct campaign *snapshot_read(struct span maps_text, struct span text)
{
    struct campaign *campaign = allocate_array(1, sizeof *campaign);
    bool is_valid = true;
    while (is_valid && !span_is_empty(maps_text)) {
        struct map *map = deserialize_map(&maps_text);
        if ((is_valid = map))
            pack_add_map(&campaign->pack, map);
    }
    if (is_valid && snapshot_read_into(campaign, text))
        return campaign;
    campaign_free(campaign);
    return nullptr;
}
