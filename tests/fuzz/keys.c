// Fuzzes the input parser and the key state. A zero byte ends one read, and the next byte is the
// delay before the following read, in units of 10 ms.
#include <locale.h>
#include <string.h>

#include "base/tile_position.h"
#include "cli/bindings.h"
#include "fuzz.h"
#include "tty/input_parser.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct input_parser parser = {.reports_releases = size % 2};
    struct bindings bindings;
    struct key_state key_state = {};
    setlocale(LC_CTYPE, "C.UTF-8");
    bindings_init_defaults(&bindings);
    double now = 1;
    for (size_t offset = 0; offset < size;) {
        const char *bytes = (const char *)data + offset;
        const size_t length = strnlen(bytes, size - offset);
        input_parser_feed(&parser, (struct span){bytes, bytes + length}, now);
        for (struct input_event event; input_parser_read_event(&parser, &event);) {
            const enum action action = bindings_find_action(&bindings, &event);
            const enum control control = (enum control)min_int((int)action, CONTROL_COUNT);
            layout_record_key(&bindings.layout, event.base_layout_key, event.key);
            if (event.key_event == KEY_EVENT_RELEASE)
                key_state_handle_release(&key_state, event.key, control);
            else if (control < CONTROL_COUNT && event.key_event == KEY_EVENT_TYPED)
                key_state_handle_typed_key(&key_state, control, now);
            else if (control < CONTROL_COUNT)
                key_state_handle_press(&key_state, control, event.key, now);
        }
        key_state_fill_command(&key_state, now, &(struct command){});
        offset += length + 2;
        now += offset <= size ? data[offset - 1] / 100.0 : 0;
    }
    return 0;
}
