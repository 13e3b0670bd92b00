#include "base/diagnostics.h"

#include <stdarg.h>
#include <string.h>

constexpr int MAX_MESSAGE_COUNT = 100; // per severity

static bool is_line_terminator(struct span text, const char *character)
{
    return *character == '\n' ||
           (*character == '\r' && (character + 1 == text.end || character[1] != '\n'));
}

// Advances the cached line and column to `location`, or resets them if it is nullptr.
static void seek_to_location(struct diagnostics *diagnostics, const char *location)
{
    if (!location || location < diagnostics->text.start + diagnostics->offset)
        diagnostics->line = diagnostics->column = diagnostics->offset = 0;
    for (; location && diagnostics->text.start + diagnostics->offset < location;
         diagnostics->offset++) {
        const char *character = diagnostics->text.start + diagnostics->offset;
        diagnostics->column +=
            (*character & 0xc0) != 0x80; // UTF-8 continuation bytes are not counted
        if (is_line_terminator(diagnostics->text, character)) {
            diagnostics->line++;
            diagnostics->column = 0;
        }
    }
}

static void print_sanitized_line(FILE *stream, const char *line)
{
    print_sanitized(stream, line);
    fputc('\n', stream);
}

[[gnu::format(printf, 4, 0)]]
static void report_message(struct diagnostics *diagnostics, bool is_error, const char *location,
                           const char *format, va_list arguments)
{
    const int message_count = is_error ? ++diagnostics->error_count : ++diagnostics->warning_count;
    if (message_count > MAX_MESSAGE_COUNT + 1)
        return;
    char message[MESSAGE_SIZE - 100] = "";
    if (message_count <= MAX_MESSAGE_COUNT)
        vsnprintf(message, sizeof message, format, arguments);
    else
        snprintf(message, sizeof message, "more than %d %s; further ones are suppressed",
                 MAX_MESSAGE_COUNT, is_error ? "errors" : "warnings");
    seek_to_location(diagnostics, location);
    char line[MESSAGE_SIZE];
    snprintf(line, sizeof line, ":%d:%d: %s: %s", diagnostics->line + 1, diagnostics->column + 1,
             is_error ? "error" : "warning", message);
    if (message_count == 1 && (is_error || diagnostics->error_count == 0))
        memcpy(diagnostics->primary_message, line, sizeof line);
    if (diagnostics->stream) {
        print_sanitized(diagnostics->stream, diagnostics->file_name);
        print_sanitized_line(diagnostics->stream, line);
    }
}

void set_diagnostics_file(struct diagnostics *diagnostics, const char *file_name, struct span text)
{
    diagnostics->file_name = file_name;
    diagnostics->text = text;
    diagnostics->offset = diagnostics->line = diagnostics->column = 0;
}

void report_error(struct diagnostics *diagnostics, const char *location, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    report_message(diagnostics, true, location, format, arguments);
    va_end(arguments);
}

void report_warning(struct diagnostics *diagnostics, const char *location, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    report_message(diagnostics, false, location, format, arguments);
    va_end(arguments);
}

void print_diagnostic(const char *severity, const char *format, ...)
{
    char message[2 * MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    fprintf(stderr, "raykeep: %s: ", severity);
    print_sanitized_line(stderr, message);
}
