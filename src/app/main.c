// The entry point: loads the options, identifies the user, and runs the requested command.
#include <errno.h>
#include <locale.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "app/app.h"
#include "cli/commands.h"
#include "cli/multiplayer_setup.h"
#include "cli/settings.h"
#include "net/guest_limit.h"
#include "storage/guest_accounts.h"
#include "storage/migrate.h"

struct process_context {
    struct options options;
    struct storage storage;
    struct lobby lobby;
    char *unregistered_key; // the SSH public key of a guest who has no name, or nullptr
};

// Fills `setup` from the options and the saves. On failure, prints an error and returns false. The
// caller owns `setup->campaign` in either case.
[[nodiscard]] static bool select_game(struct process_context *process, struct game_setup *setup)
{
    const struct options *options = &process->options;
    const bool is_multiplayer_mode = game_modes[options->mode].is_multiplayer;
    const bool is_multiplayer = is_multiplayer_mode || options->is_spectator;
    if ((options->map_count > 0 || options->start_level_number || options->uses_autopilot ||
         is_roguelike(options->campaign_type) || is_multiplayer_mode) &&
        !(setup->campaign = create_requested_campaign(options)))
        return false;
    if (!options->uses_autopilot)
        migrate_saves(&process->storage);
    // With --kiosk, the maps are specified by the host and not by the guest.
    const bool is_game_specified =
        options->match_name[0] || options->resume_type != CAMPAIGN_TYPE_COUNT ||
        is_roguelike(options->campaign_type) ||
        (options->map_count > 0 && !options->is_kiosk && !is_multiplayer);
    if (options->should_resume && !is_game_specified &&
        select_match_to_rejoin(setup, options, &process->lobby))
        return true;
    if (options->should_resume ||
        (options->campaign_type == CAMPAIGN_DAILY && !options->uses_autopilot))
        *setup = load_requested_save(options, &process->storage, setup->campaign);
    if (is_multiplayer && !setup->save.id)
        return select_requested_match(setup, options, &process->lobby);
    // A guest with no save gets the title menu instead of an error.
    if (!options->should_resume || setup->campaign || options->is_kiosk)
        return true;
    print_diagnostic("error", "%s",
                     process->storage.error_message[0] ? process->storage.error_message
                                                       : "there is no saved game to resume");
    return false;
}

// Enforces --guests. Stores the lease, which is held until the process exits, in `*guest_lease`. On
// failure, prints the cause and returns false.
[[nodiscard]] static bool acquire_guest_slot(struct process_context *process, int *guest_lease)
{
    const struct options *options = &process->options;
    if (!options->is_kiosk || !options->max_guests ||
        (*guest_lease =
             acquire_guest_lease(&process->lobby, options->guest.id, options->max_guests)) >= 0)
        return true;
    if (process->lobby.error_message[0])
        print_diagnostic("error", "%s", process->lobby.error_message);
    else
        print_diagnostic("note", "the guest limit (%d) is reached; try again in a few minutes",
                         options->max_guests);
    return false;
}

static int run_game(struct process_context *process, FILE *trace)
{
    if (process->options.is_headless)
        return run_headless_game(&process->options, trace);
    struct startup_request request = {
        .unregistered_key = process->unregistered_key, .trace = trace, .guest_lease = -1};
    if (acquire_guest_slot(process, &request.guest_lease) && select_game(process, &request.setup))
        return app_run(&process->options, &process->storage, &process->lobby, request);
    campaign_free(request.setup.campaign);
    return EXIT_FAILURE;
}

static int run_play_command(struct process_context *process)
{
    const char *path = process->options.trace_path;
    FILE *trace = path ? fopen(path, "w") : nullptr;
    const bool is_trace_ready = trace || !path;
    const int status = is_trace_ready ? run_game(process, trace) : EXIT_FAILURE;
    if (!is_trace_ready || (trace && (ferror(trace) | fclose(trace)))) {
        print_diagnostic("error", "cannot write the trace %s: %s", path, strerror(errno));
        return EXIT_FAILURE;
    }
    return status;
}

static int run_command(struct process_context *process)
{
    const struct options *options = &process->options;
    switch (options->command) {
    case COMMAND_PLAY:
        return run_play_command(process);
    case COMMAND_CHECK:
        return run_check_command(options);
    case COMMAND_DUMP:
        return run_dump_command(options);
    case COMMAND_GENERATE:
        return run_generate_command(options);
    case COMMAND_SCORES:
        return run_scores_command(&process->storage);
    case COMMAND_MATCHES:
        return run_matches_command(&process->lobby);
    case COMMAND_LIST:
        return run_list_command();
    case COMMAND_CONNECT:
        return run_connect_command(options);
    case COMMAND_HELP:
        options_print_help(stdout);
        break;
    case COMMAND_VERSION:
        puts(PACKAGE_STRING);
        break;
    }
    return EXIT_SUCCESS;
}

static void load_guest_account(struct process_context *process)
{
    if (process->storage.player_directory) { // reserves the name against other guests
        storage_create_directory(&process->storage, process->storage.player_directory);
        return;
    }
    if (process->unregistered_key &&
        log_in_guest(&process->storage, process->unregistered_key, process->options.player_name)) {
        free(process->unregistered_key);
        process->unregistered_key = nullptr;
    }
}

// Applies the config file, the saved settings and the command line, in increasing precedence.
// `process->options` must hold the parsed command line, which selects the user whose settings are
// read. Returns false if the config file or an argument is invalid.
[[nodiscard]] static bool load_options(struct process_context *process, int argc, char **argv)
{
    struct options *options = &process->options;
    const struct options command_line = *options;
    options_init_defaults(options);
    if ((is_rendering_command(command_line.command) || command_line.command == COMMAND_MATCHES) &&
        !read_config_file(options))
        return false;
    // A guest does not inherit the name in the host's config file.
    if (command_line.player_name[0] || command_line.is_kiosk)
        memcpy(options->player_name, command_line.player_name, sizeof command_line.player_name);
    if (command_line.is_kiosk && !command_line.uses_autopilot && !options->player_name[0])
        process->unregistered_key = read_guest_key();
    options->guest = identify_guest(options->player_name, process->unregistered_key);
    storage_init(&process->storage, options->player_name, command_line.is_kiosk);
    if (command_line.is_kiosk && !command_line.uses_autopilot)
        load_guest_account(process);
    if (command_line.command == COMMAND_PLAY && !command_line.uses_autopilot)
        read_saved_settings(&process->storage, options);
    const bool is_valid = options_parse_arguments(options, argc, argv);
    lobby_init(&process->lobby, options->lobby_directory[0] ? options->lobby_directory : nullptr);
    return is_valid;
}

// ssh forwards a locale name that the host may lack. The name still gives the terminal's encoding.
static bool is_utf8_locale_requested(void)
{
    static const char *const variable_names[] = {"LC_ALL", "LC_CTYPE", "LANG"};
    for (int i = 0; i < COUNT_OF(variable_names); i++) {
        const char *locale_name = getenv(variable_names[i]);
        if (locale_name && *locale_name)
            return strcasestr(locale_name, "utf-8") || strcasestr(locale_name, "utf8");
    }
    return false;
}

int main(int argc, char **argv)
{
    if (!setlocale(LC_CTYPE, "") && is_utf8_locale_requested())
        setlocale(LC_CTYPE, "C.UTF-8");
    signal(SIGXFSZ, SIG_IGN); // exceeding the file size limit then fails with EFBIG
    setvbuf(stderr, nullptr, _IOLBF, BUFSIZ);

    struct process_context process = {};
    options_init_defaults(&process.options);
    if (!options_parse_arguments(&process.options, argc, argv))
        return EXIT_USAGE;
    int status = load_options(&process, argc, argv) ? run_command(&process) : EXIT_FAILURE;
    free(process.unregistered_key);
    lobby_free(&process.lobby);
    storage_free(&process.storage);
    if (fflush(stdout) != 0 || ferror(stdout)) {
        print_diagnostic("error", "cannot write to standard output: %s", strerror(errno));
        status = EXIT_FAILURE;
    }
    return status;
}
