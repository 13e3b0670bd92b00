// Fuzzes the config file parser and the formatting of key names.
#include <locale.h>

#include "cli/options.h"
#include "fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct options options;
    char names[KEY_NAMES_SIZE];
    setlocale(LC_CTYPE, "C.UTF-8");
    options_init_defaults(&options);
    options_parse_text(
        &options, &(struct diagnostics){.text = skip_byte_order_mark((const char *)data, size)});
    for (enum action action = 0; action < ACTION_COUNT; action++)
        bindings_format_key_names(&options.bindings, action, KEYS_PER_ACTION, names);
    return 0;
}
