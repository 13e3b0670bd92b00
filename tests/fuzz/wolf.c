// Fuzzes the Wolfenstein 3D reader. `data[0]` holds the format flags, `data[1]` is the size of
// MAPHEAD, and the remainder is MAPHEAD followed by GAMEMAPS.
#include "map/wolf/wolf.h"

#include "fuzz.h"
#include "simulate.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    if (size < 2 || size - 2 < data[1])
        return 0;
    const char *maphead = (const char *)data + 2;
    const struct wolf_data files = {{maphead, maphead + data[1]},
                                    {maphead + data[1], (const char *)data + size},
                                    data[0] & 1,
                                    data[0] & 2};
    struct pack pack = {};
    wolf_read(&pack, &files, (struct parse_options){.validates_all_levels = true},
              &(struct diagnostics){.file_name = "wolf"});
    simulate_and_render_pack(pack);
    return 0;
}
