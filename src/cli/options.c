#include "cli/options.h"

#include <getopt.h>
#include <stdlib.h>
#include <string.h>

#include "cli/connect/ssh_arguments.h"

constexpr int FIRST_OPTION_CODE = 256; // the result of getopt_long() for `option_table[0]`
constexpr int HELP_COLUMN = 35;

static int get_argument_requirement(const struct option_info *option)
{
    if (!option->argument)
        return no_argument;
    const bool is_in_brackets =
        option->argument[0] == '[' && option->argument[strlen(option->argument) - 1] == ']';
    return is_in_brackets ? optional_argument : required_argument;
}

static const struct option_info *find_option(struct span name)
{
    for (int i = 0; i < option_count; i++)
        if (span_equals_ignore_case(name, option_table[i].name))
            return &option_table[i];
    return nullptr;
}

// Applies one result `code` of getopt_long(). `argument` is the element of `argv` that produced it.
// Prints an error and returns false if the option or its value is invalid.
static bool apply_argument(struct options *options, int code, const char *argument)
{
    const int option_index = (code == '?' || code == ':' ? optopt : code) - FIRST_OPTION_CODE;
    const struct option_info *option = option_index >= 0 ? &option_table[option_index] : nullptr;
    if (code == 'h')
        option = find_option(make_span("help"));
    if (!option && optopt)
        print_diagnostic("error", "unknown option -%c; see raykeep --help", optopt);
    else if (!option)
        print_diagnostic("error", "unknown option %s; see raykeep --help", argument);
    else if (code == ':')
        print_diagnostic("error", "--%s requires a value: %s", option->name, option->argument);
    else if (code == '?')
        print_diagnostic("error", "--%s does not accept a value", option->name);
    if (!option || code == '?' || code == ':')
        return false;
    const char *value = option->argument && optarg ? optarg : "";
    const char *expected = option->apply(options, option, make_span(value));
    if (option->scope == SCOPE_NEW_GAMES)
        options->explicit_rule_option = option->name;
    if (expected)
        print_diagnostic("error", "--%s%s%s: expected %s", option->name, *value ? " " : "", value,
                         expected);
    return !expected;
}

// Returns an error message for the first invalid combination in `options`, or nullptr.
static const char *find_option_conflict(const struct options *options)
{
    const bool accepts_maps =
        options->command == COMMAND_CHECK || is_rendering_command(options->command);
    if (options->command == COMMAND_CHECK && options->map_count == 0)
        return "--check requires a map";
    if (options->command == COMMAND_DUMP && options->map_count > 1)
        return "--dump accepts at most one map";
    if (options->map_count > 0 && !accepts_maps)
        return "--generate, --list, --matches and --scores do not accept a map";
    if (options->map_count > 0 && options->resume_type != CAMPAIGN_MAPS &&
        options->resume_type != CAMPAIGN_TYPE_COUNT)
        return "--resume=episode, =endless and =daily do not accept a map";
    if (is_roguelike(options->campaign_type) &&
        (options->map_count > 0 || is_multiplayer_requested(options) || options->is_spectator ||
         !is_rendering_command(options->command)))
        return "--daily and --endless require a single-player game or --dump, and do not accept a "
               "map";
    if (options->campaign_type == CAMPAIGN_DAILY && options->explicit_rule_option)
        return "--daily has fixed rules and cannot be used with --difficulty or --peaceful";
    if (options->is_strict && options->command != COMMAND_CHECK)
        return "--strict requires --check";
    if (options->grid_name && options->map_count == 0)
        return "--grid requires a map";
    if (options->start_level_number &&
        (is_roguelike(options->campaign_type) || options->is_spectator ||
         !is_rendering_command(options->command)))
        return "--level is valid only when playing or dumping the episode or a MAP";
    if (options->should_resume &&
        (options->has_start_position || options->watches_map_file || options->start_level_number))
        return "--at, --level and --watch start a new game, and cannot be used with --resume";
    if (options->is_spectator && (options->map_count > 0 || options->uses_autopilot ||
                                  options->should_resume || options->command != COMMAND_PLAY))
        return "--spectate cannot be used with a map, --autopilot, --dump or --resume";
    if (is_multiplayer_requested(options) &&
        (options->has_start_position || options->watches_map_file))
        return "--at and --watch require a single-player game";
    if (options->is_headless && game_modes[options->mode].is_competitive && !options->frag_limit &&
        !options->time_limit_minutes)
        return "--headless requires a nonzero --frags or --minutes";
    if (options->has_start_position && options->map_count == 0)
        return "--at requires a map";
    if (options->is_headless && !options->uses_autopilot)
        return "--headless requires --autopilot";
    if (options->should_resume && options->uses_autopilot)
        return "--autopilot starts a new game, and cannot be used with --resume";
    if (options->width && options->command != COMMAND_DUMP && options->command != COMMAND_GENERATE)
        return "--size requires --dump or --generate";
    if (options->watches_map_file &&
        (options->map_count != 1 || span_equals_ignore_case(make_span(options->map_names[0]), "-")))
        return "--watch requires exactly one map file";
    if (options->is_kiosk && (options->watches_map_file || options->trace_path))
        return "--kiosk cannot be used with --watch or --trace";
    return nullptr;
}

// Returns the number of elements of `argv` after the first "--".
static int count_trailing_arguments(int argc, char **argv)
{
    for (int i = 1; i < argc; i++)
        if (strcmp(argv[i], "--") == 0)
            return argc - i - 1;
    return 0;
}

// Converts the operands from map names to ssh arguments. Prints an error and returns false if they
// are invalid. `given_option_count` includes --connect, which excludes all others, such as --kiosk.
static bool apply_ssh_arguments(struct options *options, int given_option_count, int trailing_count)
{
    options->ssh_arguments = options->map_names;
    options->ssh_argument_count = options->map_count;
    options->map_count = 0;
    if (given_option_count > 1)
        print_diagnostic(
            "error",
            "--connect cannot be used with another option; the host sets the game's options");
    else if (options->ssh_argument_count != trailing_count)
        print_diagnostic("error", "--connect does not accept a map; arguments for ssh follow --");
    else if (count_ssh_options(options) < 0)
        print_diagnostic("error", "the ssh option %s requires a value",
                         options->ssh_arguments[options->ssh_argument_count - 1]);
    else
        return true;
    return false;
}

bool options_parse_arguments(struct options *options, int argc, char **argv)
{
    const int trailing_count = count_trailing_arguments(argc, argv); // before `argv` is permuted
    struct option *long_options = allocate_array((size_t)option_count + 1, sizeof *long_options);
    for (int i = 0; i < option_count; i++)
        long_options[i] =
            (struct option){option_table[i].name, get_argument_requirement(&option_table[i]),
                            nullptr, FIRST_OPTION_CODE + i};
    optind = opterr = 0; // reset getopt_long() and disable its error messages
    bool is_valid = true;
    int given_option_count = 0;
    for (int code; is_valid && (code = getopt_long(argc, argv, ":h", long_options, nullptr)) != -1;
         given_option_count++)
        is_valid = apply_argument(options, code, argv[optind - 1]);
    free(long_options);
    options->map_names = argv + optind;
    options->map_count = argc - optind;
    if (!is_valid || is_informational_command(options->command))
        return is_valid;
    if (options->command == COMMAND_CONNECT)
        return apply_ssh_arguments(options, given_option_count, trailing_count);
    const char *conflict_message = find_option_conflict(options);
    if (conflict_message)
        print_diagnostic("error", "%s", conflict_message);
    else if (options->should_resume && options->explicit_rule_option)
        print_diagnostic(
            "error",
            "a saved game keeps its own rules, so --resume would ignore --%s; for new games, "
            "set it in the config file",
            options->explicit_rule_option);
    else
        return true;
    return false;
}

// Accepts "style blocks", "style = blocks", "style: blocks" and "--style=blocks" as equivalent.
static void parse_config_line(struct options *options, struct span line,
                              struct diagnostics *diagnostics)
{
    line.start += span_starts_with(line, "--") ? 2 : 0;
    const struct span name = consume_field(&line, " \t=:");
    struct span value = span_trim(line);
    if (!span_is_empty(value) && is_one_of(*value.start, "=:"))
        value = span_trim((struct span){value.start + 1, value.end});
    value = span_strip_quotes(value);
    const struct option_info *option = find_option(name);
    const char *expected = option && option->scope != SCOPE_COMMAND_LINE
                               ? option->apply(options, option, value)
                               : nullptr;
    if (!option)
        report_error(diagnostics, name.start, "unknown option \"%.*s\"; see raykeep --help",
                     SPAN_QUOTED(name));
    else if (option->scope == SCOPE_COMMAND_LINE)
        report_error(diagnostics, name.start, "--%s is valid only on the command line",
                     option->name);
    else if (expected)
        report_error(diagnostics, value.start, "%s \"%.*s\": expected %s", option->name,
                     SPAN_QUOTED(value), expected);
}

static struct span strip_comment(struct span line)
{
    for (const char *cursor = line.start; cursor < line.end; cursor++)
        if (*cursor == '#' && (cursor == line.start || is_whitespace(cursor[-1])))
            return (struct span){line.start, cursor};
    return line;
}

bool options_parse_text(struct options *options, struct diagnostics *diagnostics)
{
    for (struct span remaining_input = diagnostics->text; !span_is_empty(remaining_input);) {
        const struct span line = span_trim(strip_comment(consume_line(&remaining_input)));
        if (!span_is_empty(line))
            parse_config_line(options, line, diagnostics);
    }
    return diagnostics->error_count == 0;
}

void options_print_help(FILE *stream)
{
    fputs("usage: raykeep [OPTION]... [MAP]...\n"
          "       raykeep --connect [USER@]HOST [-- SSH_ARGUMENT...]\n"
          "A first-person shooter for the terminal. With no map, it opens the title menu.\n"
          "A MAP is a file, a directory, a name from --list, or - for standard input.\n\n",
          stream);
    for (const struct option_info *option = option_table; option < option_table + option_count;
         option++) {
        int width = fprintf(stream, "  --%s", option->name);
        if (get_argument_requirement(option) == optional_argument)
            width += fprintf(stream, "[=%s", option->argument + 1);
        else if (option->argument)
            width += fprintf(stream, " %s", option->argument);
        if (width >= HELP_COLUMN)
            fputc('\n', stream);
        fprintf(stream, "%*s%s\n", width < HELP_COLUMN ? HELP_COLUMN - width : HELP_COLUMN, "",
                option->help);
    }
    fputs("\nArrows or WASD move, I and O also turn, Z and C turn 45 degrees, V dashes,\n"
          "Space fires, E uses, Tab shows the map, ? lists all keys,\n"
          "Esc opens the menu and Ctrl-C quits. See raykeep(6) and raykeep-map(5).\n",
          stream);
}
