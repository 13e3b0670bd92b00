// Errors and warnings in the form "FILE:LINE:COLUMN: error: MESSAGE".
#pragma once

#include "base/memory.h"
#include "base/span.h"

constexpr int MESSAGE_SIZE = 400;

struct diagnostics {
    FILE *stream; // nullptr suppresses printing
    const char *file_name;
    struct span text; // the file's contents, which every `location` points into
    int error_count, warning_count;

    // The first error, or the first warning if there is no error, without the file name.
    char primary_message[MESSAGE_SIZE];

    // The zero-based location of the previous message, cached to avoid rescanning `text`.
    int offset, line, column;
};

// Selects the file that later messages refer to. The error and warning counts are not reset.
// `file_name` and `text` are borrowed.
void set_diagnostics_file(struct diagnostics *diagnostics, const char *file_name, struct span text);

// `location` points into `diagnostics->text`, or is nullptr for a message about the whole file.
void report_error(struct diagnostics *diagnostics, const char *location, const char *format, ...)
    PRINTF_LIKE(3);
void report_warning(struct diagnostics *diagnostics, const char *location, const char *format, ...)
    PRINTF_LIKE(3);

// Prints "raykeep: SEVERITY: MESSAGE" to standard error, for a message that has no file location.
void print_diagnostic(const char *severity, const char *format, ...) PRINTF_LIKE(2);
