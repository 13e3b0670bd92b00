#include "cli/settings.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <wchar.h>

#include "base/directory.h"

constexpr int MAX_CONFIG_BYTES = 1 << 20;

bool read_config_file(struct options *options)
{
    char *directory = get_xdg_directory("XDG_CONFIG_HOME", ".config");
    if (!directory)
        return true;
    char *path = format_string("%s/config", directory);
    struct file_buffer config_file;
    struct diagnostics diagnostics = {.stream = stderr, .file_name = path};
    const int error = file_buffer_read_path(&config_file, path, MAX_CONFIG_BYTES);
    if (!error) {
        diagnostics.text = file_buffer_get_text(&config_file);
        options_parse_text(options, &diagnostics);
    } else if (error == EACCES) { // for example under su, when HOME belongs to another user
        report_warning(&diagnostics, nullptr, "cannot read the config file: %s", strerror(error));
    } else if (error != ENOENT && error != ENOTDIR) {
        report_error(&diagnostics, nullptr, "cannot read the config file: %s", strerror(error));
    }
    file_buffer_free(&config_file);
    free(path);
    free(directory);
    return diagnostics.error_count == 0;
}

void read_saved_settings(struct storage *storage, struct options *options)
{
    struct stored_file file =
        storage_find_usable_file(storage, storage->player_directory, "settings");
    options_parse_text(options, &(struct diagnostics){.text = file.payload});
    stored_file_free(&file);
}

struct settings_update {
    struct span previous_text;
    const char *new_line;
    int key_length; // the length of the prefix of `new_line` that identifies the setting
};

// Writes `previous_text` without the lines that have the same key, and then `new_line`. The file
// holds only settings that were changed in the menu, so the config file determines the others.
static void write_updated_settings(FILE *stream, const void *context)
{
    const struct settings_update *update = context;
    for (struct span remaining_input = update->previous_text; !span_is_empty(remaining_input);) {
        const struct span line = consume_line(&remaining_input);
        if (span_get_length(line) < update->key_length ||
            memcmp(line.start, update->new_line, (size_t)update->key_length) != 0)
            fprintf(stream, "%.*s\n", span_get_length(line), line.start);
    }
    fprintf(stream, "%s\n", update->new_line);
}

// Saves the line "`option_name` `value`". Its key extends through the first `key_terminator`.
static void update_settings_file(struct storage *storage, const char *option_name,
                                 const char *value, const char *key_terminator)
{
    struct stored_file file =
        storage_find_usable_file(storage, storage->player_directory, "settings");
    char *line = format_string("%s %s", option_name, value);
    const struct settings_update update = {file.payload, line,
                                           (int)strcspn(line, key_terminator) + 1};
    if (file.path && storage_create_directory(storage, storage->player_directory))
        storage_write_file(storage, file.path, "settings", write_updated_settings, &update);
    free(line);
    stored_file_free(&file);
}

void save_setting(struct storage *storage, enum setting setting, int value)
{
    char text[SETTING_TEXT_SIZE];
    format_setting(setting, value, text);
    update_settings_file(storage, setting_table[setting].option_name, text, " ");
}

void save_binding(struct storage *storage, const char *binding_text)
{
    update_settings_file(storage, "bind", binding_text, "=");
}

int count_available_styles(void)
{
    return wcwidth(L'\u2580') == 1 ? STYLE_COUNT : STYLE_BLOCKS;
}

enum render_style get_effective_style(const struct options *options)
{
    const int style = options->settings[SETTING_STYLE];
    return style < count_available_styles() ? (enum render_style)style : STYLE_ASCII;
}

int get_effective_quality_level(const struct options *options, int adaptive_level)
{
    const int detail = options->settings[SETTING_DETAIL];
    return detail == DETAIL_AUTO ? adaptive_level : QUALITY_LEVEL_COUNT - detail;
}
