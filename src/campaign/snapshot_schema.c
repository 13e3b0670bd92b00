#include "campaign/snapshot_schema.h"

#include "game/dash.h"
#include "game/door.h"
#include "game/enemy_info.h"
#include "game/entity.h"
#include "game/jump_pad.h"
#include "game/pushwall.h"

// These strings are part of the file format, and must never change.
static const char *const outcome_names[OUTCOME_COUNT] = {
    [OUTCOME_PLAYING] = "playing", [OUTCOME_WON] = "won", [OUTCOME_LOST] = "lost"};
static const char *const state_names[STATE_COUNT] = {
    [STATE_STAND] = "stand", [STATE_PATROL] = "patrol",   [STATE_ALERT] = "notice",
    [STATE_CHASE] = "chase", [STATE_AIM] = "aim",         [STATE_FIRE] = "fire",
    [STATE_PAIN] = "pain",   [STATE_STAGGER] = "stagger", [STATE_KNEEL] = "kneel",
    [STATE_FALL] = "fall",   [STATE_DEAD] = "dead",       [STATE_LUNGE] = "lunge",
    [STATE_RECOVER] = "reel"};

// clang-format off
#define OWNER struct campaign
const struct field campaign_fields[] = {
    ENUM_FIELD("course", type, campaign_type_names),
    ENUM_FIELD("difficulty", rules.difficulty, difficulty_names),
    FIELD("peaceful", rules.is_peaceful),
    FIELD("seed", seed),
    NUMBER_FIELD("stage", level_index, 0, MAX_STORED_INT),
    NUMBER_FIELD("attempts", failed_attempts, 0, MAX_STORED_INT),
    FIELD("placed", has_custom_start),
    TABLE_FIELD("mode", rules.mode, game_modes),
    NUMBER_FIELD("frags", rules.frag_limit, 0, MAX_FRAG_LIMIT),
    NUMBER_FIELD("minutes", rules.time_limit_minutes, 0, MAX_TIME_LIMIT_MINUTES),
    FIELD("id", match_config.id),
    FIELD("match", match_config.name),
    FIELD("hidden", match_config.is_hidden),
    NUMBER_FIELD("bots", match_config.min_players, 0, MAX_PLAYERS),
    NUMBER_FIELD("interval", intermission_ticks, 0, MAX_TIMER_TICKS),
    NUMBER_FIELD("day", day_number, 0, MAX_DAY_NUMBER),
    NUMBER_FIELD("hide", rules.perk_levels[PERK_DAMAGE_RESISTANCE], 0, MAX_PERK_LEVEL),
    NUMBER_FIELD("edge", rules.perk_levels[PERK_DAMAGE_BONUS], 0, MAX_PERK_LEVEL),
    NUMBER_FIELD("hands", rules.perk_levels[PERK_FIRE_RATE], 0, MAX_PERK_LEVEL),
    NUMBER_FIELD("feet", rules.perk_levels[PERK_MOVE_SPEED], 0, MAX_PERK_LEVEL),
    NUMBER_FIELD("leech", rules.perk_levels[PERK_HEAL_ON_KILL], 0, MAX_PERK_LEVEL),
    NUMBER_FIELD("pockets", rules.perk_levels[PERK_AMMO_BONUS], 0, MAX_PERK_LEVEL),
    NUMBER_FIELD("salamander", rules.perk_levels[PERK_FIRE_RESISTANCE], 0, MAX_PERK_LEVEL),
    NUMBER_FIELD("past-seconds", previous_totals.seconds, 0, MAX_CAMPAIGN_TOTAL),
    NUMBER_FIELD("past-deaths", previous_totals.deaths, 0, MAX_CAMPAIGN_TOTAL),
    NUMBER_FIELD("past-kills", previous_totals.kills, 0, MAX_CAMPAIGN_TOTAL),
    NUMBER_FIELD("past-secrets", previous_totals.secrets, 0, MAX_CAMPAIGN_TOTAL),
    {}};
#undef OWNER

#define OWNER struct campaign_member
const struct field member_fields[] = {
    FIELD("present", identity.is_present),
    FIELD("bot", identity.is_bot),
    FIELD("name", identity.name),
    FIELD("id", identity.id),
    FIELD("user", user_id),
    FIELD("user-name", user_name),
    NUMBER_FIELD("account", account_id, 0, INT32_MAX),
    NUMBER_FIELD("health", inventory.health, 0, MAX_HEALTH),
    NUMBER_FIELD("armour", inventory.armour, 0, MAX_ARMOUR),
    NUMBER_FIELD("ammo", inventory.ammo, 0, MAX_AMMO),
    NUMBER_FIELD("score", inventory.score, 0, MAX_STORED_INT / 2),
    BIT_SET_FIELD("weapons", inventory.weapons, weapon_names),
    ENUM_FIELD("weapon", inventory.weapon, weapon_names),
    {}};
#undef OWNER

#define OWNER struct world
const struct field world_fields[] = {
    FIELD("random", random_state),
    NUMBER_FIELD("tick", tick, 0, MAX_STORED_INT / 2),
    ENUM_FIELD("outcome", outcome, outcome_names),
    NUMBER_FIELD("kills", achieved_statistics.kill_count, 0, MAX_ENTITIES),
    NUMBER_FIELD("secrets", achieved_statistics.secret_count, 0, MAX_ENTITIES),
    NUMBER_FIELD("treasure", achieved_statistics.treasure_count, 0, MAX_ENTITIES),
    NAMED_FIELD("keys", keys, FIELD_TYPE_BIT_SET, key_names + GOLD_KEY, 2, sizeof *key_names),
    BIT_MASK_FIELD("circuits", active_triggers, ALL_TRIGGERS),
    NUMBER_FIELD("leaving-at", exit_tick, 0, MAX_STORED_INT),
    FIELD("secretly", uses_secret_exit),
    {}};
#undef OWNER

#define OWNER struct player
const struct field player_fields[] = {
    NUMBER_FIELD("thing", entity_index, 0, MAX_SAVED_ENTITIES),
    NUMBER_FIELD("armour", armour, 0, MAX_ARMOUR),
    NUMBER_FIELD("ammo", ammo, 0, MAX_AMMO),
    NUMBER_FIELD("score", score, 0, MAX_STORED_INT / 4 * 3),
    BIT_SET_FIELD("weapons", weapons, weapon_names),
    ENUM_FIELD("weapon", weapon, weapon_names),
    NUMBER_FIELD("reload", cooldown_ticks, 0, MAX_TIMER_TICKS),
    NUMBER_FIELD("dash-cooldown", dash_cooldown_ticks, 0, DASH_COOLDOWN_TICKS),
    NUMBER_FIELD("dash-heading", dash_heading, 0, 360),
    NUMBER_FIELD("turned", turned_degrees, -MAX_STORED_INT, MAX_STORED_INT),
    NUMBER_FIELD("shield", protection_ticks, 0, MAX_TIMER_TICKS),
    NUMBER_FIELD("power-up", power_up_ticks, 0, MAX_TIMER_TICKS),
    NUMBER_FIELD("absence", absent_ticks, 0, MAX_TIMER_TICKS),
    NUMBER_FIELD("frags", frag_count, 0, MAX_STORED_INT / 2),
    NUMBER_FIELD("deaths", death_count, 0, MAX_STORED_INT / 2),
    FIELD("absent", is_absent),
    {}};
#undef OWNER

#define OWNER struct player_identity
const struct field former_player_fields[] = {
    FIELD("id", id), FIELD("name", name), FIELD("bot", is_bot), {}};
#undef OWNER

#define OWNER struct pushwall_record
const struct field pushwall_fields[] = {
    NUMBER_FIELD("x", pushwall.tile_position.x, 0, MAX_MAP_SIDE),
    NUMBER_FIELD("y", pushwall.tile_position.y, 0, MAX_MAP_SIDE),
    ENUM_FIELD("way", pushwall.direction, direction_names),
    NUMBER_FIELD("moved", pushwall.progress_ticks, 0, PUSHWALL_TICKS_PER_TILE),
    NUMBER_FIELD("left", pushwall.remaining_tile_count, 0, PUSHWALL_TRAVEL_TILES),
    FIELD("pusher-id", pushwall.pusher_id),
    NUMBER_FIELD("seat", legacy_slot, 0, MAX_PLAYERS - 1),
    {}};
#undef OWNER

#define OWNER struct entity_record
const struct field entity_fields[] = {
    OPTIONAL_TABLE_FIELD("kind", entity.kind, entity_kinds),
    NUMBER_FIELD("x", entity.position.x, 0, MAX_MAP_SIDE),
    NUMBER_FIELD("y", entity.position.y, 0, MAX_MAP_SIDE),
    NUMBER_FIELD("z", entity.z, 0, (int)SKY_HEIGHT),
    NUMBER_FIELD("vertical-speed", entity.vertical_speed, -1, 1),
    NUMBER_FIELD("flight-ticks", entity.flight_ticks, 0, MAX_FLIGHT_TICKS),
    NUMBER_FIELD("jump-pad-x", entity.jump_pad.x, 0, MAX_MAP_SIDE),
    NUMBER_FIELD("jump-pad-y", entity.jump_pad.y, 0, MAX_MAP_SIDE),
    FIELD("teleported", entity.has_teleported),
    NUMBER_FIELD("heading", entity.heading, 0, 360),
    NUMBER_FIELD("health", entity.health, 0, MAX_TIMER_TICKS),
    NUMBER_FIELD("note", entity.note_index, 0, MAX_TIMER_TICKS),
    NUMBER_FIELD("seat", entity.player_slot, 0, MAX_PLAYERS - 1),
    OPTIONAL_TABLE_FIELD("owner", entity.owner.kind, entity_kinds),
    FIELD("owner-id", entity.owner.player_id),
    NUMBER_FIELD("owner-seat", legacy_slot, NO_INDEX, MAX_PLAYERS - 1),
    NUMBER_FIELD("circuit", entity.trigger_id, 0, MAX_TRIGGER_ID),
    OPTIONAL_TABLE_FIELD("carries", entity.dropped_item, entity_kinds),
    NUMBER_FIELD("attack", entity.attack_index, 0, MAX_TIMER_TICKS),
    NUMBER_FIELD("phase", entity.phase, 0, MAX_TIMER_TICKS),
    NUMBER_FIELD("away-until", entity.inactive_until_tick, 0, INFINITE_TICK),
    FIELD("gone", entity.is_removed),
    FIELD("dropped", entity.is_dropped),
    ENUM_FIELD("state", entity.state, state_names),
    NUMBER_FIELD("timer", entity.timer_ticks, 0, MAX_TIMER_TICKS),
    NUMBER_FIELD("stride", entity.walk_ticks, 0, MAX_TIMER_TICKS),
    NUMBER_FIELD("detour", entity.detour_ticks, 0, MAX_TIMER_TICKS),
    NUMBER_FIELD("shots", entity.remaining_shot_count, 0, MAX_TIMER_TICKS),
    NUMBER_FIELD("leap-x", entity.leap_destination.x, 0, MAX_MAP_SIDE),
    NUMBER_FIELD("leap-y", entity.leap_destination.y, 0, MAX_MAP_SIDE),
    FIELD("ambush", entity.is_ambusher),
    FIELD("sees-player", entity.sees_player),
    {}};
#undef OWNER

#define OWNER struct door
const struct field door_fields[] = {
    NUMBER_FIELD("x", tile_position.x, 0, MAX_MAP_SIDE),
    NUMBER_FIELD("y", tile_position.y, 0, MAX_MAP_SIDE),
    ENUM_FIELD("lock", key, key_names),
    NUMBER_FIELD("opened", open_progress, 0, DOOR_SLIDE_TICKS),
    NUMBER_FIELD("hold", open_ticks_remaining, 0, MAX_TIMER_TICKS),
    {}};
#undef OWNER

#define OWNER struct lift
const struct field lift_fields[] = {
    NUMBER_FIELD("height", height, 0, (int)SKY_HEIGHT),
    FIELD("raised", is_raised),
    NUMBER_FIELD("rest-ticks", rest_ticks, 0, MAX_TIMER_TICKS),
    FIELD("rider", has_rider),
    FIELD("delivered", has_delivered),
    {}};
#undef OWNER

#define OWNER struct tile_change
const struct field tile_change_fields[] = {
    NUMBER_FIELD("x", position.x, 0, MAX_MAP_SIDE),
    NUMBER_FIELD("y", position.y, 0, MAX_MAP_SIDE),
    ENUM_FIELD("shape", shape, shape_names),
    ENUM_FIELD("material", material, material_names),
    {}};
#undef OWNER

#define OWNER struct explored_span
const struct field explored_span_fields[] = {
    NUMBER_FIELD("first", first_index, 0, MAX_MAP_SIDE * MAX_MAP_SIDE),
    NUMBER_FIELD("count", tile_count, 0, MAX_MAP_SIDE * MAX_MAP_SIDE),
    {}};
#undef OWNER

#define OWNER struct history_sample
const struct field history_sample_fields[] = {
    NUMBER_FIELD("thing", entity_index, 0, MAX_SAVED_ENTITIES),
    NUMBER_FIELD("slot", sample_index, 0, MAX_LAG_TICKS),
    NUMBER_FIELD("x", position.xy.x, 0, MAX_MAP_SIDE),
    NUMBER_FIELD("y", position.xy.y, 0, MAX_MAP_SIDE),
    NUMBER_FIELD("z", position.z, 0, (int)SKY_HEIGHT),
    {}};
#undef OWNER
// clang-format on
