// The table of options, and the handlers that store their values in `struct options`.
#include <stddef.h>
#include <string.h>

#include "cli/options.h"
#include "net/lobby.h"
#include "render/hud/hud.h"
#include "storage/guest_accounts.h"

constexpr int FOV_STEP = 6;
constexpr int DEFAULT_MIN_PLAYERS = 4;
constexpr int DEFAULT_FRAG_LIMIT = 20;
constexpr int DEFAULT_TIME_LIMIT_MINUTES = 8;

static const char *const boolean_names[] = {"off", "on"};
static const char *const detail_names[1 + QUALITY_LEVEL_COUNT] = {"auto", "0", "1", "2", "3",
                                                                  "4",    "5", "6", "7", "8"};
static const char *const effects_names[EFFECTS_COUNT] = {"full", "low", "off"};
static const char *const keyboard_names[] = {"auto", "plain"};
static const char *const colour_names[] = {[COLOURS_24BIT] = "24bit", [COLOURS_256] = "256",
                                           [COLOURS_16] = "16",       [COLOURS_8] = "8",
                                           [COLOURS_NONE] = "none",   [COLOURS_AUTO] = "auto"};

const struct setting_info setting_table[SETTING_COUNT] = {
    [SETTING_STYLE] = {"style", style_names, COUNT_OF(style_names), 0, 1},
    [SETTING_COLOURS] = {"colors", colour_names, COUNT_OF(colour_names), 0, 1},
    [SETTING_DETAIL] = {"detail", detail_names, COUNT_OF(detail_names), 0, 1},
    [SETTING_FOV] = {"fov", nullptr, 1 + (MAX_FOV - MIN_FOV) / FOV_STEP, MIN_FOV, FOV_STEP},
    [SETTING_EFFECTS] = {"effects", effects_names, EFFECTS_COUNT, 0, 1},
    [SETTING_TURN] = {"turn", .value_count = 7, .min_value = 50, .step = 25},
    [SETTING_MINIMAP] = {"minimap", boolean_names, COUNT_OF(boolean_names), 0, 1},
    [SETTING_MOUSE] = {"mouse", boolean_names, COUNT_OF(boolean_names), 0, 1},
    [SETTING_BELL] = {"bell", boolean_names, COUNT_OF(boolean_names), 0, 1},
    [SETTING_LAYOUT] = {"layout", layout_names, LAYOUT_COUNT, 0, 1},
    [SETTING_DIFFICULTY] = {"difficulty", difficulty_names, DIFFICULTY_COUNT, 0, 1},
    [SETTING_KEYBOARD] = {"keyboard", keyboard_names, COUNT_OF(keyboard_names), 0, 1},
};

void options_init_defaults(struct options *options)
{
    *options = (struct options){
        .settings = {[SETTING_COLOURS] = COLOURS_AUTO,
                     [SETTING_FOV] = DEFAULT_FOV,
                     [SETTING_MINIMAP] = true,
                     [SETTING_TURN] = 100,
                     [SETTING_DIFFICULTY] = NORMAL},
        .min_players = DEFAULT_MIN_PLAYERS,
        .frag_limit = DEFAULT_FRAG_LIMIT,
        .time_limit_minutes = DEFAULT_TIME_LIMIT_MINUTES,
        .resume_type = CAMPAIGN_TYPE_COUNT,
    };
    bindings_init_defaults(&options->bindings);
}

void options_set_setting(struct options *options, enum setting setting, int value)
{
    options->settings[setting] = value;
    if (setting == SETTING_LAYOUT)
        options->bindings.layout = get_keyboard_layout((enum keyboard_layout_id)value);
}

void format_setting(enum setting setting, int value, char text[SETTING_TEXT_SIZE])
{
    if (setting_table[setting].value_names)
        snprintf(text, SETTING_TEXT_SIZE, "%s", setting_table[setting].value_names[value]);
    else
        snprintf(text, SETTING_TEXT_SIZE, "%d", value);
}

int cycle_setting(enum setting setting, int value, int step_count)
{
    const struct setting_info *definition = &setting_table[setting];
    return definition->min_value + ((value - definition->min_value) / definition->step +
                                    step_count + definition->value_count) %
                                       definition->value_count * definition->step;
}

// Returns the member of `options` at the offset `option->parameter`.
static void *get_option_field(struct options *options, const struct option_info *option)
{
    return (char *)options + option->parameter;
}

static const char *set_flag(struct options *options, const struct option_info *option,
                            struct span value)
{
    *(bool *)get_option_field(options, option) = true;
    return span_is_empty(value) ? nullptr : "no value";
}

static const char *set_positive_integer(struct options *options, const struct option_info *option,
                                        struct span value)
{
    return span_parse_int(value, 1, 10000000, get_option_field(options, option))
               ? nullptr
               : "an integer from 1 to 10000000";
}

static const char *set_round_limit(struct options *options, const struct option_info *option,
                                   struct span value)
{
    static_assert(MAX_FRAG_LIMIT == 999 && MAX_TIME_LIMIT_MINUTES == 999,
                  "update the range in the message below");
    return span_parse_int(value, 0, MAX_FRAG_LIMIT, get_option_field(options, option))
               ? nullptr
               : "an integer from 1 to 999, or 0 for no limit";
}

static const char *set_min_players(struct options *options, const struct option_info *,
                                   struct span value)
{
    static_assert(MAX_PLAYERS == 16, "update the range in the message below");
    return span_parse_int(value, 0, MAX_PLAYERS, &options->min_players)
               ? nullptr
               : "a slot count from 0 to 16";
}

// `option->parameter` is the game mode. A single-player mode selects spectating.
static const char *set_match_mode(struct options *options, const struct option_info *option,
                                  struct span value)
{
    if (options->mode != (enum game_mode)option->parameter &&
        (is_multiplayer_requested(options) || options->is_spectator))
        return "only one of --deathmatch, --coop and --spectate";
    if (!span_is_empty(value) && !is_match_name(value))
        return "a name of 1 to 20 ASCII letters, digits, '_' and '-'";
    options->mode = (enum game_mode)option->parameter;
    options->is_spectator = !is_multiplayer_requested(options);
    normalize_match_name(value, options->match_name);
    return nullptr;
}

static const char *set_lobby_directory(struct options *options, const struct option_info *,
                                       struct span value)
{
    snprintf(options->lobby_directory, sizeof options->lobby_directory, "%.*s",
             span_get_length(value), value.start);
    return !span_is_empty(value) && span_get_length(value) <= MAX_LOBBY_PATH_LENGTH
               ? nullptr
               : "a directory path of 1 to 255 bytes";
}

static const char *set_command(struct options *options, const struct option_info *option,
                               struct span)
{
    const enum cli_command command = (enum cli_command)option->parameter;
    if (is_informational_command(options->command))
        return nullptr;
    if (options->command != COMMAND_PLAY && options->command != command &&
        !is_informational_command(command))
        return "only one of --check, --dump, --generate, --list, --matches, --scores and --connect";
    options->command = command;
    return nullptr;
}

static const char *set_setting(struct options *options, const struct option_info *option,
                               struct span value)
{
    const struct setting_info *definition = &setting_table[option->parameter];
    int setting_value = -1;
    if (!definition->value_names)
        span_parse_int(value, definition->min_value,
                       definition->min_value + (definition->value_count - 1) * definition->step,
                       &setting_value);
    else if (span_is_empty(value) && definition->value_names == boolean_names)
        setting_value = true;
    else
        setting_value =
            span_find_name_index(value, definition->value_names, definition->value_count);
    if (setting_value < 0)
        return option->argument;
    options_set_setting(options, (enum setting)option->parameter, setting_value);
    return nullptr;
}

static const char *set_seed(struct options *options, const struct option_info *option,
                            struct span value)
{
    long long seed = 0;
    if (!span_parse_long(value, 0, INT64_MAX, &seed))
        return "an integer from 0 to 9223372036854775807";
    options->seed = (uint64_t)seed;
    options->has_seed = true;
    return option->parameter == COMMAND_PLAY ? nullptr : set_command(options, option, value);
}

static const char *set_start_position(struct options *options, const struct option_info *option,
                                      struct span value)
{
    options->has_start_position =
        span_parse_double(consume_field(&value, ","), -1e6, 1e6, &options->start_position.x) &&
        span_parse_double(consume_field(&value, ","), -1e6, 1e6, &options->start_position.y) &&
        span_parse_double(span_trim(value), -1e6, 1e6, &options->start_heading);
    return options->has_start_position ? nullptr : option->argument;
}

static const char *set_size(struct options *options, const struct option_info *, struct span value)
{
    const bool is_valid =
        span_parse_int(consume_field(&value, "xX"), 1, INT32_MAX, &options->width) &&
        span_parse_int(value, 1, INT32_MAX, &options->height);
    return is_valid ? nullptr : "a width and a height, such as 80x24";
}

static const char *set_string(struct options *options, const struct option_info *option,
                              struct span value)
{
    // `value` is an element of `argv`, so it is null-terminated and outlives `options`.
    *(const char **)get_option_field(options, option) = value.start;
    return span_is_empty(value) ? option->argument : nullptr;
}

static const char *set_ssh_destination(struct options *options, const struct option_info *option,
                                       struct span value)
{
    // `value` is an element of `argv`, so it is null-terminated and outlives `options`.
    const char *separator = strrchr(value.start, '@');
    const char *host = separator ? separator + 1 : value.start;
    if (!*host || *host == '-' || *value.start == '-' || separator == value.start)
        return "[USER@]HOST, in which neither part is empty or starts with '-'";
    options->ssh_destination = value.start;
    return set_command(options, option, value);
}

static const char *set_resume(struct options *options, const struct option_info *option,
                              struct span value)
{
    const int type = span_is_empty(value)
                         ? CAMPAIGN_TYPE_COUNT
                         : span_find_name_index(value, campaign_type_names, CAMPAIGN_TYPE_COUNT);
    if (type < 0)
        return option->argument;
    options->should_resume = true;
    options->resume_type = (enum campaign_type)type;
    return nullptr;
}

static const char *set_campaign_type(struct options *options, const struct option_info *option,
                                     struct span)
{
    if (is_roguelike(options->campaign_type) &&
        options->campaign_type != (enum campaign_type)option->parameter)
        return "only one of --daily and --endless";
    options->campaign_type = (enum campaign_type)option->parameter;
    return nullptr;
}

static const char *set_player_name(struct options *options, const struct option_info *,
                                   struct span value)
{
    if (!is_player_name(value))
        return "a name of " PLAYER_NAME_SYNTAX;
    snprintf(options->player_name, sizeof options->player_name, "%.*s", span_get_length(value),
             value.start);
    return nullptr;
}

static const char *set_binding(struct options *options, const struct option_info *,
                               struct span value)
{
    return bindings_parse(&options->bindings, value);
}

#define OPTION_OFFSET(name) ((int)offsetof(struct options, name))

// clang-format off
const struct option_info option_table[] = {
    {"resume",     "[episode|endless|daily|maps]", "resume the latest save, or that of the MAPs",   set_resume,          0, SCOPE_COMMAND_LINE},
    {"daily",      nullptr,                 "play today's run, the same for all players",    set_campaign_type,   CAMPAIGN_DAILY, SCOPE_COMMAND_LINE},
    {"endless",    nullptr,                 "play generated levels with one life",           set_campaign_type,   CAMPAIGN_ENDLESS, SCOPE_COMMAND_LINE},
    {"deathmatch", "[NAME]",                "join or start the deathmatch NAME",             set_match_mode,      MODE_DEATHMATCH, SCOPE_COMMAND_LINE},
    {"coop",       "[NAME]",                "join or start the co-op match NAME",            set_match_mode,      MODE_COOP, SCOPE_COMMAND_LINE},
    {"spectate",   "[NAME]",                "watch the match NAME, or the busiest one",      set_match_mode,      MODE_SOLO, SCOPE_COMMAND_LINE},
    {"matches",    nullptr,                 "list the running matches",                      set_command,         COMMAND_MATCHES, SCOPE_COMMAND_LINE},
    {"connect",    "[USER@]HOST",           "play on HOST over ssh, and reconnect",          set_ssh_destination, COMMAND_CONNECT, SCOPE_COMMAND_LINE},
    {"lobby",      "DIR",                   "lobby directory, to share between accounts",    set_lobby_directory, 0, SCOPE_CONFIG},
    {"bots",       "N",                     "fill a deathmatch with bots up to N slots",     set_min_players,     0, SCOPE_CONFIG},
    {"frags",      "N",                     "deathmatch frag limit; 0 for none",             set_round_limit,     OPTION_OFFSET(frag_limit), SCOPE_CONFIG},
    {"minutes",    "N",                     "deathmatch time limit; 0 for none",             set_round_limit,     OPTION_OFFSET(time_limit_minutes), SCOPE_CONFIG},
    {"difficulty", "easy|normal|hard",      "enemy damage and enemy count",                  set_setting,         SETTING_DIFFICULTY, SCOPE_NEW_GAMES},
    {"peaceful",   nullptr,                 "enemies follow but deal no damage",             set_flag,            OPTION_OFFSET(is_peaceful), SCOPE_NEW_GAMES},
    {"player",     "NAME",                  "player name for saves and scores",              set_player_name,     0, SCOPE_CONFIG},
    {"seed",       "N",                     "random seed of the world",                      set_seed,            COMMAND_PLAY, SCOPE_CONFIG},
    {"style",      "ascii|blocks",          "7-bit characters or block elements",            set_setting,         SETTING_STYLE, SCOPE_CONFIG},
    {"colors",     "auto|24bit|256|16|8|none", "auto uses the terminal and NO_COLOR",           set_setting,         SETTING_COLOURS, SCOPE_CONFIG},
    {"detail",     "auto|0-8",              "quality level; auto adapts to the connection",  set_setting,         SETTING_DETAIL, SCOPE_CONFIG},
    {"fov",        "48-120",                "horizontal field of view, in degrees",          set_setting,         SETTING_FOV, SCOPE_CONFIG},
    {"effects",    "full|low|off",          "damage glow, flashes and death animation",      set_setting,         SETTING_EFFECTS, SCOPE_CONFIG},
    {"turn",       "50-200",                "turn speed, in percent",                        set_setting,         SETTING_TURN, SCOPE_CONFIG},
    {"minimap",    "[on|off]",              "show the minimap",                              set_setting,         SETTING_MINIMAP, SCOPE_CONFIG},
    {"bell",       "[on|off]",              "ring the bell when seen or damaged",            set_setting,         SETTING_BELL, SCOPE_CONFIG},
    {"mouse",      "[on|off]",              "turn and fire with the mouse",                  set_setting,         SETTING_MOUSE, SCOPE_CONFIG},
    {"bind",       "ACTION=KEY,...",        "bind ACTION to other keys",                     set_binding,         0, SCOPE_CONFIG},
    {"layout",     "qwerty|azerty|dvorak|colemak|jcuken", "keyboard layout",                               set_setting,         SETTING_LAYOUT, SCOPE_CONFIG},
    {"keyboard",   "auto|plain",            "plain disables key release reporting",          set_setting,         SETTING_KEYBOARD, SCOPE_CONFIG},
    {"bandwidth",  "KBIT",                  "maximum output rate, in kbit/s",                set_positive_integer, OPTION_OFFSET(max_kbit), SCOPE_CONFIG},
    {"fps",        "N",                     "maximum frames per second",                     set_positive_integer, OPTION_OFFSET(max_fps), SCOPE_CONFIG},
    {"kiosk",      nullptr,                 "guest mode: no files, shell or suspend",        set_flag,            OPTION_OFFSET(is_kiosk), SCOPE_COMMAND_LINE},
    {"guests",     "N",                     "with --kiosk: maximum concurrent guests",       set_positive_integer, OPTION_OFFSET(max_guests), SCOPE_CONFIG},
    {"idle",       "SECONDS",               "exit after SECONDS without input",              set_positive_integer, OPTION_OFFSET(idle_timeout_seconds), SCOPE_CONFIG},
    {"level",      "N",                     "start at level N of a pack",                    set_positive_integer, OPTION_OFFSET(start_level_number), SCOPE_COMMAND_LINE},
    {"grid",       "NAME",                  "load the array or grid NAME from the file",     set_string,          OPTION_OFFSET(grid_name), SCOPE_COMMAND_LINE},
    {"at",         "X,Y,DEGREES",           "start position; 0 is east and 90 is south",     set_start_position,  0, SCOPE_COMMAND_LINE},
    {"watch",      nullptr,                 "reload the map when its file changes",          set_flag,            OPTION_OFFSET(watches_map_file), SCOPE_COMMAND_LINE},
    {"trace",      "FILE",                  "log time, position and health at each tick",    set_string,          OPTION_OFFSET(trace_path), SCOPE_COMMAND_LINE},
    {"autopilot",  nullptr,                 "let the autopilot play",                        set_flag,            OPTION_OFFSET(uses_autopilot), SCOPE_COMMAND_LINE},
    {"headless",   nullptr,                 "with --autopilot: no rendering, full speed",    set_flag,            OPTION_OFFSET(is_headless), SCOPE_COMMAND_LINE},
    {"check",      nullptr,                 "validate each MAP and print a summary",         set_command,         COMMAND_CHECK, SCOPE_COMMAND_LINE},
    {"strict",     nullptr,                 "with --check: treat warnings as errors",        set_flag,            OPTION_OFFSET(is_strict), SCOPE_COMMAND_LINE},
    {"dump",       nullptr,                 "print one frame as plain text",                 set_command,         COMMAND_DUMP, SCOPE_COMMAND_LINE},
    {"generate",   "SEED",                  "print a generated level",                       set_seed,            COMMAND_GENERATE, SCOPE_COMMAND_LINE},
    {"size",       "WxH",                   "output size for --dump or --generate",          set_size,            0, SCOPE_COMMAND_LINE},
    {"list",       nullptr,                 "list the installed maps and packs",             set_command,         COMMAND_LIST, SCOPE_COMMAND_LINE},
    {"scores",     nullptr,                 "print the best times and runs",                 set_command,         COMMAND_SCORES, SCOPE_COMMAND_LINE},
    {"help",       nullptr,                 "print this help",                               set_command,         COMMAND_HELP, SCOPE_COMMAND_LINE},
    {"version",    nullptr,                 "print the version",                             set_command,         COMMAND_VERSION, SCOPE_COMMAND_LINE},
};
// clang-format on

const int option_count = COUNT_OF(option_table);
