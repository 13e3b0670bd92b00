// Options. One table defines the command line, the config file and the saved settings.
#pragma once

#include "campaign/campaign.h"
#include "cli/bindings.h"
#include "render/canvas.h"

constexpr int EXIT_USAGE = 2;
constexpr int MAX_LOBBY_PATH_LENGTH = 255;

enum cli_command {
    COMMAND_PLAY,
    COMMAND_CHECK,
    COMMAND_DUMP,
    COMMAND_GENERATE,
    COMMAND_SCORES,
    COMMAND_LIST,
    COMMAND_MATCHES,
    COMMAND_CONNECT,
    COMMAND_HELP,
    COMMAND_VERSION
};

static inline bool is_rendering_command(enum cli_command command)
{
    return command == COMMAND_PLAY || command == COMMAND_DUMP;
}

// An informational command overrides any other command on the command line.
static inline bool is_informational_command(enum cli_command command)
{
    return command == COMMAND_HELP || command == COMMAND_VERSION;
}

// Options whose value is an enumeration or a bounded integer. The menu can change most of them.
enum setting {
    SETTING_STYLE,
    SETTING_COLOURS,
    SETTING_DETAIL,
    SETTING_FOV,
    SETTING_EFFECTS,
    SETTING_MINIMAP,
    SETTING_TURN,
    SETTING_MOUSE,
    SETTING_BELL,
    SETTING_LAYOUT,
    SETTING_DIFFICULTY,
    SETTING_KEYBOARD,
    SETTING_COUNT
};
constexpr int COLOURS_AUTO = COLOUR_DEPTH_COUNT;
constexpr int DETAIL_AUTO = 0;
constexpr int SETTING_TEXT_SIZE = 16;

struct setting_info {
    const char *option_name;
    const char *const *value_names; // nullptr for an integer setting
    int value_count;                // the number of values that the menu offers
    int min_value, step;
};

// Identifies a kiosk guest, who may not have chosen a name yet.
struct guest_identity {
    uint64_t id;      // a hash of --player or of the SSH key; otherwise random
    uint64_t mute_id; // equal to `id`, or a hash of the client's address if `id` is random
    char name[MAX_PLAYER_NAME_LENGTH + 1]; // generated; displayed if --player is empty
};

struct options {
    enum cli_command command;
    int settings[SETTING_COUNT];
    struct bindings bindings;
    char **map_names; // points into `argv`
    int map_count;
    const char *ssh_destination; // the value of --connect
    char **ssh_arguments;        // points into `argv`
    int ssh_argument_count;

    bool has_start_position, has_seed;
    struct vec start_position;
    double start_heading;
    uint64_t seed;
    int width, height; // 0 without --size
    enum game_mode mode;
    bool is_spectator;
    char match_name[MAX_MATCH_NAME_LENGTH + 1];      // empty for the default
    char lobby_directory[MAX_LOBBY_PATH_LENGTH + 1]; // empty for the private lobby
    int min_players, frag_limit, time_limit_minutes, max_guests;
    int max_kbit, max_fps, idle_timeout_seconds;
    char player_name[MAX_PLAYER_NAME_LENGTH + 1];
    struct guest_identity guest; // set only with --kiosk
    const char *trace_path, *grid_name;
    int start_level_number;           // a level number; 0 without --level
    const char *explicit_rule_option; // the command line's last SCOPE_NEW_GAMES option, or nullptr
    enum campaign_type campaign_type; // of a new game when `map_count` is 0
    enum campaign_type resume_type;   // CAMPAIGN_TYPE_COUNT for a save of any type
    bool should_resume, uses_autopilot, is_headless, is_peaceful, watches_map_file, is_kiosk,
        is_strict;
};

static inline bool is_multiplayer_requested(const struct options *options)
{
    return game_modes[options->mode].is_multiplayer;
}

enum option_scope {
    SCOPE_COMMAND_LINE, // valid only on the command line
    SCOPE_CONFIG,       // also valid in the config file
    SCOPE_NEW_GAMES,    // as SCOPE_CONFIG, but sets a game rule, which a save overrides
};

struct option_info {
    const char *name;
    const char *argument; // the value's syntax; in brackets if optional, nullptr if there is none
    const char *help;
    // Stores `value` in `options`. Returns nullptr, or a static description of the expected value.
    const char *(*apply)(struct options *options, const struct option_info *option,
                         struct span value);
    int parameter; // for `apply`: a member offset or an enum value
    enum option_scope scope;
};

extern const struct option_info option_table[];
extern const int option_count;
extern const struct setting_info setting_table[SETTING_COUNT];

void options_init_defaults(struct options *options);

// Sets `setting` to `value`. SETTING_LAYOUT also updates `options->bindings`.
void options_set_setting(struct options *options, enum setting setting, int value);

// Writes `value` in the syntax of the command line.
void format_setting(enum setting setting, int value, char text[SETTING_TEXT_SIZE]);

// Returns the value that is `step_count` menu steps after `value`, wrapping around at either end.
int cycle_setting(enum setting setting, int value, int step_count);

// Applies `argv`, which must outlive `options`. Prints an error and returns false if an option is
// invalid or two options conflict.
[[nodiscard]] bool options_parse_arguments(struct options *options, int argc, char **argv);

// Applies the config file in `diagnostics->text`. Reports each invalid line to `diagnostics`, and
// returns false if there is one.
bool options_parse_text(struct options *options, struct diagnostics *diagnostics);

void options_print_help(FILE *stream);
