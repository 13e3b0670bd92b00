#include "support/random_layered_map.h"

#include <stdio.h>
#include <string.h>

#include "base/memory.h"
#include "base/random.h"

constexpr int WIDTH = 9;

// Writes `row_count` rows of characters from `glyphs`.
static void write_random_rows(FILE *stream, uint64_t *random_state, int row_count,
                              const char *glyphs)
{
    for (int y = 0; y < row_count; y++) {
        for (int x = 0; x < WIDTH; x++)
            fputc(glyphs[get_random_int(random_state, 0, (int)strlen(glyphs) - 1)], stream);
        fputc('\n', stream);
    }
}

char *create_random_layered_map(uint64_t seed)
{
    char *text = nullptr;
    size_t size = 0;
    FILE *stream = open_string_stream(&text, &size);
    const int link_id = get_random_int(&seed, 1, 999);
    const int row_count = get_random_int(&seed, 2, 6);
    fprintf(stream,
            "legend: l = lift\nlegend: ~ = lava\nlegend: p = jump-pad %d\nlegend: q = landing %d\n"
            "legend: t = teleporter %d\n#>.p..q.t\n",
            link_id, link_id, link_id);
    write_random_rows(stream, &seed, row_count, "...........##l~D$");
    fputs("#t......X\nfloor-heights:\n", stream);
    write_random_rows(stream, &seed, row_count + 2, "...0111224");
    fputs("ceiling-heights:\n", stream);
    write_random_rows(stream, &seed, row_count + 2, "..**8az");
    fclose(stream);
    return text;
}
