// Fuzzes the text map parsers, and simulates each map that they accept.
#include "fuzz.h"
#include "simulate.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct file_buffer file = file_buffer_create("map", (const char *)data, size);
    struct pack pack = {};
    pack_read(&pack, &file, (struct parse_options){.disables_inference = size % 8 == 0},
              &(struct diagnostics){});
    simulate_and_render_pack(pack);
    file_buffer_free(&file);
    return 0;
}
