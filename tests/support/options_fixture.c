#include "support/options_fixture.h"

#include <string.h>

struct options test_options;

const char *load_test_config(const char *text)
{
    static struct diagnostics diagnostics;
    diagnostics = (struct diagnostics){.text = skip_byte_order_mark(text, strlen(text))};
    options_init_defaults(&test_options);
    options_parse_text(&test_options, &diagnostics);
    return diagnostics.primary_message;
}

int find_test_action(int key, int shifted_character, int base_layout_key)
{
    return bindings_find_action(&test_options.bindings,
                                &(struct input_event){.key = key,
                                                      .shifted_character = shifted_character,
                                                      .base_layout_key = base_layout_key});
}

const char *format_test_key_names(int action)
{
    static char names[KEY_NAMES_SIZE];
    bindings_format_key_names(&test_options.bindings, (enum action)action, KEYS_PER_ACTION, names);
    return names;
}
