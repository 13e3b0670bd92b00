#include "cli/connect/ssh_arguments.h"

#include <string.h>

static const char option_letters_with_value[] = "BDEFIJLOPQRSWbceilmopw";

// ssh keeps the first value of each -o option, so these follow the user's options. The flags -t and
// -C would override them in any position.
static const char *const default_settings[] = {
    "RequestTTY=yes", "Compression=yes", "ServerAliveInterval=3", "ServerAliveCountMax=3",
    "LogLevel=INFO", // at a lower level, a keep-alive timeout and "~." both print nothing
};

int count_ssh_options(const struct options *options)
{
    int count = 0;
    while (count < options->ssh_argument_count) {
        const char *argument = options->ssh_arguments[count];
        if (argument[0] != '-' || !argument[1] || strcmp(argument, "--") == 0)
            break;
        const char *letter = strpbrk(argument, option_letters_with_value);
        count += letter && !letter[1] ? 2 : 1;
    }
    return count <= options->ssh_argument_count ? count : -1;
}

const char **build_ssh_arguments(const struct options *options, const char *const *extra_arguments)
{
    int extra_count = 0;
    while (extra_arguments[extra_count])
        extra_count++;
    // The four other elements are "ssh", "--", the destination and nullptr.
    const int capacity =
        options->ssh_argument_count + 2 * COUNT_OF(default_settings) + extra_count + 4;
    const char **arguments = allocate_array((size_t)capacity, sizeof *arguments);
    const char **next = arguments;
    *next++ = "ssh";
    int index = 0;
    for (const int user_option_count = count_ssh_options(options); index < user_option_count;
         index++)
        *next++ = options->ssh_arguments[index];
    for (int i = 0; i < COUNT_OF(default_settings); i++) {
        *next++ = "-o";
        *next++ = default_settings[i];
    }
    for (int i = 0; i < extra_count; i++)
        *next++ = extra_arguments[i];
    *next++ = "--";
    *next++ = options->ssh_destination;
    if (index < options->ssh_argument_count && strcmp(options->ssh_arguments[index], "--") == 0)
        index++;
    while (index < options->ssh_argument_count)
        *next++ = options->ssh_arguments[index++];
    return arguments;
}
