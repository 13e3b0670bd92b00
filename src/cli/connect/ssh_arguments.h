// Builds the argument vector of ssh(1) for --connect.
#pragma once

#include "cli/options.h"

// Returns the number of leading elements of `options->ssh_arguments` that are ssh options or their
// values, or -1 if the last option lacks its value. The other elements are a remote command.
int count_ssh_options(const struct options *options);

// Returns a vector that ends in nullptr. The caller frees the vector, but not its elements.
// `extra_arguments` are ssh options, and end in nullptr too.
[[nodiscard]] const char **build_ssh_arguments(const struct options *options,
                                               const char *const *extra_arguments);
